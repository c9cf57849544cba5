/** Modules that do not import from each other are separate programs, each with its own call. */

import { batch, effect, untracked } from "@preact/signals";
import { programInput } from "../compiler/state";
import type { Document } from "../project/document";
import { moduleDocument, modules, project } from "../project/state";
import { argumentTexts, chosenExport } from "./state";

const calls = new WeakMap<Document, [string | undefined, string[]]>();

export function keepCallOfEachModule(): void {
  const present = () => ({
    open: project.value,
    shown: moduleDocument.value,
    program: programInput.value.document,
  });
  let last = present();
  effect(() => {
    const [before, now] = [last, present()];
    last = now;
    if (now.open !== before.open || now.program === before.program) return;
    untracked(() => {
      // The program also changes when its imports become known, and then a call is meant for it.
      const hasCall = chosenExport.value !== undefined || argumentTexts.value.length > 0;
      if (now.shown === before.shown && hasCall) return;
      // A file that takes another's place takes its call too.
      if (!modules.value.includes(before.program) && !calls.has(now.program)) return;
      calls.set(before.program, [chosenExport.value, argumentTexts.value]);
      batch(() => {
        [chosenExport.value, argumentTexts.value] = calls.get(now.program) ?? [undefined, []];
      });
      calls.delete(now.program);
    });
  });
}
