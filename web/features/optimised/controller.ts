/** Keeps the optimised module and its text up to date, for as long as the view is showing. */

import { computed, effect, signal, untracked } from "@preact/signals";
import { ask } from "../../core/compiler/client";
import { Query } from "../../core/compiler/query";
import { type Input, input } from "../../core/compiler/state";
import { type Language, wat, wax } from "../../core/languages";
import { type Report, runBinaryen, stopBinaryen } from "../../core/optimiser/client";
import { recipe } from "../../core/optimiser/recipe";
import { whileWorking } from "../../core/page/work";
import { moduleLanguage, projectSignal } from "../../core/project/state";
import type { Failed, Job, Optimised, Recipe } from "../../workers/protocols/optimiser";

/** Quicker work ends without a progress bar ever having been seen. */
const QUIET_MS = 300;

export type Texts = { before: string; after: string } | { error: string };

export interface Comparison extends Optimised {
  input: Input;
  job: Job;
  sizeBefore: number;
  language: Language;
  texts: Texts;
}

export const original = new Query("optimise.original", () => ({}));

export const chosenLanguage = signal<Language | null>(null);
export const shownLanguage = computed(
  () => chosenLanguage.value ?? (moduleLanguage.value === wat ? wat : wax),
);

export const outcome = projectSignal<Comparison | Failed | { kind: "cancelled" } | null>(null);
export const progress = signal<{ label: string; fraction?: number } | null>(null);
const isBusy = signal(false);
const attempts = signal(0);

/** The comparison, only while it belongs to the current text and choices. */
export const currentComparison = computed(() => {
  const shown = outcome.value;
  return shown?.kind === "optimised" && shown.input === input.value && !isBusy.value ? shown : null;
});

let abandon = () => {};

/** Works until the function that this returns is called. */
export function keepOptimising(): () => void {
  const stops = [
    original.watch(),
    effect(() => {
      const answer = original.isStale.value ? null : original.answer.value;
      const [wanted, shownIn] = [recipe.value, shownLanguage.value, attempts.value] as const;
      untracked(() => {
        if (answer?.value && answer.bytes) {
          const { input, bytes, value } = answer;
          const job = { wasm: bytes, features: value.features, recipe: wanted };
          const facts = { input, job, sizeBefore: value.size, language: shownIn };
          begin(async (signal, report) => {
            const made = earlier(input, wanted) ?? (await runBinaryen(job, signal, report));
            if (made?.kind !== "optimised" || signal.aborted) return made as Failed | null;
            const texts = await compare(made.named, shownIn, signal, report);
            return { ...made, ...facts, texts };
          });
        } else if (answer) {
          outcome.value = null;
        }
      });
      return () => untracked(abandon);
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

export function cancel(): void {
  outcome.value = { kind: "cancelled" };
  abandon();
  stopBinaryen();
}

export function tryAgain(): void {
  outcome.value = null;
  attempts.value++;
}

function earlier(text: Input, wanted: Recipe): Optimised | null {
  const shown = outcome.peek();
  const isSame = shown?.kind === "optimised" && shown.input === text && shown.job.recipe === wanted;
  return isSame ? shown : null;
}

function begin(work: (signal: AbortSignal, report: Report) => Promise<Comparison | Failed | null>) {
  const controller = new AbortController();
  const { signal } = controller;
  let latest: typeof progress.value = { label: "Optimising" };
  const quiet = setTimeout(() => {
    progress.value = latest;
  }, QUIET_MS);
  const report: Report = (label, fraction) => {
    latest = { label, fraction };
    if (progress.peek() && !signal.aborted) progress.value = latest;
  };
  isBusy.value = true;
  const ended = new Promise<void>((resolve) => {
    abandon = () => {
      controller.abort();
      clearTimeout(quiet);
      progress.value = null;
      isBusy.value = false;
      resolve();
    };
  });
  whileWorking(ended);
  work(signal, report).then((made) => {
    if (signal.aborted) return;
    outcome.value = made;
    abandon();
  });
}

async function compare(
  wasm: Uint8Array,
  { id, label }: Language,
  abandoned: AbortSignal,
  report: Report,
): Promise<Texts> {
  report(`Writing the ${label}`);
  let { value, failure } = await ask("optimise.compare", { language: id }, wasm);
  while (value && "number" in value && !abandoned.aborted) {
    report(`Writing the ${label}`, value.fraction);
    ({ value, failure } = await ask("optimise.resume", { number: value.number }));
  }
  if (value && "outcome" in value) return value.outcome;
  return { error: failure ?? "The compiler was restarted." };
}
