/** What a learner has done. Each exercise has its own entry, which all tabs share. */

import { signal } from "@preact/signals";
import * as v from "valibot";
import { isEmbedded } from "../../core/page/embed";
import { showNotice } from "../../core/page/notices";
import { withLocalStorage } from "../../ui/preference";
import { Outline } from "./identity";

/** A damaged field costs only itself. */
const lenient = <T extends v.GenericSchema>(schema: T) => v.fallback(v.optional(schema), undefined);

const Progress = v.object({
  solved: v.fallback(v.boolean(), false),
  /** With `language`, the answer as a link stores it. The learner may have converted it or added files. */
  code: lenient(v.string()),
  language: lenient(v.string()),
  // The rest is only for a teacher's exercise.
  /** When the learner last changed the code, in milliseconds since 1970. */
  savedAt: lenient(v.number()),
  /** The digest of the starting code that the answer grew from. */
  starter: lenient(v.string()),
  /** The exercise as it was last seen, and all the versions of it that have this entry. */
  outline: lenient(Outline),
  versions: lenient(v.array(v.string())),
  /** The code was carried over from another version, and has not been changed since. */
  isCarried: lenient(v.boolean()),
});
export type Progress = Partial<v.InferOutput<typeof Progress>>;

/** A key is the entry's name in storage. Format 1 is for the tour, and 2 for teachers' courses. */
export const FORMAT_1 = "waxpad.v1.exercise.";
export const FORMAT_2 = "waxpad.v2.exercise.";
/** For what is typed before a class, apart from the teacher's own answers. */
export const LECTURE = "waxpad.v1.lecture.";

/** A lecture's answers go with its tab, so that the next class does not begin with them. */
const storageOf = (key: string) => (key.startsWith(LECTURE) ? sessionStorage : localStorage);

/** What could not be stored, and so lasts for this visit. */
const unstored = new Map<string, Progress>();
const parsed = new Map<string, { json: string; progress: Progress }>();
const changes = signal(0);
let hasWarned = false;

addEventListener("storage", ({ key }) => key?.includes(".exercise.") && changes.value++);
// A page that was frozen in the background has missed those events.
for (const type of ["focus", "pageshow"]) addEventListener(type, () => changes.value++);

export function progressOf(key: string): Progress {
  changes.value;
  const inMemory = unstored.get(key);
  if (inMemory || isEmbedded) return inMemory ?? {};
  return withLocalStorage(() => parse(key, storageOf(key).getItem(key) ?? "{}")) ?? {};
}

function parse(key: string, json: string): Progress {
  const known = parsed.get(key);
  if (known?.json === json) return known.progress;
  const progress = v.parse(Progress, JSON.parse(json));
  parsed.set(key, { json, progress });
  return progress;
}

export function entriesOf(format: string): { key: string; progress: Progress }[] {
  changes.value;
  const stored = (!isEmbedded && withLocalStorage(Object.keys)) || [];
  const keys = [...new Set([...stored, ...unstored.keys()])].filter((key) =>
    key.startsWith(format),
  );
  return keys.map((key) => ({ key, progress: progressOf(key) }));
}

/** What an entry begins with, once there is something to keep in it. */
export const blankEntries = new Map<string, Progress>();

export function recordProgress(key: string, change: Progress): void {
  const isWritten = change.code !== undefined && key.startsWith(FORMAT_2);
  const writing = isWritten && { savedAt: Date.now(), isCarried: undefined };
  const kept = Object.entries(progressOf(key)).filter(([, value]) => value !== undefined);
  putProgress(key, {
    ...blankEntries.get(key),
    ...Object.fromEntries(kept),
    ...writing,
    ...change,
  });
  changes.value = changes.peek() + 1;
}

/** Tells nobody, so it is only for an entry that nothing shows yet. */
export function putProgress(key: string, progress: Progress): void {
  unstored.set(key, progress);
  if (isEmbedded) return;
  try {
    storageOf(key).setItem(key, JSON.stringify(progress));
    unstored.delete(key);
  } catch {
    if (hasWarned) return;
    hasWarned = true;
    const text = "This browser will not store your progress, so it lasts until you leave the page.";
    queueMicrotask(() => showNotice("progress", { tone: "warning", about: "page", text }));
  }
}

export function deleteProgress(key: string): void {
  unstored.delete(key);
  parsed.delete(key);
  withLocalStorage((storage) => storage.removeItem(key));
}
