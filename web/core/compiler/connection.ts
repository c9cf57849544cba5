import { workers } from "waxpad:workers";
import { whyScriptFailed } from "../../workers/common/start-failures";
import type { FromCompiler, Request, Response } from "../../workers/protocols/compiler";
import { takeWorker } from "./early-worker";

/** An idle worker confirms a batch at once, so silence means that the browser ended it. */
const RECEIPT_MS = 4000;
const STALL_MS = 30_000;

export interface Job {
  request: Request;
  done(response: Response): void;
  /** Whether it fails when the worker dies. Other jobs are made again for the next worker. */
  once?: boolean;
}

export interface Events {
  progress(fraction: number): void;
  /** A part of the compiler could not be downloaded, so the present job will fail. */
  missing?(file: string): void;
  /** It has been silent for long while starting. It is left to go on, since it may only be slow. */
  stalled?(): void;
  /** The worker can take a batch. */
  idle(): void;
  /** The worker is gone. The first of the jobs is the one that it was working on. */
  dead(reason: string, unfinished: Job[]): void;
}

/** The life of one compiler worker, which has at most one batch at a time. */
export class Connection {
  private readonly worker: Worker;
  private jobs: Job[] = [];
  private watchdog = 0;
  private patienceMs = 0;
  private isDead = false;
  started = false;

  constructor(
    private readonly events: Events,
    isRetry = false,
  ) {
    const { worker, events: earlier } = takeWorker(isRetry);
    const hear = (event: MessageEvent<FromCompiler> | ErrorEvent) => {
      if (this.isDead) return; // Its earlier messages may go on past the one that ended it.
      if (event instanceof MessageEvent) this.receive(event.data);
      else if (this.started) this.kill(event.message);
      else whyScriptFailed(workers.compiler.url).then((cause) => this.kill(cause));
    };
    this.worker = worker;
    worker.onmessage = worker.onerror = hear;
    this.expectProgress();
    queueMicrotask(() => earlier.forEach(hear));
  }

  get isIdle(): boolean {
    return this.started && this.jobs.length === 0;
  }

  send(jobs: Job[], patienceMs: number): void {
    this.jobs = jobs;
    this.patienceMs = patienceMs;
    this.worker.postMessage(jobs.map((job) => job.request));
    this.expectWithin(RECEIPT_MS);
  }

  kill(reason: string): void {
    if (this.isDead) return;
    this.isDead = true;
    clearTimeout(this.watchdog);
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
    this.events.dead(reason, this.jobs.splice(0));
  }

  private expectProgress(): void {
    clearTimeout(this.watchdog);
    this.watchdog = window.setTimeout(() => this.events.stalled?.(), STALL_MS);
  }

  private expectWithin(ms: number): void {
    clearTimeout(this.watchdog);
    this.watchdog = window.setTimeout(() => this.kill("it stopped answering"), ms);
  }

  private receive(message: FromCompiler): void {
    switch (message.kind) {
      case "progress":
        this.expectProgress();
        this.events.progress(message.fraction);
        return;
      case "missing":
        this.events.missing?.(message.file);
        return;
      case "dead":
        this.kill(message.reason);
        return;
      case "ready":
        this.started = true;
        break;
      case "response":
        this.jobs.shift()?.done({ ...JSON.parse(message.json), bytes: message.bytes });
        break;
    }
    if (this.jobs.length > 0) {
      this.expectWithin(this.patienceMs);
    } else {
      clearTimeout(this.watchdog);
      this.events.idle();
    }
  }
}
