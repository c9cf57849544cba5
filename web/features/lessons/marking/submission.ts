/** What a student hands in. docs/marking.md describes the format. */

import * as v from "valibot";
import { sumOf } from "../../../core/links/checksum";
import { encodeText } from "../../../core/links/codec";
import { pageAddress } from "../../../core/links/program";
import { Outline } from "../identity";

/** A new version needs a frozen sample in tests/lessons/. */
const VERSION = 1;
const MARK = "waxpad-submission";
export const MAX_NAME_LENGTH = 200;

const Answer = v.object({
  /** The teacher's file may have been corrected since, so a name would not be enough. */
  exercise: Outline,
  /** With `code`, the project as a link stores it. */
  language: v.string(),
  code: v.string(),
});
export type Answer = v.InferOutput<typeof Answer>;

const Submission = v.object({
  name: v.pipe(v.string(), v.maxLength(MAX_NAME_LENGTH)),
  course: v.string(),
  answers: v.pipe(v.array(Answer), v.maxLength(500)),
});
export type Submission = v.InferOutput<typeof Submission>;

export const submissionText = (submission: Submission) =>
  `${JSON.stringify({ [MARK]: VERSION, ...submission }, null, 1)}\n`;

export function submissionLink(submission: Submission): string {
  const packed = encodeText(submissionText(submission));
  return `${pageAddress()}#submission=${packed}&sum=${sumOf({ submission: packed })}`;
}

export const submissionFileName = ({ name, course }: Submission) =>
  `${[name, course].filter(Boolean).join(" - ").slice(0, 100)}.json`;

export const looksLikeSubmission = (text: string) => text.includes(`"${MARK}"`);

/** Or why it cannot be read. */
export function readSubmission(text: string): Submission | string {
  let data: Record<string, unknown> | null;
  try {
    data = JSON.parse(text);
  } catch {
    return "It is cut short, or was changed after it was handed in. Ask for it again.";
  }
  const version = data?.[MARK];
  if (typeof version === "number" && version > VERSION) {
    return `It is in submission format ${version}, and this Waxpad reads ${VERSION}.`;
  }
  const { success, output, issues } = v.safeParse(Submission, data, { abortEarly: true });
  if (success && version === VERSION) return output;
  const field = (issues && v.getDotPath(issues[0])) ?? MARK;
  return `It was changed after it was handed in: “${field}” is missing or wrong.`;
}
