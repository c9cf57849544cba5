/** The lessons that the address names: the tour, or a teacher's file. */

import { computed } from "@preact/signals";
import { decodeText } from "../../core/links/codec";
import { isPresenting } from "../../core/page/layout";
import { isHandoutStale, lessonId, lessonPart, packedCourse } from "../../core/page/lesson";
import { claimEntry } from "./carry-over";
import { type Course, type Lesson, parseWholeLink, sizeFault } from "./format";
import { type Fetched, hostedFile, hostedPath, TOO_LARGE } from "./hosted";
import { type Outline, outlinesOf } from "./identity";
import { isOwnFileLoading, ownFile, readingOf } from "./own-file";
import { withoutPrivate } from "./private";
import { FORMAT_1, LECTURE } from "./progress";
import { readCourse } from "./read";
import { tour } from "./tour";

/** The text that the address gives. It is undefined for the tour, and while a file is on its way. */
export const givenText = computed<Fetched | undefined>(() => {
  if (packedCourse.value === undefined || hostedPath.value) return hostedFile.value;
  const { text, fault } = decodeText(packedCourse.value);
  if (fault === "damaged") return { fault: "The link is cut short or damaged. Ask for it again." };
  return fault ? { fault: TOO_LARGE } : { text };
});

interface Handout {
  course: Course;
  /** If the given text has private blocks, the text without them. */
  stripped?: string;
}

/** What every student has of a teacher's course, or why it cannot be read. */
export const handout = computed<Handout | string | undefined>(() => {
  const given = givenText.value;
  if (!given || "fault" in given) return given?.fault;
  const linked = !hostedPath.value && !sizeFault(given.text) && parseWholeLink(given.text);
  if (linked) return { course: linked };
  const whole = readCourse(given.text);
  if (typeof whole === "string") return whole;
  if (!whole.lessons.some(hasPrivate)) return { course: whole };
  const stripped = withoutPrivate(given.text);
  const course = readCourse(stripped);
  return typeof course === "string" ? course : { course, stripped };
});

function hasPrivate({ body, exercise: task }: Lesson): boolean {
  return [...body, ...(task?.task ?? []), task?.start, task?.solution].some(
    (part) =>
      part?.isPrivate ||
      (part?.type === "listing" && part.checks.some(({ isPrivate }) => isPrivate)),
  );
}

/** Those of the teacher's whole file, if it is open and has no fault. */
export const ownLessons = computed(() => {
  const own = ownFile.value && readingOf(ownFile.value).course;
  return typeof own === "object" ? own.lessons : [];
});

/** A file with a fault may have some. */
export const hasPrivateBlocks = computed(
  () => isHandoutStale.value || ownLessons.value.some(hasPrivate),
);

/** A file with private blocks is being presented. */
export const isLecture = computed(() => isPresenting.value && hasPrivateBlocks.value);

/** The solution waits behind its button, and an exercise's private checks count unseen. */
function projected({ body, exercise: task, ...rest }: Lesson): Lesson {
  const isPublic = ({ isPrivate }: { isPrivate?: boolean }) => !isPrivate;
  return {
    ...rest,
    body: body
      .filter(isPublic)
      .map((part) =>
        part.type === "listing" ? { ...part, checks: part.checks.filter(isPublic) } : part,
      ),
    exercise: task && { ...task, task: task.task.filter(isPublic) },
  };
}

/** A student may have been sent the course as a file. That has nothing private, and is not edited. */
export const mayBeStudent = computed(
  () => !ownFile.value || !(ownFile.value.isEdited || hasPrivateBlocks.value),
);

export const isCourseLoading = computed(
  () => isOwnFileLoading.value || (hostedPath.value !== undefined && !hostedFile.value),
);

/**
 * The chapters of the tour or of a teacher's course, or why it cannot be read. Its author has the
 * private blocks too, and while the file has a fault sees what was last handed out.
 */
export const chapters = computed<Course[] | string>(() => {
  if (isCourseLoading.value) return [];
  const own = ownFile.value && readingOf(ownFile.value).course;
  if (typeof own === "object")
    return [isLecture.value ? { ...own, lessons: own.lessons.map(projected) } : own];
  if (typeof handout.value === "object") return [handout.value.course];
  return own ?? handout.value ?? tour;
});

export const lessons = computed(() =>
  typeof chapters.value === "string" ? [] : chapters.value.flatMap((chapter) => chapter.lessons),
);

/** Students' names and marks are never projected. */
export const isMarking = computed(() => lessonPart.value === "marking" && !isPresenting.value);

/** Undefined when a link names a lesson that is not there. */
export const lesson = computed(() => {
  const named = lessons.value.find(({ id }) => id === lessonId.value);
  // A correction of its title renames a lesson, and the links that were handed out stay as they are.
  const isOnly = lessons.value.length === 1;
  return named ?? (!lessonId.value || isOnly ? lessons.value.at(0) : undefined);
});

/** The exercise, while it is the part that is shown. */
export const exercise = computed(() =>
  lessonPart.value === "exercise" ? lesson.value?.exercise : undefined,
);

/** The name under which that exercise's progress is kept. */
export const exerciseKey = computed(() =>
  lesson.value && exercise.value ? progressKey(lesson.value) : undefined,
);

/** Of the public text, so that a teacher's file and its link agree. */
export const outlines = computed(() =>
  outlinesOf(typeof handout.value === "object" ? handout.value.course : { lessons: lessons.value }),
);

export const outlineOf = ({ id }: Lesson) => outlines.value.find((outline) => outline.id === id);

const keys = new WeakMap<Outline, string>();

export function progressKey(one: Lesson, isTour = packedCourse.value === undefined): string {
  if (isTour) return FORMAT_1 + one.id;
  if (isLecture.value) return `${LECTURE}${ownFile.value?.id}.${one.id}`;
  const outline = outlineOf(one);
  if (!outline || !one.exercise) return "";
  const key =
    keys.get(outline) ??
    claimEntry(outline, outlines.value, one.exercise.start.text, !!ownFile.peek());
  keys.set(outline, key);
  return key;
}

/** For places that can show no code. */
export const plainTitle = (title: string) => title.replaceAll("`", "");
