/** Instantiates counting copies in place of the project's modules. The script keeps the originals. */

import { Counters } from "../engine/counters";
import type { Progress } from "../protocols/runner";
import type { ScriptCounting } from "../protocols/script";

const { Module } = WebAssembly;
const { setInterval: nativeInterval } = self;

/** As in py/waxpad/running/profile/copies.py. */
const COUNTERS_MODULE = "waxpad counters";
/** For a script that makes short calls, and waits in between. */
const REPORT_MS = 100;

export class Counting {
  readonly counters: Counters;
  private readonly copies = new WeakMap<WebAssembly.Module, WebAssembly.Module>();

  constructor(
    private readonly job: ScriptCounting,
    post: (progress: Progress) => void,
  ) {
    this.counters = new Counters(job.counters, post);
    this.counters.begin(job.budget);
    nativeInterval(() => this.counters.reportIfDue(), REPORT_MS);
  }

  compiled(module: WebAssembly.Module, file: string, options?: object): void {
    this.copies.set(module, Reflect.construct(Module, [this.job.copies[file], options]));
  }

  /** Undefined for a module that the script made by itself. */
  copyOf(module: WebAssembly.Module) {
    const copy = this.copies.get(module);
    return copy && { module: copy, imports: { [COUNTERS_MODULE]: this.counters.exports } };
  }

  /** The file that a line of a stack trace is in. */
  fileOfFrame(line: string): string | undefined {
    const number = /waxpad-library-(\d+)/.exec(line)?.[1];
    return number && Object.keys(this.job.copies)[Number(number)];
  }
}
