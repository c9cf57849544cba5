/** A browser picks the address to reload before the page can put the last keystrokes in it. */

const KEY = "waxpad.v1.reload";

/** Notes, for this tab only, that the address was behind when the page began to unload. */
export function noteLateAddress(stale: string, fresh: string): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify([stale, fresh]));
  } catch {
    // The stale address lacks only a moment's typing.
  }
}

/** The address that the page was loaded with, brought up to date if this is a reload. */
export function loadedAddress(): string {
  try {
    const [stale, fresh] = JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
    sessionStorage.removeItem(KEY);
    const [navigation] = performance.getEntriesByType("navigation");
    const isReload = (navigation as PerformanceNavigationTiming).type === "reload";
    if (isReload && stale === location.href) return fresh;
  } catch {
    // Storage is denied.
  }
  return location.href;
}
