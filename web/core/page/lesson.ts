/** Which lesson is open. All else about lessons is downloaded when the first one opens. */

import { computed, signal } from "@preact/signals";

/**
 * A teacher's course: its public text, packed like a link's `code`, or the path of a file on this
 * host. Without it, lessons are the tour's.
 */
export const packedCourse = signal<string | undefined>(undefined);
/** The teacher's whole file, which only this browser has. */
export const ownFileId = signal<string | undefined>(undefined);
/** That file has a fault, so `packedCourse` is of an earlier version. */
export const isHandoutStale = signal(false);
export const lessonId = signal<string | undefined>(undefined);
/** "exercise" or "marking", or else the lesson's text is shown. */
export const lessonPart = signal<string | undefined>(undefined);
/** Set if the editor's project, or its call, is not for a class to see. It stays with the project. */
export const privateMark = signal<string | undefined>(undefined);

export function markPrivate(): void {
  privateMark.value = "1";
}

export const isLessonOpen = computed(
  () => lessonId.value !== undefined || packedCourse.value !== undefined,
);
