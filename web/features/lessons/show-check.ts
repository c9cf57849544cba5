/** Makes a check's calls in the result pane, where they can be looked into and stepped through. */

import { batch, effect } from "@preact/signals";
import { earlyPanes } from "../../core/compiler/early-panes";
import { isCompilerWanted } from "../../core/page/embed";
import { markPrivate } from "../../core/page/lesson";
import { showNotice } from "../../core/page/notices";
import { whileWorking } from "../../core/page/work";
import { project } from "../../core/project/state";
import { runNow, runWithinLimit } from "../../core/run/controller";
import { wasiTexts } from "../../core/run/invocation";
import {
  argumentTexts,
  chosenExport,
  isKeeping,
  isRunning,
  memoryWrites,
  plan,
  presetMemory,
  shownRun,
} from "../../core/run/state";
import type { MemoryWrite } from "../../workers/protocols/runner";
import type { Check, Expectation, Outcome } from "./expectations";

let latest: object | undefined;

/** With an outcome, it stops at the call that failed. */
export function showCheck(check: Check, outcome?: Outcome): Promise<void> {
  if (check.isPrivate) markPrivate();
  if (!earlyPanes.peek()) isCompilerWanted.value = true;
  document.querySelector(".pane-output")?.scrollIntoView({ block: "nearest" });
  const calls: [Expectation, MemoryWrite[]][] = [];
  const writes: MemoryWrite[] = [];
  for (const step of check.steps.slice(0, outcome && outcome.step + 1)) {
    if ("call" in step) calls.push([step, writes.splice(0)]);
    else if ("isWrite" in step && step.isWrite)
      writes.push({ address: step.address, bytes: step.bytes });
  }
  const input = check.steps.find((step) => "input" in step)?.input;
  return whileWorking(makeCalls(calls, input));
}

async function makeCalls(calls: [Expectation, MemoryWrite[]][], input?: string): Promise<void> {
  const mine = {};
  latest = mine;
  if (calls.length === 0) return;
  if (calls[0][0].isScript) return runNow();
  const shown = project.peek();
  const isWanted = () => latest === mine && project.peek() === shown;
  for (const [index, [{ call, args }, writes]] of calls.entries()) {
    batch(() => {
      wasiTexts.input.value = input;
      isKeeping.value = index > 0;
      chosenExport.value = call;
      argumentTexts.value = [...args];
      presetMemory.value = writes.length > 0 ? { texts: argumentTexts.peek(), writes } : null;
    });
    if (writes.length > 0) tellOfMemory();
    if (calls.length === 1) return;
    await until(() => !plan.isPending.value);
    if (!isWanted()) return;
    runWithinLimit();
    await until(() => !isRunning.value);
    if (!isWanted() || shownRun.peek()?.instance?.isClosed !== false) return;
  }
}

/** Nothing else shows that the call does not begin with the module's own memory. */
function tellOfMemory(): void {
  const forget = () => {
    presetMemory.value = null;
  };
  showNotice("check-memory", {
    tone: "info",
    text: "This call begins with the memory that the check sets.",
    action: { label: "Call without it", run: forget },
    isOutdated: () => !memoryWrites.value,
  });
}

function until(isSo: () => boolean): Promise<void> {
  return new Promise((resolve) => {
    effect(function () {
      if (!isSo()) return;
      this.dispose();
      resolve();
    });
  });
}
