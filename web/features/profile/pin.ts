/** A profile that is kept, for later ones to be compared with. */

import { batch, effect, signal } from "@preact/signals";
import { isPresenting } from "../../core/page/layout";
import { privateMark } from "../../core/page/lesson";
import { defines, documents, project } from "../../core/project/state";
import { type CheckedFile, filesOf } from "../../core/run/subject";
import type { Profile } from "../../workers/protocols/requests.generated";
import { type Counted, counted } from "./controller";
import { isOptimised } from "./subject";

export interface Pinned extends Counted {
  profile: Profile;
  /** The program as it was, which the plot calls with other arguments. */
  files: CheckedFile[];
  defines: Record<string, string>;
  isPrivate: boolean;
}

export const pinned = signal<Pinned | null>(null);

/** Whether the project's files are as they were when they were pinned. */
export function isOfOpenFiles({ files }: Pinned): boolean {
  const now = filesOf(documents.peek());
  const isSame = ({ name, text, bytes }: CheckedFile, at: number) =>
    name === now[at].name && text === now[at].text && bytes === now[at].bytes;
  return files.length === now.length && files.every(isSame);
}

// A lesson opens its program anew for each call, and the pin outlasts that.
project.subscribe(() => {
  const kept = pinned.peek();
  if (kept && !isOfOpenFiles(kept)) pinned.value = null;
});

effect(() => {
  if (isPresenting.value && pinned.value?.isPrivate) pinned.value = null;
});

export function pin(): void {
  const now = counted.peek();
  if (!now?.profile) return;
  const files = filesOf(documents.peek());
  pinned.value = {
    ...now,
    profile: now.profile,
    files,
    defines: defines.peek(),
    isPrivate: !!privateMark.peek(),
  };
}

export function unpin(): void {
  batch(() => {
    pinned.value = null;
    isOptimised.value = false;
  });
}
