/** Decides when a project's script runs, and when it is stopped. */

import { batch, computed, effect, untracked } from "@preact/signals";
import type { ScriptJob } from "../../workers/protocols/script";
import {
  canPlaceFrames,
  currentReports,
  discardedPreviews,
  preview,
  sources,
} from "../compiler/state";
import { outputView } from "../page/registries";
import { whileWorking } from "../page/work";
import { contents, mainScript, project, projectSignal } from "../project/state";
import { keepSpare } from "../sandbox/worker";
import { NOTHING_PRINTED } from "./printed";
import { scriptJob } from "./script-job";
import { type ScriptOutcome, ScriptRun, shownScript } from "./script-run";
import { animation, picture, printed, scriptControls, scriptFault, written } from "./state";
import { STEP_VIEW } from "./stepping";
import { forgive, wasLeftUnfinished } from "./unfinished";

/** Once the Step view has been opened, runs are recorded for as long as the project is open. */
const isRecorded = projectSignal(false);

/** A new object whenever a run could come out differently. */
const subject = computed(
  () =>
    mainScript.value && {
      contents: contents.value,
      sources: sources.value,
      isRecorded: isRecorded.value,
      discardedPreviews: discardedPreviews.value,
    },
);

export const isScriptStale = computed(() => shownScript.value?.subject !== subject.value);

/** The script does not run while a module has errors, or a binary is still being read. */
const readyReports = computed(() => {
  const reports = currentReports.value;
  return reports?.every(({ size }) => size !== null) ? reports : null;
});

const scriptPreview = computed(() => {
  const claimed = preview.value?.claimed;
  return claimed && "modules" in claimed ? claimed : undefined;
});

let latest: ScriptRun | null = null;
let prepared: { subject: unknown; job: ScriptJob } | null = null;
let pressedEarly: "run" | "stop" | null = null;
/** After a crash nothing runs by itself, so that the program can be mended. */
let isHolding = false;

export function startScripts(): void {
  if (scriptControls.peek()) return;
  scriptControls.value = {
    run,
    stop,
    keepGoing: () => latest?.isOver === false && latest.liftLimit(),
  };
  effect(() => {
    project.value;
    discardedPreviews.value;
    isHolding = false;
    pressedEarly = shownScript.value = scriptFault.value = null;
  });
  canPlaceFrames.subscribe((canPlace) => {
    if (canPlace && latest) whileWorking(latest.placeFrames());
  });
  effect(() => {
    if (mainScript.value && outputView.value === STEP_VIEW && !isRecorded.value)
      isRecorded.value = true;
  });
  effect(() => {
    const [wanted, isChecked] = [subject.value, currentReports.value];
    const hasModules = readyReports.value || scriptPreview.value;
    untracked(() => {
      if (!wanted && !latest && !shownScript.peek()) return;
      // The compiler has confirmed a recording or a preview, and so the run goes on.
      if (hasModules && wanted && wanted === prepared?.subject) return;
      latest?.cancel();
      latest = prepared = null;
      if (wanted) keepSpare("script-runner");
      if (wanted && hasModules) whileWorking(prepare(wanted));
      else if (wanted && isChecked) showUnrun(null);
      else if (!wanted) shownScript.value = scriptFault.value = null;
    });
  });
}

async function prepare(wanted: unknown): Promise<void> {
  const job = await scriptJob(sources.peek(), scriptPreview.peek()).catch((error: Error) => error);
  if (subject.peek() !== wanted) return;
  if (job instanceof Error) return showUnrun({ kind: "failed", reason: job.message });
  prepared = { subject: wanted, job: { ...job, isRecorded: isRecorded.peek() } };
  const pressed = pressedEarly;
  pressedEarly = null;
  isHolding ||= wasLeftUnfinished(...Object.values(job.files));
  if (pressed === "run") run();
  else if (pressed || isHolding) showUnrun({ kind: pressed ? "stopped" : "held" });
  else start(true);
}

function start(hasLimit: boolean): void {
  if (!prepared) return;
  latest?.cancel();
  latest = new ScriptRun(prepared.subject, prepared.job, hasLimit);
  latest.begin();
}

function run(): void {
  if (!prepared) {
    pressedEarly = "run";
    return;
  }
  isHolding = false;
  forgive(...Object.values(prepared.job.files));
  start(false);
}

function stop(): void {
  if (!prepared) pressedEarly = "stop";
  else if (latest && (!latest.isOver || shownScript.peek()?.outcome.kind === "timed-out")) {
    latest.interrupt("stopped");
  }
}

function showUnrun(outcome: ScriptOutcome | null): void {
  pressedEarly = null;
  batch(() => {
    shownScript.value = outcome && { subject: subject.peek(), job: null, outcome };
    printed.value = NOTHING_PRINTED;
    written.value = [];
    picture.value = animation.value = scriptFault.value = null;
  });
}
