/** The key `sum`, which tells whether a link is as it was made. py/waxpad/links.py writes it too. */

import { hashOf } from "../../workers/common/bytes";
import type { Settings } from "../project/project";
import { digitsOf } from "./codec";
import { unescapeValue } from "./escapes";

/** Beside the code, these decide what the compiler makes. */
export const COMPILE_KEYS = ["dir", "file", "defines", "imports"];
const RUN_KEYS = [...COMPILE_KEYS, "call", "args", "argv", "stdin", "cmdline", "env"];

/** Of escaped values. It leaves out what mail, chat and `URLSearchParams` may add, drop or swap. */
export function checksum(values: (string | undefined)[]): string {
  const bare = values.map((value = "") => unescapeValue(value).replace(/[ \r\n+,]/g, ""));
  const bytes = new TextEncoder().encode(bare.join("&"));
  return hashOf([bytes]).toString(16).padStart(8, "0");
}

export const codeSum = ({ files, code, course }: Settings) => checksum([files ?? code ?? course]);
export const settingsSum = (settings: Settings) => checksum(RUN_KEYS.map((key) => settings[key]));

/** The part of a link that its sum does not hold for. A link with no sum has none. */
export function changedPart(settings: Settings): "code" | "settings" | undefined {
  if (settings.sum === undefined) return;
  const sum = digitsOf(settings.sum);
  // A sum that is cut short says only that what came after it is lost.
  if (!codeSum(settings).startsWith(sum.slice(0, 8))) return "code";
  if (sum.slice(8, 16) !== settingsSum(settings)) return "settings";
}
