/** Which lesson is open. All else about lessons is downloaded when the first one opens. */

import { computed, signal } from "@preact/signals";
import { showNotice } from "../notices/state";
import { whileWorking } from "../shell/status";

/** A teacher's Markdown, packed like a link's `code`. Without it, lessons are the tour's. */
export const packedCourse = signal<string | undefined>(undefined);
export const lessonId = signal<string | undefined>(undefined);
/** "exercise", or else the lesson's text is shown. */
export const lessonPart = signal<string | undefined>(undefined);

export const isLessonOpen = computed(
  () => lessonId.value !== undefined || packedCourse.value !== undefined,
);

export function withLessons(act: (lessons: typeof import("./session")) => unknown): void {
  const offerRetry = () =>
    showNotice("lesson", {
      tone: "error",
      text: "The lessons could not be downloaded.",
      action: { label: "Retry", run: () => withLessons(act) },
    });
  whileWorking(import("./session").then(act, offerRetry));
}

export function openLessonFile(file: File): void {
  withLessons((lessons) => lessons.openFile(file));
}

/** The fragment of a link to the open lesson as its author wrote it, with nobody's code. */
export function lessonFragment(): string {
  const keys = { course: packedCourse.value, lesson: lessonId.value, part: lessonPart.value };
  return Object.entries(keys)
    .flatMap(([name, value]) => (value ? `${name}=${encodeURIComponent(value)}` : []))
    .join("&");
}
