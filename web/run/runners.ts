/** Runs modules in workers that can be killed at any time. */

import { workers } from "waxpad:workers";
import type { Printed } from "../console/printed";
import type { Ending, FromRunner, RunRequest } from "./protocol";

/** A terminated worker's Wasm loop spins on for this long in Chromium. */
const DYING_MS = 2000;
const MAX_DYING = 2;
/** Most runs end this soon by themselves, which saves their worker. */
const GRACE_MS = 40;
const MAX_IDLE = 2;

export interface RunEvents {
  started(): void;
  printed(more: Printed): void;
  ended(ending: Ending): void;
}

const idle: Worker[] = [];
const waiting = new Set<() => void>();
let dying = 0;

/** Has a worker ready, so that the next run need not wait for one to start. */
export function keepSpareRunner(): void {
  if (idle.length > 0) return;
  const worker = newWorker();
  worker.onerror = () => idle.splice(0);
  idle.push(worker);
}

/** Starts a run, and gives the function that cancels it. No events follow that. */
export function startRun(request: RunRequest, events: RunEvents): () => void {
  let worker: Worker | null = null;

  function begin(): void {
    const runner = idle.pop() ?? newWorker();
    worker = runner;
    runner.onmessage = ({ data }: MessageEvent<FromRunner>) => {
      if (data.kind === "printed") return events.printed(data.printed);
      worker = null;
      release(runner);
      events.ended(data);
    };
    runner.onerror = ({ message }) => {
      worker = null;
      runner.terminate();
      events.ended({ kind: "failed", reason: message ?? "The runner could not be loaded." });
    };
    runner.postMessage(request);
    keepSpareRunner();
    events.started();
  }

  if (dying < MAX_DYING) begin();
  else waiting.add(begin);
  return () => {
    waiting.delete(begin);
    if (worker) abandon(worker);
    worker = null;
  };
}

function newWorker(): Worker {
  return new Worker(workers.runner.url, { type: "module" });
}

function release(worker: Worker): void {
  worker.onmessage = worker.onerror = null;
  if (idle.length < MAX_IDLE) idle.push(worker);
  else worker.terminate();
}

function abandon(worker: Worker): void {
  dying++;
  const gone = () => {
    dying--;
    if (dying >= MAX_DYING) return;
    for (const begin of waiting) begin();
    waiting.clear();
  };
  const deadline = setTimeout(() => {
    worker.onmessage = null;
    worker.terminate();
    setTimeout(gone, DYING_MS);
  }, GRACE_MS);
  worker.onerror = null;
  worker.onmessage = ({ data }: MessageEvent<FromRunner>) => {
    if (data.kind === "printed") return;
    clearTimeout(deadline);
    release(worker);
    gone();
  };
}
