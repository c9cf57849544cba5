/** Decides when the program runs, and when it is stopped. */

import { batch, effect, untracked } from "@preact/signals";
import { ask } from "../compiler/client";
import { appended, NOTHING_PRINTED } from "../console/printed";
import { AUTOMATIC_RUN_MS } from "../limits";
import { argumentFault, parseArgument } from "./arguments";
import type { Ending } from "./protocol";
import { keepSpareRunner, startRun } from "./runners";
import {
  type Call,
  type Frame,
  isRunning,
  type Outcome,
  plan,
  printed,
  shownRun,
  wantedCall,
} from "./state";

/** A run that lasts is drawn this often. A quicker one is drawn once, when it ends. */
const REDRAW_MS = 100;

let finishCurrent: ((outcome: Outcome | null) => void) | null = null;
/** Run or Stop, pressed while the text was still being compiled. */
let pressedEarly: "run" | "stop" | null = null;

export function startRunning(): void {
  keepSpareRunner();
  plan.watch();
  effect(() => {
    const call = wantedCall.value;
    const isCurrent = !plan.isPending.value;
    untracked(() => {
      finishCurrent?.(null);
      if (!isCurrent) return;
      const pressed = pressedEarly;
      pressedEarly = null;
      if (call && pressed !== "stop") return run(call, pressed !== "run");
      shownRun.value = call && { call, outcome: { kind: "stopped" } };
      printed.value = NOTHING_PRINTED;
    });
  });
}

/** Runs with no time limit, since the user asked. */
export function runNow(): void {
  const call = wantedCall.peek();
  if (plan.isPending.peek()) pressedEarly = "run";
  else if (call) run(call, false);
}

export function stopRun(): void {
  const shown = shownRun.peek();
  if (plan.isPending.peek()) pressedEarly = "stop";
  else if (finishCurrent) finishCurrent({ kind: "stopped" });
  else if (shown?.outcome.kind === "timed-out") {
    shownRun.value = { ...shown, outcome: { kind: "stopped" } };
  }
}

function run(call: Call, isAutomatic: boolean): void {
  finishCurrent?.(null);
  const { wasm, entry, texts } = call;
  let output = NOTHING_PRINTED;
  let limit = 0;
  let cancel = () => {};

  const show = (outcome: Outcome) =>
    batch(() => {
      shownRun.value = { call, outcome };
      printed.value = output;
    });
  const redraw = setInterval(() => show({ kind: "running" }), REDRAW_MS);
  const finish = (outcome: Outcome | null) => {
    if (finishCurrent !== finish) return;
    finishCurrent = null;
    cancel();
    clearTimeout(limit);
    clearInterval(redraw);
    batch(() => {
      if (outcome) show(outcome);
      isRunning.value = false;
    });
  };
  finishCurrent = finish;
  isRunning.value = true;

  const params = entry?.params ?? [];
  const faults = params.flatMap((slot, index) => {
    const fault = argumentFault(slot, texts[index]);
    return fault ? `Argument ${slot.name ?? index + 1}: ${fault}.` : [];
  });
  if (faults.length > 0) {
    finish({ kind: "failed", reason: faults.join("\n") });
    return;
  }
  const args = params.map((slot, index) => parseArgument(slot, texts[index]));
  cancel = startRun(
    { wasm, entry, args },
    {
      started() {
        if (!isAutomatic) return;
        limit = window.setTimeout(() => finish({ kind: "timed-out" }), AUTOMATIC_RUN_MS);
      },
      printed(more) {
        output = appended(output, more);
      },
      ended(ending) {
        clearTimeout(limit);
        explain(ending).then(finish);
      },
    },
  );
}

/** Finds the source of each of a trap's frames. */
async function explain(ending: Ending): Promise<Outcome> {
  if (ending.kind !== "trapped") return ending;
  const { value } = await ask<Frame[]>("run.frames", { frames: ending.frames });
  return { ...ending, frames: value ?? [] };
}
