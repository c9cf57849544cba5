/** Moves between lessons, and opens the project that goes with each. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { languageNamed } from "../../core/languages";
import { escapeValue } from "../../core/links/escapes";
import { FILES, projectFrom } from "../../core/links/stored";
import { openProject, substituteProject } from "../../core/navigation/address";
import { changeFiles } from "../../core/page/change-files";
import { isEmbedded } from "../../core/page/embed";
import {
  isLessonOpen,
  lessonId,
  lessonPart,
  ownFileId,
  packedCourse,
} from "../../core/page/lesson";
import { dismissNotice } from "../../core/page/notices";
import { replaceText } from "../../core/project/commands";
import type { Project, Settings } from "../../core/project/project";
import { hasFiles, project } from "../../core/project/state";
import { preference } from "../../ui/preference";
import {
  adoptCode,
  adoptCodeIfHarmless,
  answerProject,
  isOwnCode,
  keepAnswers,
  keptProject,
} from "./answers";
import { exerciseKey, isCourseLoading, isMarking, lesson, progressKey } from "./course";
import "./handout";
import type { Expectation } from "./expectations";
import type { Exercise, Lesson } from "./format";
import { digestOf } from "./identity";
import type { Listing } from "./listing";
import { holdFile, type OwnFile, readingOf, reviseFile } from "./own-file";
import { type Progress, recordProgress } from "./progress";
import "./recordings";
import { tour } from "./tour";

/** Where the learner left the tour. */
const lastLesson = preference<string | null>("lesson", null, (id) => typeof id === "string");
const lastPart = preference<string | null>("lesson-part", null, (part) => part === "exercise");

/** What covers the lesson for the moment. */
export const cover = signal<"contents" | "hand-in" | undefined>(undefined);

export function toggleContents(): void {
  cover.value = cover.value === "contents" ? undefined : "contents";
}

type Part = "exercise" | "marking";

interface Page {
  course: string | undefined;
  own?: string;
  lesson: Lesson;
  part?: string;
}

export const pageOf = (open: Lesson, part?: string): Page => ({
  course: packedCourse.value,
  own: ownFileId.value,
  lesson: open,
  part,
});

keepAnswers(() => lesson.value && startingProject(pageOf(lesson.value, "exercise")));

// A course may come after its project, or be corrected in another tab.
const whereabouts = computed(() => `${isCourseLoading.value} ${exerciseKey.value}`);
effect(() => {
  whereabouts.value;
  queueMicrotask(() => untracked(arrive));
});

export function programsOf({ body }: Lesson): Listing[] {
  return body.filter((block) => block.type === "listing");
}

/** The settings that make a listing's call, and keep the lesson beside it. */
export function settingsOf(page: Page, listing: Listing, call = listing.expected.at(0)): Settings {
  return {
    dir: listing.language,
    view: listing.view,
    call: call && !call.isScript ? escapeValue(call.call) : undefined,
    args: call?.args.map(escapeValue).join(","),
    course: page.course && escapeValue(page.course),
    own: page.own,
    lesson: escapeValue(page.lesson.id),
    part: page.part,
  };
}

/** What the editor starts with: the learner's code in an exercise, else the first program. */
function startingProject(page: Page): Project | undefined {
  const start = page.part === "exercise" && page.lesson.exercise?.start;
  if (start) {
    const key = progressKey(page.lesson, page.course === undefined);
    return answerProject(key, start, settingsOf(page, start));
  }
  const first = programsOf(page.lesson).at(0);
  return first && projectFrom(first.text, settingsOf(page, first));
}

/** Follows the opening of any project beside a lesson, whether by a link or by `goTo`. */
export function arrive(): void {
  const open = lesson.value;
  if (!open || !isLessonOpen.value) return;
  cover.value = undefined;
  const shown = project.value;
  const { unchosen } = shown;
  shown.unchosen = undefined;
  if (packedCourse.value === undefined && !isEmbedded) {
    // The newest draft may be from a lesson that the learner has since left behind.
    if (unchosen === "draft" && (lastLesson.value ?? open.id) !== open.id) {
      closeLesson();
      return;
    }
    lastLesson.value = open.id;
    lastPart.value = lessonPart.value ?? null;
  }
  // A link to a lesson need not have code: the lesson then brings its own.
  const isBare = unchosen === "example" && !shown.draft.peek();
  // An answer to an earlier version of the exercise gives way to what has become of it.
  const isOutdated = exerciseKey.value && shown.answerTo.value && !isOwnCode.value;
  const starting = (isBare || isOutdated) && startingProject(pageOf(open, lessonPart.value));
  if (starting) substituteProject(starting);
  else if (exerciseKey.value && !isOwnCode.value) adoptCodeIfHarmless(exerciseKey.value);
}

function turnTo(page: Page): void {
  // Marking leaves the editor as it is, until an answer is opened.
  const starting = page.part !== "marking" && startingProject(page);
  if (starting) openProject(starting);
  setPage(page);
  arrive();
}

function setPage(page?: Page): void {
  batch(() => {
    packedCourse.value = page?.course;
    ownFileId.value = page?.own;
    lessonId.value = page?.lesson.id;
    lessonPart.value = page?.part;
    // Whatever is written from here on is no answer to the exercise that was left.
    if (!isOwnCode.value) project.value.answerTo.value = undefined;
  });
}

export function goTo(wanted: Lesson, part?: Part): void {
  turnTo(pageOf(wanted, part));
}

export function closeLesson(): void {
  setPage(undefined);
}

/** Goes on where the learner left off. If the tour is open already, shows its contents. */
export function openTour(): void {
  if (lessonId.value !== undefined && packedCourse.value === undefined) {
    toggleContents();
    return;
  }
  const all = tour.flatMap((chapter) => chapter.lessons);
  const last = all.find(({ id }) => id === lastLesson.value);
  turnTo({
    course: undefined,
    lesson: last ?? all[0],
    part: (last && lastPart.value) ?? undefined,
  });
}

/** For the editor of lesson files, as its user leaves it. */
export async function openCourse(
  name: string,
  text: string,
  wanted?: string,
  id = "",
): Promise<void> {
  const file = reviseFile(id, text) ?? (await holdFile({ name, text }));
  // In marking, the lesson decides what a plain file answers, so it must not change by the way.
  showOwnFile(file, isMarking.value && file.id === ownFileId.value ? lessonId.value : wanted);
}

/** It must have no fault. An author who opens it again after a change stays where they were. */
export function showOwnFile(file: OwnFile, wanted = packedCourse.value && lessonId.value): void {
  dismissNotice("lesson");
  const { course, packed } = readingOf(file);
  if (typeof course === "string") return;
  const shown = course.lessons.find(({ id }) => id === wanted) ?? course.lessons[0];
  turnTo({
    course: packed,
    own: file.id,
    lesson: shown,
    part: isMarking.value ? "marking" : undefined,
  });
}

export function openListing(open: Lesson, listing: Listing, call?: Expectation): void {
  openProject(projectFrom(listing.text, settingsOf(pageOf(open), listing, call)));
}

/** Shows an answer that is kept elsewhere. It replaces the learner's own only if they say so. */
export function showOtherAnswer(open: Lesson, { start }: Exercise, other: Progress): void {
  openProject(keptProject(other, start, settingsOf(pageOf(open, "exercise"), start)));
}

/** Undo brings back what it replaces. */
export function startOver(open: Lesson, { start }: Exercise): void {
  batch(() => {
    if (hasFiles.peek() || start.language === FILES) {
      const files = projectFrom(start.text, { dir: start.language }).documents.peek();
      changeFiles(files, files[0], "Put back the starting files.");
    } else {
      replaceText(start.text, languageNamed(start.language));
    }
    adoptCode(progressKey(open));
    keepStarter(open);
  });
}

/** The learner has seen the present starting code, and need not be told of it again. */
export function keepStarter(open: Lesson): void {
  if (packedCourse.value === undefined || !open.exercise) return;
  recordProgress(progressKey(open), { starter: digestOf(open.exercise.start.text) });
}
