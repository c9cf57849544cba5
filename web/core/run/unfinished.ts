/**
 * Where the browser keeps the sandbox in the page's own process, a program that fills the heap takes
 * the tab with it. So a run that lasts leaves a mark until it is over, and a program with a mark
 * waits to be asked.
 */

import { withLocalStorage } from "../../ui/preference";
import { hashOf } from "../../workers/common/bytes";
import { isEmbedded } from "../page/embed";
import { DYING_MS } from "./runners";

const PREFIX = "waxpad.v1.unfinished.";
/** This tab's marks, each with the number of runs that hold it. */
const marks = new Map<string, number>();
const found = new Set(
  withLocalStorage((storage) => Object.keys(storage).filter((key) => key.startsWith(PREFIX))),
);

/** A program is its binary, or the files of a project. */
type Program = Uint8Array[];

const keyOf = (program: Program) => PREFIX + hashOf(program).toString(16);

function unmark(key: string): void {
  marks.delete(key);
  found.delete(key);
  withLocalStorage((storage) => storage.removeItem(key));
}

export function wasLeftUnfinished(...program: Program): boolean {
  return found.size > 0 && found.has(keyOf(program));
}

export function forgive(...program: Program): void {
  if (wasLeftUnfinished(...program)) unmark(keyOf(program));
}

/** Gives the function to call when the run is over. A run that is killed goes on for a while. */
export function markUnfinished(...program: Program): (isKilled: boolean) => void {
  const key = keyOf(program);
  marks.set(key, (marks.get(key) ?? 0) + 1);
  // An embed stores nothing.
  if (!isEmbedded) withLocalStorage((storage) => storage.setItem(key, "1"));
  let end = () => {};
  const over = new Promise<void>((resolve) => {
    end = resolve;
  });
  navigator.locks?.request(key, { mode: "shared" }, () => over).catch(() => {});
  const release = () => {
    marks.set(key, (marks.get(key) ?? 1) - 1);
    if (marks.get(key) === 0) unmark(key);
    end();
  };
  return (isKilled) => (isKilled ? setTimeout(release, 2 * DYING_MS) : release());
}

// A lock goes when its tab does, so a mark that is still locked belongs to a tab that is well.
if (found.size > 0) {
  navigator.locks?.query().then(
    ({ held = [] }) => held.map(({ name = "" }) => found.delete(name)),
    () => {},
  );
}

addEventListener("pagehide", () => {
  for (const key of [...marks.keys()]) unmark(key);
});
