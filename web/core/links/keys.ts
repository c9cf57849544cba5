import type { Signal } from "@preact/signals";
import { moduleView } from "../page/registries";
import { defines } from "../project/state";
import { wasiTexts } from "../run/invocation";
import { argumentTexts, blankTexts, chosenExport } from "../run/state";
import { argumentsIn, escapeValue, listIn, pairsIn, unescapeValue } from "./escapes";

/** One key of a link, beside `code` and `dir`. Values are as they stand in the link, escaped. */
export interface LinkKey {
  name: string;
  /** Takes the value from a link that is being opened; undefined if the link has none. */
  read(value: string | undefined): void;
  /** The present value, from signals; nothing to leave the key out. */
  write(): string | undefined;
  /** It means something only in this browser, so drafts and the history have it, and no link does. */
  isLocal?: boolean;
}

export function textKey(name: string, state: Signal<string | undefined>): LinkKey {
  return {
    name,
    read(value) {
      state.value = value === undefined ? undefined : unescapeValue(value);
    },
    write: () => state.value && escapeValue(state.value),
  };
}

function pairsKey(name: string, state: Signal<Record<string, string>>): LinkKey {
  return {
    name,
    read(value) {
      state.value = Object.fromEntries(pairsIn(value));
    },
    write: () =>
      Object.entries(state.value)
        .map((pair) => pair.map(escapeValue).join("="))
        .join(","),
  };
}

const hasCommaInArgument = () => argumentTexts.value.some((text) => text.includes(","));
const escapedArguments = () => argumentTexts.value.map(escapeValue).join(",");

/** Once released, a key keeps its meaning. */
export const linkKeys: LinkKey[] = [
  textKey("call", chosenExport),
  {
    name: "args",
    read(value) {
      argumentTexts.value = argumentsIn(value);
    },
    write: () => (hasCommaInArgument() ? undefined : escapedArguments()),
  },
  {
    // In place of `args`, which splits a lone argument at an escaped comma.
    name: "argv",
    read(value) {
      if (value) argumentTexts.value = listIn(value);
    },
    write: () => (hasCommaInArgument() ? escapedArguments() : undefined),
  },
  pairsKey("imports", blankTexts),
  textKey("stdin", wasiTexts.input),
  textKey("cmdline", wasiTexts.arguments),
  textKey("env", wasiTexts.environment),
  pairsKey("defines", defines),
  textKey("view", moduleView),
];
