/**
 * Keeps what the user writes as drafts. A draft is written only by the page that began it, and
 * ends when its text is replaced, so no tab, link or paste can overwrite earlier work.
 */

import type { ChangeSet } from "@codemirror/state";
import { effect, signal } from "@preact/signals";
import { loadListeners, settingsFragment } from "../links/program";
import { dismissNotice, showNotice } from "../notices/state";
import { changeListeners, text } from "../source/state";
import { pruneDrafts, writeDraft } from "./store";
import { summarise } from "./summary";

const SAVE_MS = 150;
/** A longer text is copied only when the typing pauses. */
const SHORT_TEXT = 20_000;
const PAUSE_MS = 400;

/** The draft that holds the editor's text, if one does. */
export const currentDraftId = signal<string | null>(null);

/** Whether this page began the current draft, rather than restored it. */
let isOwn = false;
let isNew = false;
let isUnsaved = false;
let nextSave = 0;
let lastSavedAt = 0;
let reportedFault: string | null = null;

export function startKeeping(): void {
  loadListeners.push({ before: endDraft, after: forgetDraft });
  changeListeners.push(noteChanges);
  effect(() => {
    settingsFragment.value;
    if (isOwn) saveSoon();
  });
  window.addEventListener("beforeunload", saveDraft);
  // Phones end a hidden page without another word.
  document.addEventListener("visibilitychange", saveDraft);
}

/** Says that the program that was just loaded is this stored draft. */
export function noteRestored(id: string): void {
  currentDraftId.value = id;
}

/** Makes sure that a draft holds the present text, even if it has not been edited. */
export function keepAsDraft(): string {
  const id = currentDraftId.peek() ?? beginDraft();
  saveDraft();
  return id;
}

export async function saveDraft(): Promise<void> {
  clearTimeout(nextSave);
  nextSave = 0;
  const id = currentDraftId.peek();
  if (!id || !isUnsaved) return;
  isUnsaved = false;
  const content = { text: text.peek().toString(), settings: settingsFragment.peek() };
  if (!/\S/.test(content.text)) return;
  const mustPrune = isNew || content.text.length > SHORT_TEXT;
  isNew = false;
  lastSavedAt = Math.max(Date.now(), lastSavedAt + 1);
  try {
    await writeDraft({ summary: summarise(id, lastSavedAt, content), content });
    reportedFault = null;
    dismissNotice("drafts");
    if (mustPrune) await pruneDrafts();
  } catch (error) {
    isUnsaved ||= isOwn && id === currentDraftId.peek();
    reportStorageFault(error);
  }
}

/** Says each fault once, so that a dismissed notice stays away. */
export function reportStorageFault(error: unknown): void {
  const isFull = (error as Error | null)?.name === "QuotaExceededError";
  const fault = isFull ? "This browser's storage is full" : "This browser has denied storage";
  if (fault === reportedFault) return;
  reportedFault = fault;
  showNotice("drafts", {
    tone: "warning",
    text: `${fault}, so drafts are not saved. To keep your text, share it as a link or download it.`,
  });
}

function noteChanges(changes: ChangeSet): void {
  let removed = 0;
  changes.iterChangedRanges((from, to) => {
    removed += to - from;
  });
  if (removed > 1 && removed > changes.length / 2) endDraft();
  if (!isOwn) beginDraft();
  if (changes.newLength > SHORT_TEXT) {
    clearTimeout(nextSave);
    nextSave = window.setTimeout(saveDraft, PAUSE_MS);
  }
  saveSoon();
}

function saveSoon(): void {
  isUnsaved = true;
  nextSave ||= window.setTimeout(saveDraft, SAVE_MS);
}

function beginDraft(): string {
  const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  isOwn = isNew = isUnsaved = true;
  currentDraftId.value = id;
  return id;
}

function endDraft(): void {
  saveDraft();
  forgetDraft();
}

function forgetDraft(): void {
  isOwn = isUnsaved = false;
  currentDraftId.value = null;
}
