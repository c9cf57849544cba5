import { batch, computed } from "@preact/signals";
import { MAX_SOURCE_BYTES } from "../limits";
import { replaceText } from "../source/commands";
import { programsLoaded, text } from "../source/state";
import { encodeText } from "./codec";
import { linkKeys } from "./keys";

/** Firefox refuses a longer address, and Chromium one of twice that. */
const MAX_LINK_CHARACTERS = 1_000_000;

/** A text with the settings that a link would carry, by key. */
export interface Program {
  text: string;
  settings?: Record<string, string | undefined>;
}

/** Called around each `loadProgram`, whose changes to the text are not the user's writing. */
export const loadListeners: { before(): void; after(): void }[] = [];

/** The one way that a link, an example or a file takes the editor's place. */
export function loadProgram(program: Program): void {
  for (const listener of loadListeners) listener.before();
  batch(() => {
    programsLoaded.value = programsLoaded.peek() + 1;
    replaceText(program.text);
    for (const key of linkKeys) key.read(program.settings?.[key.name]);
  });
  for (const listener of loadListeners) listener.after();
}

/** The settings' part of a link to the present program: "&name=value" for each. */
export const settingsFragment = computed(() => {
  const pairs = linkKeys.map((key) => [key.name, key.write()]);
  return pairs.map(([name, value]) => (value ? `&${name}=${value}` : "")).join("");
});

const packedText = computed(() => encodeText(text.value.toString()));

export function pageAddress(): string {
  return location.href.split("#")[0];
}

export function currentLink(): string {
  return `${pageAddress()}#code=${packedText.value}${settingsFragment.value}`;
}

/** `currentLink`, unless it is too long to open, or its text is past the limit. */
export function usableLink(): string | null {
  const mayBeTooLarge = text.value.length > MAX_SOURCE_BYTES / 3;
  if (mayBeTooLarge && new Blob([text.value.toString()]).size > MAX_SOURCE_BYTES) return null;
  const link = currentLink();
  return link.length <= MAX_LINK_CHARACTERS ? link : null;
}
