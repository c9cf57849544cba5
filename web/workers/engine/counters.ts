/** JavaScript's side of the counters' module: see py/waxpad/running/profile/counters.py. */

import { halt } from "../common/halt";
import type { Progress } from "../protocols/runner";

// These are taken before a script can replace them.
const { Instance, Module, Table } = WebAssembly;
const now = performance.now.bind(performance);

/** The first reports come sooner, so that a small budget ends a run at once. */
const FIRST_REPORT_MS = 2;
const REPORT_MS = 100;
/** A large program's reports are spaced out, so that they take little of its time or the page's. */
const READ_BYTES_PER_MS = 200_000;
const SENT_BYTES_PER_MS = 20_000;

interface Exports {
  memory: WebAssembly.Memory;
  table: WebAssembly.Table;
  report(): [start: number, end: number];
  clear(): void;
  reset(): void;
  suspend(): number;
  resume(suspended: number): void;
}

export class Counters {
  readonly exports: Exports;
  private readonly thread = Math.random();
  private budget = Number.POSITIVE_INFINITY;
  private pause = FIRST_REPORT_MS;
  private due = 0;
  private printed = "";

  constructor(
    wasm: Uint8Array<ArrayBuffer>,
    private readonly post: (progress: Progress) => void,
  ) {
    const { exports } = new Instance(new Module(wasm), { host: { tick: () => this.tick() } });
    this.exports = exports as unknown as Exports;
  }

  /** Forgets what has been counted. */
  begin(budget = Number.POSITIVE_INFINITY): void {
    this.exports.clear();
    this.budget = budget;
    this.pause = FIRST_REPORT_MS;
    this.due = now() + this.pause;
  }

  /** Sends all the counts, since nothing can be got from a worker that is ended. Gives their sum. */
  report(): number {
    const [start, end] = this.exports.report();
    const report = new Uint8Array(this.exports.memory.buffer.slice(start, end));
    const total = Number(new DataView(report.buffer).getBigUint64(0, true));
    if (this.printed) this.post({ kind: "printed", text: this.printed });
    this.printed = "";
    this.post({ kind: "counted", thread: this.thread, total, report });
    this.pause = Math.min(2 * this.pause, REPORT_MS);
    const cost = start / READ_BYTES_PER_MS + report.length / SENT_BYTES_PER_MS;
    this.due = now() + Math.max(this.pause, cost);
    return total;
  }

  /** For the host's messages. Output goes with the reports, which a flood of it would hold up. */
  relay(progress: Progress): void {
    if (progress.kind === "printed") this.printed += progress.text;
    else if (progress.kind !== "drew") this.post(progress);
    this.reportIfDue();
  }

  /** An import as a module is to get it, so that what a script's function calls has its caller. */
  watched(value: unknown): unknown {
    if (typeof value !== "function" || isWasmFunction(value)) return value;
    return (...args: unknown[]) => {
      const suspended = this.exports.suspend();
      try {
        return value(...args);
      } finally {
        this.exports.resume(suspended);
      }
    };
  }

  reportIfDue(): number {
    return now() >= this.due ? this.report() : 0;
  }

  private tick(): void {
    if (this.reportIfDue() > this.budget) {
      halt({ kind: "failed", reason: "It went over its budget." });
    }
  }
}

function isWasmFunction(value: unknown): boolean {
  try {
    new Table({ element: "anyfunc", initial: 1 }, value);
    return true;
  } catch {
    return false;
  }
}
