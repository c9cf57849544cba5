/** Decides what the compiler worker does next, and replaces it when it dies. */

import { effect } from "@preact/signals";
import { dismissNotice, showNotice } from "../notices/state";
import { changeListeners } from "../source/state";
import { Connection, type Job } from "./connection";
import { forgetSentText, recordChanges, updateJob, workerHas } from "./document";
import type { Response } from "./protocol";
import { watchedQueries } from "./query";
import { compilerStatus, downloadedFraction, type Input, input } from "./state";

const BASE_PATIENCE_MS = 15_000;
const PATIENCE_MS_PER_CHARACTER = 0.25;
/** About what a new worker takes to start. */
const RESTART_MS = 2500;
const LONG_TEXT = 50_000;

let connection: Connection | null = null;
let waitingJobs: Job[] = [];
let batchInput: Input | null = null;
/** A text that kills the worker twice is not sent a third time. */
let deaths: { input: Input | null; count: number; reason: string } | null = null;

export function startCompiler(): void {
  changeListeners.push(recordChanges);
  connect();
  effect(() => {
    input.value;
    for (const query of watchedQueries.value) query.question.value;
    queueMicrotask(sendBatch);
  });
  input.subscribe(abandonLongCompile);
}

/** Makes one request, about the text as it is when the worker is next free. */
export function ask<T>(method: string, params = {}, bytes?: Uint8Array): Promise<Response<T>> {
  return new Promise((resolve) => {
    const request = { method, params, bytes };
    waitingJobs.push({ request, done: resolve as Job["done"], once: true });
    queueMicrotask(sendBatch);
  });
}

function connect(): void {
  compilerStatus.value = "loading";
  downloadedFraction.value = 0;
  dismissNotice("compiler");
  connection = new Connection({
    progress(fraction) {
      downloadedFraction.value = fraction;
    },
    idle() {
      compilerStatus.value = "ready";
      sendBatch();
    },
    dead: replaceWorker,
  });
}

/** Nothing is queued while the worker is busy: a batch is made of what is wanted by then. */
function sendBatch(): void {
  if (!connection?.isIdle) return;
  batchInput = input.peek();
  const jobs: Job[] = [];
  if (!workerHas(batchInput)) {
    jobs.push(updateJob(batchInput));
    for (const query of watchedQueries.peek()) query.askAgain();
  }
  jobs.push(...watchedQueries.peek().flatMap((query) => query.nextJob() ?? []), ...waitingJobs);
  waitingJobs = [];
  if (deaths?.input === batchInput && deaths.count > 1) {
    forgetSentText();
    for (const job of jobs) job.done({ value: null, failure: deaths.reason });
  } else if (jobs.length > 0) {
    connection.send(jobs, BASE_PATIENCE_MS + batchInput.text.length * PATIENCE_MS_PER_CHARACTER);
  }
}

/** Someone who has pasted a huge text and thrown it away need not wait for it to be compiled. */
function abandonLongCompile(): void {
  const compiling = batchInput;
  const isUnwanted = () =>
    compiling !== null &&
    compiling === batchInput &&
    compiling.text.length > LONG_TEXT + 2 * input.peek().text.length &&
    connection?.started &&
    !connection.isIdle;
  if (!isUnwanted()) return;
  setTimeout(() => isUnwanted() && connection?.kill("its text was replaced"), RESTART_MS);
}

function replaceWorker(reason: string, unfinished: Job[]): void {
  const hadStarted = connection?.started;
  connection = null;
  forgetSentText();
  for (const job of unfinished) if (job.once) job.done({ value: null, failure: reason });
  if (hadStarted) {
    const earlier = deaths?.input === batchInput ? deaths.count : 0;
    deaths = { input: batchInput, count: earlier + 1, reason };
    connect();
  } else {
    compilerStatus.value = "failed";
    showNotice("compiler", {
      tone: "error",
      text: `The compiler could not be loaded (${reason}). Your text is safe.`,
      action: { label: "Retry", run: connect },
    });
  }
}
