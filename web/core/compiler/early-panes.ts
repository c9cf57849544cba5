/** The panes that an embed can show with no compiler, from a preview or a lesson's recording. */

import { effect, signal, untracked } from "@preact/signals";
import { isCompilerWanted } from "../page/embed";
import { moduleView, outputView } from "../page/registries";

export const earlyPanes = signal<{ hasTree: boolean } | null>(null);

/** Starts something once, as soon as there are panes for it. */
export function whenAwake(start: () => void): void {
  let isStarted = false;
  effect(() => {
    if (isStarted || !(isCompilerWanted.value || earlyPanes.value)) return;
    isStarted = true;
    untracked(start);
  });
}

/** Any other view would have the embed download the compiler, though nobody has asked for it. */
export function showEarlyPanes(hasRows: boolean): boolean {
  const hasTree = hasRows && (moduleView.peek() ?? "tree") === "tree";
  earlyPanes.value = outputView.peek() === undefined ? { hasTree } : null;
  return earlyPanes.peek() !== null;
}
