/** Decides when the program runs, on which instance, and when it is stopped. */

import { batch, effect, untracked } from "@preact/signals";
import { askProgram } from "../compiler/client";
import { canPlaceFrames } from "../compiler/state";
import { lazyModule } from "../page/lazy";
import { whileWorking } from "../page/work";
import { isTestScript, mainScript, project } from "../project/state";
import { keepSpare } from "../sandbox/worker";
import { Instance } from "./instance";
import { keepCallOfEachModule } from "./module-calls";
import { NOTHING_PRINTED } from "./printed";
import { Run } from "./run";
import {
  animation,
  type Call,
  history,
  isKeeping,
  isRunStale,
  lastPress,
  type Outcome,
  picture,
  plan,
  printed,
  scriptControls,
  shownRun,
  testControls,
  wantedCall,
  written,
} from "./state";
import { forgive, wasLeftUnfinished } from "./unfinished";

let latest: Run | null = null;
/** Run or Stop, pressed while the text was still being compiled. */
let pressedEarly: "run" | "stop" | null = null;
/** Presses of Run that wait for a kept instance, which stopping its call would discard. */
let waiting: Call[] = [];
/** After a crash nothing runs by itself, so that the program can be mended. */
let isHolding = false;

const withScripts = lazyModule(
  "The part of Waxpad that runs scripts",
  () => import("./script-controller"),
);

export function startRunning(): void {
  keepSpare("runner");
  keepCallOfEachModule();
  plan.watch();
  project.subscribe(() => {
    isHolding = false;
    pressedEarly = null;
    isKeeping.value = false;
  });
  mainScript.subscribe((script) => {
    if (!script) return;
    latest?.cancel();
    showUnrun(null);
    if (!scriptControls.peek()) withScripts(({ startScripts }) => startScripts());
  });
  plan.answer.subscribe((answer) => {
    if (answer) return;
    // A preview has been taken back, and all that it ran goes with it.
    isHolding = false;
    latest?.cancel();
    showUnrun(null);
  });
  effect(placeEarlyTrap);
  effect(() => {
    if (mainScript.value) return;
    const call = wantedCall.value;
    const isCurrent = !plan.isPending.value;
    const isSameText = !plan.isStale.value;
    untracked(() => {
      const isKept = isSameText && keeps(call);
      if (!isKept) {
        waiting = [];
        latest?.cancel();
      }
      if (!isCurrent) return;
      const pressed = pressedEarly;
      pressedEarly = null;
      if (!call) showUnrun(null);
      else if (pressed === "run") runNow();
      else if (isKept && pressed) stopRun();
      else if (isKept) return;
      else if (pressed) showUnrun({ call, outcome: { kind: "stopped" } });
      else runByItself(call);
    });
  });
}

/** A trap that came before the compiler gets its frames once that is there. */
function placeEarlyTrap(): void {
  const shown = shownRun.value;
  if (shown?.outcome.kind !== "trapped" || !canPlaceFrames.value) return;
  const { stack, ...outcome } = shown.outcome;
  if (!stack?.length || outcome.frames.length > 0 || isRunStale.value) return;
  const placing = askProgram("run.frames", { frames: stack }).then(({ value }) => {
    if (shownRun.peek() !== shown) return;
    shownRun.value = { ...shown, outcome: { ...outcome, frames: value ?? [] } };
  });
  whileWorking(placing);
}

/** Runs with no time limit, since the user asked. */
export function runNow(): void {
  lastPress.value = { button: "run" };
  const call = wantedCall.peek();
  if (isTestScript.peek()) {
    testControls.peek()?.run();
  } else if (mainScript.peek()) {
    scriptControls.peek()?.run();
  } else if (plan.isPending.peek()) {
    pressedEarly = "run";
  } else if (call) {
    isHolding = false;
    forgive(call.wasm);
    if (keeps(call) && latest?.instance.isBusy && !latest.isOver) {
      waiting.push(call);
      latest.makeWay();
    } else {
      start(call, false);
    }
  }
}

/** As Run does, but for a call that the user did not type. */
export function runWithinLimit(): void {
  const call = wantedCall.peek();
  if (call) runByItself(call);
}

function startWaiting(): void {
  const call = waiting.shift();
  if (call) start(call, false);
}

export function stopRun(): void {
  lastPress.value = { button: "stop" };
  const shown = shownRun.peek();
  waiting = [];
  if (isTestScript.peek()) testControls.peek()?.stop();
  else if (mainScript.peek()) scriptControls.peek()?.stop();
  else if (plan.isPending.peek()) pressedEarly = "stop";
  else if (latest && !latest.isOver) latest.interrupt("stopped");
  else if (shown?.outcome.kind === "timed-out") {
    shownRun.value = { ...shown, outcome: { kind: "stopped" } };
  }
}

/** Lets an animation go on from where it is, with no time limit. */
export function keepAnimating(): void {
  if (mainScript.peek()) scriptControls.peek()?.keepGoing();
  if (!latest || latest.instance.isClosed || plan.isPending.peek()) return;
  if (!latest.isOver) latest.liftLimit();
  else if (animation.peek() === "paused") latest = latest.resumed();
}

export function setKeeping(isOn: boolean): void {
  isKeeping.value = isOn;
  waiting = [];
  const call = wantedCall.peek();
  if (!isOn && call && !plan.isPending.peek()) runByItself(call);
}

function keeps(call: Call | null): boolean {
  if (!isKeeping.peek() || !latest || latest.call.input !== call?.input) return false;
  if (latest.call.invocation !== call.invocation) return false;
  return JSON.stringify(latest.call.plan.given) === JSON.stringify(call.plan.given);
}

function runByItself(call: Call): void {
  isHolding ||= wasLeftUnfinished(call.wasm);
  if (isHolding) showUnrun({ call, outcome: { kind: "held" } });
  else start(call, true);
}

function start(call: Call, isAutomatic: boolean): void {
  latest?.cancel();
  const earlier = latest && keeps(call) && !latest.instance.isClosed ? latest : null;
  if (!earlier) {
    latest?.instance.close();
    history.value = [];
  }
  latest = new Run(call, earlier?.instance ?? new Instance(), earlier, startWaiting);
  if (waiting.length > 0) latest.makeWay();
  latest.begin(isAutomatic);
}

function showUnrun(shown: { call: Call; outcome: Outcome } | null): void {
  latest?.instance.close();
  latest = null;
  batch(() => {
    shownRun.value = shown;
    printed.value = NOTHING_PRINTED;
    written.value = [];
    picture.value = animation.value = null;
    history.value = [];
  });
}
