/** The page's end of the optimiser worker. */

import { workers } from "waxpad:workers";
import type { Failed, Job, Optimised, Reply } from "../../workers/protocols/optimiser";

/** Binaryen is slow to start, so a job that nobody wants any more has this long to end. */
const GRACE_MS = 1000;

export type Report = (label: string, fraction?: number) => void;

let worker: Worker | null = null;
let isDownloaded = false;
let queue: Promise<unknown> = Promise.resolve();
let stopCurrent: (() => void) | null = null;
/** Whoever asked last, and so is shown the progress of a start that an earlier job began. */
let report: Report = () => {};

/** Gives null if the job was abandoned. */
export function runBinaryen(
  job: Job,
  abandoned: AbortSignal,
  onProgress: Report,
): Promise<Optimised | Failed | null> {
  report = onProgress;
  const done = queue.then(() => (abandoned.aborted ? null : run(job, abandoned)));
  queue = done;
  return done;
}

/** Ends the download or the job under way. */
export function stopBinaryen(): void {
  stopCurrent?.();
}

async function run(job: Job, abandoned: AbortSignal): Promise<Optimised | Failed | null> {
  const stopper = new AbortController();
  const stop = () => stopper.abort();
  stopCurrent = stop;
  let grace = 0;
  let reason = "Binaryen could not be downloaded.";
  try {
    if (!isDownloaded) await download(stopper.signal);
    if (!worker) {
      reason = "Binaryen could not be started.";
      report("Starting Binaryen");
      worker = new Worker(workers.optimiser.url, { type: "module" });
      await nextReply(worker, stopper.signal);
    }
    if (abandoned.aborted) return null;
    reason = "Binaryen failed while it optimised this module.";
    report("Optimising");
    abandoned.onabort = () => {
      grace = window.setTimeout(stop, GRACE_MS);
    };
    worker.postMessage(job);
    const reply = (await nextReply(worker, stopper.signal)) as Optimised | Failed;
    // After a failure its heap cannot be trusted.
    if (reply.kind === "failed") discardWorker();
    return reply;
  } catch {
    discardWorker();
    return stopper.signal.aborted ? null : { kind: "failed", reason };
  } finally {
    clearTimeout(grace);
    abandoned.onabort = stopCurrent = null;
  }
}

/** A worker's script loads silently, so it is first fetched into the browser's cache. */
async function download(signal: AbortSignal): Promise<void> {
  const { url, size } = workers.optimiser;
  report("Downloading Binaryen", 0);
  const response = await fetch(url, { signal });
  if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
  const reader = response.body.getReader();
  let received = 0;
  for (let chunk = await reader.read(); chunk.value; chunk = await reader.read()) {
    received += chunk.value.length;
    report("Downloading Binaryen", Math.min(received / size, 1));
  }
  isDownloaded = true;
}

function nextReply(from: Worker, stopped: AbortSignal): Promise<Reply> {
  return new Promise((resolve, reject) => {
    stopped.throwIfAborted();
    stopped.onabort = reject;
    from.onmessage = ({ data }: MessageEvent<Reply>) => resolve(data);
    from.onerror = (event) => {
      event.preventDefault();
      reject(event);
    };
  });
}

function discardWorker(): void {
  worker?.terminate();
  worker = null;
}
