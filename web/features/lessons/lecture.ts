/**
 * Keeps private code out of the editor, and so out of every pane, while the page is presented.
 * `chapters` does that for the text of a lesson.
 */

import { computed, effect, untracked } from "@preact/signals";
import { escapeValue } from "../../core/links/escapes";
import { projectFrom, storedKind, storedText } from "../../core/links/stored";
import { openAsWritten, openProject, substituteProject } from "../../core/navigation/address";
import { isPresenting } from "../../core/page/layout";
import {
  isLessonOpen,
  lessonId,
  lessonPart,
  markPrivate,
  ownFileId,
  packedCourse,
  privateMark,
} from "../../core/page/lesson";
import { dismissNotice, showNotice } from "../../core/page/notices";
import type { Project, Settings } from "../../core/project/project";
import { holdsFiles, project } from "../../core/project/state";
import { isOwnCode } from "./answers";
import { hasPrivateBlocks, ownLessons } from "./course";
import { LECTURE, progressOf } from "./progress";
import "./veil";

/** Copies of private code that the teacher has asked to project. */
const shownOnPurpose = new WeakSet<Project>();
/** What was last taken out of the editor, and from beside which page. */
let hidden: { taken: Project; from: string } | undefined;

/** Whether the editor holds a program or a start of the file, and if so whether students get it. */
function heldListing(): "public" | "private" | undefined {
  const held = ownLessons.value
    .flatMap(({ body, exercise }) => [...body, exercise?.start])
    .filter((part) => part?.type === "listing" && untracked(() => holdsFiles(part.files)));
  if (held.length === 0) return undefined;
  return held.every((part) => part?.isPrivate) ? "private" : "public";
}

const presentPage = computed<Settings>(() => {
  const page = { course: packedCourse, own: ownFileId, lesson: lessonId, part: lessonPart };
  return Object.fromEntries(
    Object.entries(page).map(([key, { value }]) => [key, value && escapeValue(value)]),
  );
});
const pageName = computed(() => JSON.stringify(presentPage.value));

// What a lesson opens while it is presented must get no mark, or it would give way to itself.
effect(() => {
  if (!isLessonOpen.value) {
    privateMark.value = undefined;
  } else if (isOwnCode.value) {
    // An author's answer to their own exercise is a solution too.
    if (isPresenting.value) privateMark.value = undefined;
    else if (hasPrivateBlocks.value) markPrivate();
  } else if (!shownOnPurpose.has(project.value) && heldListing() === "private") {
    markPrivate();
  }
});

effect(() => {
  project.value;
  // Whatever is opening a project must finish first. That is still before anything is drawn.
  if (!isPresenting.value) queueMicrotask(bringBack);
  else if (privateMark.value) queueMicrotask(hide);
});

// The teacher's own answer is about to take the place of the lecture's.
isPresenting.subscribe((isOn) => {
  const [typed, page] = [project.peek(), pageName.peek()];
  const key = typed.answerTo.peek();
  if (isOn || !key?.startsWith(LECTURE) || progressOf(key).code === undefined) return;
  showNotice("lecture", {
    tone: "info",
    about: "page",
    text: "What you typed while presenting is put aside, and Drafts keeps it.",
    action: { label: "Show it", run: () => openAsWritten(typed) },
    isOutdated: () => isPresenting.value || pageName.value !== page || !typed.answerTo.value,
  });
});

function hide(): void {
  if (!isPresenting.value || !privateMark.value) return;
  const [taken, page] = [project.value, pageName.value];
  const isMissed = heldListing() !== "public";
  hidden = { taken, from: page };
  const blank = projectFrom("", presentPage.value);
  blank.unchosen = "example"; // so that the lesson brings its own code
  substituteProject(blank);
  if (!isMissed) return;
  showNotice("lecture", {
    tone: "info",
    about: "page",
    text: "The editor's private code is hidden while you present.",
    action: { label: "Show it", run: () => showCode(taken) },
    isOutdated: () => !isPresenting.value || pageName.value !== page,
  });
}

/** Without its call, which may be that of a private check. */
function showCode(taken: Project): void {
  const copy = projectFrom(storedText(taken), { ...presentPage.value, dir: storedKind(taken) });
  shownOnPurpose.add(copy);
  dismissNotice("lecture");
  openProject(copy);
}

/** Unless the lecture has gone on to another page, or written something. */
function bringBack(): void {
  if (isPresenting.value || !hidden) return;
  const { taken, from } = hidden;
  hidden = undefined;
  if (from === pageName.value && !project.value.draft.value) substituteProject(taken);
}
