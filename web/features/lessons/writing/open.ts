/** The ways into the editor of lesson files, which loads on first use. */

import { isEmbedded } from "../../../core/page/embed";
import { lazyModule } from "../../../core/page/lazy";

export interface LessonText {
  /** Of the file that this browser holds. A new one has none. */
  id?: string;
  name: string;
  text: string;
}

/** In `sessionStorage` while the editor is open, so that a reload comes back to it. */
export const RESUME_KEY = "waxpad.v1.writing";

/** For a projector, since a problem may quote a private block. */
export const projectedProblem = (name: string) =>
  `${name} has a problem. Stop presenting to see it.`;

const withEditor = lazyModule("The editor of lessons", () => import("./LessonEditor"));
const withReview = lazyModule("The part of Waxpad that tries lessons", () => import("./opened"));

/** With no file, it begins a new one from the template. */
export function writeLesson(file?: LessonText, line?: number): void {
  withEditor(({ showEditor }) => showEditor(file, line));
}

/** Tries the whole file, and says so if anything is wrong. */
export function reviewOpened(file: LessonText): void {
  withReview(({ tellOfProblems }) => tellOfProblems(file));
}

export function resumeWriting(): void {
  try {
    const left = !isEmbedded && sessionStorage.getItem(RESUME_KEY);
    if (left) withEditor(({ resumeEditor }) => resumeEditor(JSON.parse(left)));
  } catch {
    // The browser allows no storage, so nothing was left.
  }
}
