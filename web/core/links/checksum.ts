/** The key `sum`, which tells whether a link is as it was made. py/waxpad/links.py writes it too. */

import { hashOf } from "../../workers/common/bytes";
import type { Settings } from "../project/project";
import { digitsOf } from "./codec";
import { argumentsIn, listIn, pairsIn, unescapeValue } from "./escapes";

export function checksum(values: string[]): string {
  const bytes = new TextEncoder().encode(values.join("&"));
  return hashOf([bytes]).toString(16).padStart(8, "0");
}

// A sum is of what the page reads, so that it outlasts just those changes that do no harm.
const joined = (list: string[]) => list.join("\0").replace(/\0+$/, "");
const texts = (...values: (string | undefined)[]) => values.map((each = "") => unescapeValue(each));

/** Beside the code, these decide what the compiler makes. */
export const compileSettings = ({ dir, file, module, defines, imports }: Settings) => [
  ...texts(dir),
  joined(texts(file, module)), // They share a place, so that older links keep their sums.
  ...[defines, imports].map((pairs) => joined(pairsIn(pairs).flat())),
];

export function settingsSum(settings: Settings): string {
  const { call, args, argv, stdin, cmdline, env } = settings;
  const lists = [argumentsIn(args), listIn(argv)].map(joined);
  return checksum([
    ...compileSettings(settings),
    ...texts(call),
    ...lists,
    ...texts(stdin, cmdline, env),
  ]);
}

/** A path names a file that may change, so no sum covers it. Any text may follow a pasted link. */
export const unlessPath = (course = "") => (/\.(md|markdown|txt)\b/i.test(course) ? "" : course);

/** Of all that is packed in a link, but its preview. */
export function codeSum({ files, code, course, submission }: Settings): string {
  const packed = [files ?? code, unlessPath(course), submission];
  return checksum(packed.flatMap((each) => (each ? digitsOf(each) : [])));
}

export const sumOf = (settings: Settings) => codeSum(settings) + settingsSum(settings);

/** The part of a link that its sum does not hold for. A link with no sum has none. */
export function changedPart(settings: Settings): "code" | "settings" | undefined {
  if (settings.sum === undefined) return;
  const sum = digitsOf(settings.sum);
  // A sum that is cut short says only that what came after it is lost.
  if (!codeSum(settings).startsWith(sum.slice(0, 8))) return "code";
  if (sum.slice(8, 16) !== settingsSum(settings)) return "settings";
}
