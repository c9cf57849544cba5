/** Ties the open lesson to the editor: what it loads there, and what it keeps from there. */

import { batch, computed, signal } from "@preact/signals";
import { isEmbedded } from "../embed/mode";
import { openProgram } from "../links/address";
import { decodeText, encodeText } from "../links/codec";
import { escapeValue } from "../links/escapes";
import { loadProgram, type Program } from "../links/program";
import { dismissNotice, showNotice } from "../notices/state";
import { replaceText } from "../source/commands";
import { languageNamed } from "../source/languages";
import { language, programsLoaded, text } from "../source/state";
import { preference } from "../ui/preference";
import type { Expectation } from "./expectations";
import {
  type Course,
  type Lesson,
  LessonError,
  type Listing,
  MAX_LESSON_BYTES,
  parseCourse,
} from "./format";
import { progressOf, recordProgress } from "./progress";
import { lessonId, lessonPart, packedCourse } from "./state";
import { tour } from "./tour";

const TOO_LARGE = `It is larger than the limit of ${MAX_LESSON_BYTES / 1024} KB.`;

const lastLesson = preference<string | null>("lesson", null, (id) => typeof id === "string");

/** The chapters of the tour or of a teacher's file, or why the file cannot be read. */
export const chapters = computed<Course[] | string>(() => {
  if (packedCourse.value === undefined) return tour;
  const { text: file, fault } = decodeText(packedCourse.value);
  if (fault === "damaged") return "The link is cut short or damaged. Ask for it again.";
  const course = fault || file.length > MAX_LESSON_BYTES ? TOO_LARGE : readCourse(file);
  return typeof course === "string" ? course : [course];
});

export const lessons = computed(() =>
  typeof chapters.value === "string" ? [] : chapters.value.flatMap((chapter) => chapter.lessons),
);

/** Undefined when a link names a lesson that is not there. */
export const lesson = computed(() =>
  lessonId.value ? lessons.value.find(({ id }) => id === lessonId.value) : lessons.value.at(0),
);

/** The exercise, while it is the part that is shown. */
export const exercise = computed(() =>
  lessonPart.value === "exercise" ? lesson.value?.exercise : undefined,
);

export const areContentsShown = signal(false);

/** The value of `programsLoaded` when the editor was given the learner's own code. */
const ownCodeLoad = signal(-1);
export const isOwnCode = computed(() => ownCodeLoad.value === programsLoaded.value);

const written = computed(() => ({ text: text.value, language: language.value.id }));
written.subscribe(() => {
  if (lesson.value && exercise.value && isOwnCode.value) keepCode(lesson.value);
});

function keepCode(open: Lesson): void {
  recordProgress(progressKey(open), { code: text.value.toString(), language: language.value.id });
}

function readCourse(file: string): Course | string {
  try {
    return parseCourse(file);
  } catch (error) {
    if (error instanceof LessonError) return error.message;
    throw error;
  }
}

/** Two teachers may both have a "Lesson 1", so theirs are also told apart by the starting code. */
export function progressKey({ id, exercise: task }: Lesson): string {
  if (packedCourse.value === undefined) return id;
  let hash = 0x811c9dc5; // FNV-1a
  for (const byte of new TextEncoder().encode(task?.start.text)) {
    hash = Math.imul(hash ^ byte, 0x01000193);
  }
  return `${id}.${(hash >>> 0).toString(16)}`;
}

export function programsOf({ body }: Lesson): Listing[] {
  return body.filter((block) => block.type === "listing");
}

/** A listing as a program that keeps the open lesson beside it. */
function programFor(
  { text: code, language: dir, view, expected }: Listing,
  call?: Expectation,
): Program {
  const shown = call ?? expected.at(0);
  const settings = {
    code: "",
    dir,
    view,
    call: shown && escapeValue(shown.call),
    args: shown?.args.map(escapeValue).join(","),
    course: packedCourse.value,
    lesson: lessonId.value && escapeValue(lessonId.value),
    part: lessonPart.value,
  };
  return { text: code, settings };
}

/** What the editor starts with: the learner's code in an exercise, else the first program. */
function startingListing(open: Lesson): Listing | undefined {
  const start = exercise.value?.start;
  if (!start) return programsOf(open).at(0);
  const kept = progressOf(progressKey(open));
  return { ...start, text: kept.code ?? start.text, language: kept.language ?? start.language };
}

/** Follows the opening of any program beside a lesson, whether by a link or by `goTo`. */
export function arrive(hasCode: boolean): void {
  const open = lesson.value;
  if (!open) return;
  dismissNotice("lesson");
  areContentsShown.value = false;
  if (packedCourse.value === undefined && !isEmbedded) lastLesson.value = open.id;
  const starting = startingListing(open);
  if (!starting) return;
  if (!hasCode) loadProgram(programFor(starting));
  // A friend's attempt, or an old one from the history, must not replace what is kept.
  const isNothingKept = progressOf(progressKey(open)).code === undefined;
  if (isNothingKept || text.value.toString() === starting.text) {
    ownCodeLoad.value = programsLoaded.value;
  }
}

interface Place {
  course: string | undefined;
  id: string | undefined;
  part?: string;
}

function moveTo({ course, id, part }: Place): void {
  const here = { course: packedCourse.value, id: lessonId.value, part: lessonPart.value };
  const stand = (place: Place) => {
    packedCourse.value = place.course;
    lessonId.value = place.id;
    lessonPart.value = place.part;
  };
  // The history must get the present place before the page leaves it.
  const program = batch(() => {
    stand({ course, id, part });
    const starting = lesson.value && startingListing(lesson.value);
    const made = starting && programFor(starting);
    if (made) stand(here);
    return made;
  });
  if (program) openProgram(program);
  arrive(true);
}

export function goTo({ id }: Lesson, part?: "exercise"): void {
  moveTo({ course: packedCourse.value, id, part });
}

/** Goes on where the learner left off. If the tour is open already, shows its contents. */
export function openTour(): void {
  if (lessonId.value !== undefined && packedCourse.value === undefined) {
    areContentsShown.value = !areContentsShown.value;
    return;
  }
  const all = tour.flatMap((chapter) => chapter.lessons);
  const { id } = all.find((candidate) => candidate.id === lastLesson.value) ?? all[0];
  moveTo({ course: undefined, id });
}

export async function openFile(file: File): Promise<void> {
  const refuse = (why: string) =>
    showNotice("lesson", { tone: "error", text: `${file.name} is not a lesson file. ${why}` });
  if (file.size > MAX_LESSON_BYTES) return refuse(TOO_LARGE);
  let markdown: string;
  try {
    markdown = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    return refuse("It could not be read as UTF-8 text.");
  }
  const course = readCourse(markdown);
  if (typeof course === "string") return refuse(course);
  // An author who opens the file again after a change stays on the same lesson.
  const same = packedCourse.value && course.lessons.find(({ id }) => id === lessonId.value);
  moveTo({ course: encodeText(markdown), id: (same || course.lessons[0]).id });
}

export function closeLesson(): void {
  batch(() => {
    packedCourse.value = lessonId.value = lessonPart.value = undefined;
  });
}

export function openListing(listing: Listing, call?: Expectation): void {
  openProgram(programFor(listing, call));
}

/** Makes what the editor holds the learner's code for the open exercise. */
export function adoptCode(open: Lesson): void {
  keepCode(open);
  ownCodeLoad.value = programsLoaded.value;
}

/** Undo brings back what it replaces. */
export function startOver(open: Lesson): void {
  replaceText(open.exercise?.start.text ?? "");
  language.value = languageNamed(open.exercise?.start.language);
  adoptCode(open);
}
