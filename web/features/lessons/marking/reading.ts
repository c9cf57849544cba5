/** Turns what a teacher drops or pastes into the rows of the table. */

import { extensionOf, stemOf } from "../../../core/languages";
import { MAX_PROJECT_BYTES, MAX_SOURCE_BYTES } from "../../../core/limits";
import { changedPart, unlessPath } from "../../../core/links/checksum";
import { decodeText } from "../../../core/links/codec";
import { unescapeValue } from "../../../core/links/escapes";
import { parseFragment } from "../../../core/links/fragment";
import { readLink } from "../../../core/links/read";
import { FILES, storedKind, storedText } from "../../../core/links/stored";
import { byteSize } from "../../../ui/format";
import { MODULE_LANGUAGES } from "../fences";
import type { Outline } from "../identity";
import type { Listing } from "../listing";
import { type Answer, looksLikeSubmission, readSubmission, type Submission } from "./submission";

export interface Received {
  /** The file's name, or which link it was. */
  source: string;
  /** Or why it cannot be read. */
  submission: Submission | string;
  /** It is bare code, which answers one exercise and has no name in it. */
  isPlain?: boolean;
  remark?: string;
}

/** An exercise that bare code may answer. */
export interface Target {
  outline: Outline;
  start: Listing;
}

/** Gives the exercise with this name, or else the one that is being marked. */
export type FindTarget = (id?: string) => Target;

const LINK = /#[^\s<>"'#]*\b(?:submission|code|files|course|lesson)(?:=|%3D)[^\s<>"'#]*/g;
const CHANGED = "This link was changed on the way: its checksum does not match. Ask for it again.";
const UNCHECKED = "The link is cut short after its code, so a change in that would go unnoticed.";
const KINDS = "Waxpad marks the file that Hand in gives, a .wax or .wat file, or a link.";

export async function receiveFile(file: File, findTarget: FindTarget): Promise<Received[]> {
  const source = file.name.normalize();
  const refuse = (why: string) => [{ source, submission: why }];
  const extension = extensionOf(source);
  const isCode = MODULE_LANGUAGES.includes(extension);
  const limit = isCode ? MAX_SOURCE_BYTES : MAX_PROJECT_BYTES;
  if (extension === "zip") return refuse("It is an archive. Unpack it, and add the files in it.");
  if (file.size > limit)
    return refuse(`It has ${byteSize(file.size)}, and the limit is ${limit >> 20} MB.`);
  const text = await textOf(file);
  if (text === null) return refuse("The browser could not read it. Is it a folder?");
  if (text.includes("\0")) return refuse(`It is not text. ${KINDS}`);
  if (!text.trim()) return refuse("It is empty.");
  const remark = text.includes("\ufffd")
    ? "It is not UTF-8, so some characters are lost."
    : undefined;
  if (isCode && !text.trimStart().startsWith("{")) {
    const answer = plainAnswer(text, extension, findTarget());
    return [{ ...plain(source, stemOf(source), answer), remark }];
  }
  if (looksLikeSubmission(text)) return [{ source, submission: readSubmission(text), remark }];
  const links = receiveLinks(text, () => source, findTarget);
  return links.length > 0 ? links : refuse(`It is no submission. ${KINDS}`);
}

/** Unlike `File.text`, this follows a byte order mark, as Notepad writes for UTF-16. */
function textOf(file: File): Promise<string | null> {
  const reader = new FileReader();
  reader.readAsText(file);
  return new Promise((resolve) => {
    reader.onloadend = () => resolve(reader.result as string | null);
  });
}

const plain = (source: string, name: string, answer: Answer): Received => ({
  source,
  submission: { name, course: answer.exercise.course, answers: [answer] },
  isPlain: true,
});

/** Among several starting files, it takes the place of the first module. */
function plainAnswer(text: string, language: string, { outline, start }: Target): Answer {
  const replaced = start.files.find((file) => MODULE_LANGUAGES.includes(file.language));
  if (start.files.length === 1 || !replaced?.name)
    return { exercise: outline, language, code: text };
  const name = `${stemOf(replaced.name)}.${language}`;
  const files = start.files.map((file) =>
    file === replaced ? { name, text } : { name: file.name, text: file.text },
  );
  return { exercise: outline, language: FILES, code: JSON.stringify(files) };
}

export function receiveLinks(
  text: string,
  nextSource: () => string,
  findTarget: FindTarget,
): Received[] {
  return (text.match(LINK) ?? []).map((fragment) => {
    const [source, settings] = [nextSource(), parseFragment(fragment)];
    const isChanged = changedPart(settings) === "code";
    if (settings.submission !== undefined) {
      const submission = unpack(settings.submission);
      return {
        source,
        submission: isChanged && typeof submission !== "string" ? CHANGED : submission,
      };
    }
    if (settings.code === undefined && settings.files === undefined) {
      return {
        source,
        submission:
          "This is a link to the lesson, with no answer in it. Ask for the link that Hand in gives.",
      };
    }
    const { project, fault } = readLink(settings);
    if (!project || fault)
      return { source, submission: `${fault?.split(". ")[0].replace(/\.$/, "")}.` };
    // The sum covers the course too, which comes last, and so is what a chat cuts short.
    const course = unlessPath(settings.course);
    if (isChanged && !(course && decodeText(course).fault)) return { source, submission: CHANGED };
    const { outline } = findTarget(settings.lesson && unescapeValue(settings.lesson));
    const answer = { exercise: outline, language: storedKind(project), code: storedText(project) };
    return { ...plain(source, stemOf(source), answer), remark: isChanged ? UNCHECKED : undefined };
  });
}

/** The value of a link's `submission`. */
export function unpack(packed: string): Submission | string {
  const { text, fault } = decodeText(packed, MAX_PROJECT_BYTES);
  if (fault === "too-large")
    return `It holds more than the limit of ${MAX_PROJECT_BYTES >> 20} MB.`;
  return fault ? "This link is cut short or damaged. Ask for it again." : readSubmission(text);
}
