import { type Signal, signal } from "@preact/signals";

/** A small setting, remembered in this browser when it allows that. */
export function preference<T>(name: string, fallback: T, isValid: (value: unknown) => boolean) {
  const key = `waxpad.v1.${name}`;
  const setting: Signal<T> = signal(fallback);
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(key) ?? "null");
    if (isValid(stored)) setting.value = stored as T;
  } catch {
    // Storage is denied or damaged: the fallback stands.
  }
  setting.subscribe((value) => {
    try {
      if (value === fallback) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
    } catch {
      // The setting then lasts for this visit.
    }
  });
  return setting;
}
