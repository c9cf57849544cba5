/**
 * Opens the link in the address bar, and keeps it a link to what is on screen. Teachers copy it to
 * hand out a lesson, so beside a lesson it holds none of the editor's code.
 */

import { computed, effect } from "@preact/signals";
import { openPreview } from "../compiler/preview";
import { claimDraft, findDraft, keepAsDraft } from "../drafts/keeper";
import { MAX_SOURCE_BYTES } from "../limits";
import { changedPart } from "../links/checksum";
import { parseFragment } from "../links/fragment";
import { linkKeys } from "../links/keys";
import { readPreview, withoutPreview } from "../links/preview";
import {
  lessonLink,
  localFragment,
  pageAddress,
  settingsFragment,
  usableLink,
} from "../links/program";
import { readLink } from "../links/read";
import { projectFrom } from "../links/stored";
import { isEmbedded } from "../page/embed";
import { isLessonOpen, lessonPart } from "../page/lesson";
import { type Notice, showNotice } from "../page/notices";
import { whileWorking } from "../page/work";
import type { Project, Settings } from "../project/project";
import { contents, hasFiles, project, projectSize, text } from "../project/state";
import { chosenExport, planParams } from "../run/state";
import { findProject, showProject } from "./projects";
import { loadedAddress, noteLastAddress, takeLastAddress } from "./reload";

/** Browsers limit how often the address may change. */
const WRITE_INTERVAL_MS = 350;
/** A change of address keeps the browser busy for longer than a compile, so the result goes first. */
const RESULT_FIRST_MS = 200;
/** Typing that never pauses reaches the address this often, for a reload after a crash. */
const LONGEST_BEHIND_MS = 2000;
/** A longer text is compressed only when the typing pauses, and the longer it is the later. */
const SHORT_TEXT = 20_000;
const PAUSE_MS_PER_CHARACTER = 0.001;
/** Storage that never answers must not keep the page from being ready. */
const STORAGE_PATIENCE_MS = 5000;

/** An entry of the browser's history says whose text its address holds. A link cannot. */
interface Entry {
  project: string;
  draft?: string;
  answerTo?: string;
  /** The whole address, where the address bar shows only its lesson. */
  address?: string;
}

interface Example {
  text: string;
  settings: Settings;
}

const mismatch = (what: string) =>
  `This link's checksum does not match, so ${what} may have been changed on the way.`;
const CHANGED_SETTINGS =
  "The call or the settings in this link have been edited or cut short since it was made.";

/** It must outlast the example, which the lesson's own program replaces. */
const CHANGED_COURSE: Notice = {
  tone: "warning",
  text: mismatch("its lessons"),
  about: "page",
  isOutdated: () => !isLessonOpen.value,
};

const content = computed(() => {
  const { id, draft, answerTo } = project.value;
  const entry: Entry = { project: id, draft: draft.value?.id, answerTo: answerTo.value };
  return {
    entry,
    contents: contents.value,
    size: hasFiles.value ? projectSize.value : text.value.length,
    settings: settingsFragment.value,
  };
});

/** What the address stands for. A damaged link stays there until the first edit. */
let addressed: typeof content.value | null = null;
let lastFragment = "";
let lastWrite = Number.NEGATIVE_INFINITY;
let behindSince: number | null = null;

/** The example is what an address with no code shows. */
export function startLinks(example: Example): void {
  const address = wholeAddress(isEmbedded ? location.href : loadedAddress());
  openAddress(address, example);
  project.peek().openedFrom = undefined;
  if (!new URL(address).hash && !isEmbedded) restoreWhenFound(findDraft(), "draft");

  // Unlike "hashchange", this also comes between two entries with the same address.
  window.addEventListener("popstate", () => {
    const known = findProject(({ id }) => id === (history.state as Entry | null)?.project);
    if (!known) return openAddress(wholeAddress(location.href), example);
    showProject(known);
    // The project may have been edited since this entry was written.
    addressed = location.hash || known.draft.peek() ? null : content.peek();
    writeAddress();
  });
  // Leaving the page for its address bar or its reload button must find the latest text there.
  window.addEventListener("blur", writeAddress);
  window.addEventListener("beforeunload", writeAddress);
  if (isEmbedded) {
    window.addEventListener("click", followInPlace);
  } else {
    // The frames of one tab share their storage, so an embed notes nothing.
    window.addEventListener("pagehide", () =>
      noteLastAddress(addressed === content.peek() ? location.href : currentAddress()),
    );
    window.addEventListener("pageshow", takeLastAddress);
  }
  effect(() => {
    const nextWrite = setTimeout(writeAddress, delayOfWrite(content.value.size));
    return () => clearTimeout(nextWrite);
  });
}

/** A frame's history is that of the page around it, whose Back button must not be led astray. */
function followInPlace(event: MouseEvent): void {
  const link = (event.target as Element).closest?.<HTMLAnchorElement>('a[href^="#"]');
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  location.replace(link.href);
}

function delayOfWrite(length: number): number {
  if (length >= SHORT_TEXT)
    return WRITE_INTERVAL_MS + Math.min(length, MAX_SOURCE_BYTES) * PAUSE_MS_PER_CHARACTER;
  const now = performance.now();
  behindSince ??= now;
  if (now - behindSince > LONGEST_BEHIND_MS) return 0;
  return Math.max(RESULT_FIRST_MS, lastWrite + WRITE_INTERVAL_MS - now);
}

/** Shows a project as a new entry in the history, so that Back returns to the present one. */
export function openProject(next: Project): void {
  if (next === project.peek()) return;
  writeAddress();
  next.openedFrom = project.peek().id;
  showProject(next);
  setAddress(isEmbedded ? "replaceState" : "pushState", currentAddress());
}

/** Like `openProject`, for one that must not give way to the answer that is now kept for its exercise. */
export function openAsWritten(next: Project): void {
  if (next !== project.peek()) next.answerTo.value = undefined;
  openProject(next);
}

/** Shows a project in place of the present one, which neither Back nor Undo returns to. */
export function substituteProject(next: Project): void {
  next.openedFrom = project.peek().openedFrom;
  showProject(next);
  writeAddress();
}

export function writeAddress(): void {
  behindSince = null;
  if (addressed === content.peek()) return;
  lastWrite = performance.now();
  setAddress("replaceState", currentAddress());
}

/** A text that is too long for a link is named by its draft, so that a reload still finds it. */
function currentAddress(): string {
  const link = usableLink();
  if (link) return link + localFragment();
  if (isEmbedded) return location.href;
  return `${pageAddress()}#draft=${keepAsDraft()}${settingsFragment.peek()}`;
}

function setAddress(method: "pushState" | "replaceState", address: string): void {
  try {
    const { entry } = content.peek();
    if (!isLessonOpen.peek()) history[method](entry, "", address);
    else history[method]({ ...entry, address }, "", lessonLink(lessonPart.peek()) ?? pageAddress());
    addressed = content.peek();
    lastFragment = address.slice(address.indexOf("#"));
  } catch {
    // The browser has had too many changes for now. The next write tries again.
    addressed = null;
  }
}

function wholeAddress(shown: string): string {
  return (shown === location.href && (history.state as Entry | null)?.address) || shown;
}

function openAddress(address: string, example: Example): void {
  const settings = parseFragment(new URL(address).hash);
  const entry: Entry | null = history.state;
  const complain = (tone: Notice["tone"], text: string) => showNotice("link", { tone, text });
  // A preview is not passed on or kept. Nobody copies an embed's address, and a reload needs it.
  let written = isEmbedded ? address : withoutPreview(address);
  const show = (next: Project) => {
    next.openedFrom = project.peek().id;
    showProject(next);
  };
  if (settings.code !== undefined || settings.files !== undefined) {
    const { project: next, fault } = readLink(settings);
    if (next) {
      next.answerTo.value = entry?.answerTo;
      if (entry?.draft && !isEmbedded) claimDraft(next, entry.draft);
      show(next);
    }
    const changed = changedPart(settings);
    if (fault) complain("error", fault);
    else if (changed === "code")
      complain("warning", mismatch(settings.course ? "its code or its lessons" : "its code"));
    // Someone who edits this page's own address knows it, and gets a new sum.
    else if (changed && settings.sum === parseFragment(lastFragment).sum)
      written = currentAddress();
    else if (changed) complain("info", CHANGED_SETTINGS);
    const claimed = !fault && readPreview(settings);
    if (claimed) openPreview(claimed, planParams(chosenExport.peek()));
  } else if (settings.draft !== undefined) {
    const found = isEmbedded ? Promise.resolve(undefined) : findDraft(settings.draft);
    restoreWhenFound(
      found.then((draft) => {
        if (draft) draft.settings = settings;
        else complain("error", "This address names a draft that is not kept in this browser.");
        return draft;
      }),
    );
  } else {
    const next = projectFrom(example.text, { ...example.settings, ...settings });
    next.unchosen = "example";
    show(next);
    const names = Object.keys(settings);
    const isKnown = (name: string) => name === "dir" || linkKeys.some((key) => key.name === name);
    if (settings.course !== undefined) {
      if (changedPart(settings) === "code") showNotice("link", CHANGED_COURSE);
    } else if (settings.sum ? !settings.submission : names.length > 0 && !names.some(isKnown)) {
      complain("warning", "This link holds no program: it may be cut short. This is an example.");
    }
  }
  setAddress("replaceState", written);
}

/** Storage answers late, and by then the user may have typed or opened something. */
function restoreWhenFound(finding: Promise<Project | undefined>, unchosen?: "draft"): void {
  const shown = contents.peek();
  const restoring = finding.then((draft) => {
    if (!draft || contents.peek() !== shown) return;
    draft.unchosen = unchosen;
    substituteProject(draft);
  });
  const patience = new Promise((giveUp) => setTimeout(giveUp, STORAGE_PATIENCE_MS));
  whileWorking(Promise.race([restoring, patience]));
}
