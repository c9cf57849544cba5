/** A worker in the sandbox's frame, as the page sees it. */

import { workers } from "waxpad:workers";
import type { FromRelay, ToRelay, Wanted } from "../../workers/protocols/sandbox";
import { type FrameEnd, sandboxFrame } from "./frame";

/** The runner holds Wasm alone. The other runs a user's script, and so is never trusted again. */
export type WorkerKind = "runner" | "script-runner";
export type WorkerEnd = FrameEnd | "failed" | "flooded";

let downloaded: Promise<Wanted> | null = null;

/** The frame can download nothing, so the page does. */
function scriptRunner(): Promise<Wanted> {
  downloaded ??= fetch(workers["script-runner"].url).then(async (response) =>
    response.ok
      ? { script: await response.text() }
      : Promise.reject(new Error(response.statusText)),
  );
  return downloaded;
}

export class SandboxedWorker {
  readonly frame = sandboxFrame();
  /** Why it has ended, unless it is alive or was terminated. */
  end: WorkerEnd | null = null;
  hasSpoken = false;
  onMessage: ((message: unknown) => void) | null = null;
  onEnd: ((end: WorkerEnd) => void) | null = null;
  private readonly port: MessagePort;

  constructor(readonly kind: WorkerKind) {
    const wanted = kind === "runner" ? Promise.resolve(kind) : scriptRunner();
    wanted.catch(() => this.ended("failed"));
    this.frame.onEnd.add(this.ended);
    this.port = this.frame.connect(wanted);
    this.port.onmessage = ({ data }: MessageEvent<FromRelay>) => {
      if (data.kind !== "batch") return this.ended(data.kind);
      this.hasSpoken = true;
      for (const message of data.messages) this.onMessage?.(message);
      this.tell({ kind: "received" });
    };
  }

  post(message: unknown): void {
    this.tell({ kind: "post", message });
  }

  /** What it had sent may still arrive. */
  terminate(): void {
    this.onEnd = null;
    this.frame.onEnd.delete(this.ended);
    this.tell({ kind: "terminate" });
  }

  private tell(message: ToRelay): void {
    this.port.postMessage(message);
  }

  private readonly ended = (end: WorkerEnd) => {
    // Its download may have been damaged.
    if (this.kind === "script-runner" && end === "failed" && !this.hasSpoken) downloaded = null;
    const { onEnd } = this;
    this.end = end;
    this.terminate();
    onEnd?.(end);
  };
}

const MAX_SPARE = 2;
const spares: Record<WorkerKind, SandboxedWorker[]> = { runner: [], "script-runner": [] };

function livingSpares(kind: WorkerKind): SandboxedWorker[] {
  spares[kind] = spares[kind].filter(({ end }) => !end);
  return spares[kind];
}

/** Has a worker ready, so that the next run need not wait for one to start. */
export function keepSpare(kind: WorkerKind): void {
  if (livingSpares(kind).length === 0) spares[kind].push(new SandboxedWorker(kind));
}

export function takeWorker(kind: WorkerKind): SandboxedWorker {
  return livingSpares(kind).pop() ?? new SandboxedWorker(kind);
}

/** Takes back a worker that is at rest. */
export function releaseWorker(worker: SandboxedWorker): void {
  worker.onMessage = worker.onEnd = null;
  if (worker.kind === "runner" && livingSpares(worker.kind).length < MAX_SPARE) {
    worker.post({ kind: "close" });
    spares.runner.push(worker);
  } else {
    worker.terminate();
  }
}
