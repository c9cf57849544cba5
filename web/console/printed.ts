import { MAX_CONSOLE_CHARACTERS, MAX_CONSOLE_LINES } from "../limits";

export interface Printed {
  text: string;
  /** Whether earlier output was dropped. */
  isCut: boolean;
}

export const NOTHING_PRINTED: Printed = { text: "", isCut: false };

/** Joins two stretches of output, within the console's limits. */
export function appended(earlier: Printed, more: Printed): Printed {
  const whole = more.isCut ? more.text : earlier.text + more.text;
  const text = whole.length > MAX_CONSOLE_LINES ? lastLines(whole, MAX_CONSOLE_LINES) : whole;
  return { text, isCut: earlier.isCut || more.isCut || text.length < whole.length };
}

/** The last lines of some output. A final newline does not start a line. */
export function lastLines(text: string, lines: number): string {
  const kept = text.slice(-MAX_CONSOLE_CHARACTERS);
  let at = kept.length - 1;
  for (let seen = 0; seen < lines; seen++) {
    at = at > 0 ? kept.lastIndexOf("\n", at - 1) : -1;
    if (at < 0) return kept;
  }
  return kept.slice(at + 1);
}
