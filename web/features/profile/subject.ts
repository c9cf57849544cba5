/** What is counted: the run that the result pane shows, or Binaryen's version of it. */

import { computed } from "@preact/signals";
import { askAbout } from "../../core/compiler/client";
import { compilerStatus, currentReports } from "../../core/compiler/state";
import { type Report, runBinaryen } from "../../core/optimiser/client";
import { recipe } from "../../core/optimiser/recipe";
import { mainScript, projectSignal } from "../../core/project/state";
import { argumentName, defaultText } from "../../core/run/arguments";
import { isScriptStale } from "../../core/run/script-controller";
import { shownScript } from "../../core/run/script-run";
import { type Call, isRunStale, shownRun } from "../../core/run/state";
import type { Recipe } from "../../workers/protocols/optimiser";
import { MAIN_SCRIPT } from "../../workers/protocols/script";

export interface Wanted {
  /** Null for a project's script. */
  call: Call | null;
  /** How Binaryen changes the module first, if it does. */
  recipe: Recipe | null;
}

export const isOptimised = projectSignal(false);

export const shownOutcome = computed(
  () => (mainScript.value ? shownScript.value : shownRun.value)?.outcome.kind,
);

/** It waits for the plain run to be on screen, so that counting never delays a result. */
const currentRun = computed(() => {
  if (compilerStatus.value !== "ready" || !currentReports.value) return null;
  if (shownOutcome.value === "held") return null;
  if (mainScript.value) return isScriptStale.value ? null : shownScript.value?.subject;
  return isRunStale.value ? null : shownRun.value?.call;
});

/** A new object whenever the counts could come out differently. Null while nothing can run. */
export const wanted = computed<Wanted | null>(() => {
  if (!currentRun.value) return null;
  if (mainScript.value) return { call: null, recipe: null };
  return { call: currentRun.value as Call, recipe: isOptimised.value ? recipe.value : null };
});

export const describeRecipe = (how: Recipe) =>
  typeof how === "string" ? `-${how}` : how.join(", ");

/** `varied` is the index of an argument that goes by its name. */
export function describeCall({ call }: Wanted, varied?: number): string {
  if (!call) return MAIN_SCRIPT;
  if (!call.entry) return "the module's start";
  const args = call.entry.params.map((slot, at) =>
    at === varied ? argumentName(slot, at) : call.texts[at]?.trim() || defaultText(slot),
  );
  return `${call.entry.name}(${args.join(", ")})`;
}

/** Binaryen's output, or why there is none. */
export async function optimise(
  call: Call,
  how: Recipe,
  signal: AbortSignal,
  report: Report,
): Promise<Uint8Array | string> {
  const { value, bytes, failure } = await askAbout(call.input.document, "optimise.original", {});
  if (!value || !bytes) return failure ?? "The program has no module.";
  const job = { wasm: bytes, features: value.features, recipe: how };
  const made = await runBinaryen(job, signal, report);
  return made?.kind === "optimised" ? made.named : (made?.reason ?? "Binaryen was stopped.");
}
