import { batch } from "@preact/signals";
import { replaceText } from "../source/commands";
import { programsLoaded, text } from "../source/state";
import { encodeText } from "./codec";
import { linkKeys } from "./keys";

/** A text with the settings that a link would carry, by key. */
export interface Program {
  text: string;
  settings?: Record<string, string | undefined>;
}

/** The one way that a link, an example or a file takes the editor's place. */
export function loadProgram(program: Program): void {
  batch(() => {
    programsLoaded.value = programsLoaded.peek() + 1;
    replaceText(program.text);
    for (const key of linkKeys) key.read(program.settings?.[key.name]);
  });
}

/** The settings' part of a link to the present program: "&name=value" for each. */
export function settingsFragment(): string {
  const pairs = linkKeys.map((key) => [key.name, key.write()]);
  return pairs.map(([name, value]) => (value ? `&${name}=${value}` : "")).join("");
}

export function currentLink(): string {
  const [page] = location.href.split("#");
  return `${page}#code=${encodeText(text.value.toString())}${settingsFragment()}`;
}
