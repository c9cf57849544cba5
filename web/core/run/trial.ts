/** A run that is not shown: its time is limited, and its output is gathered. */

import type { Events } from "../../workers/protocols/runner";
import { AUTOMATIC_RUN_MS } from "../limits";
import type { Settled } from "./instance";
import { Transcript } from "./printed";

export interface Checked {
  outcome: "returned" | "trapped" | "timed-out" | "failed";
  values: string[];
  output: string;
  /** Why it did not return. */
  reason: string;
}

export class Trial {
  private output = new Transcript();

  constructor(
    private readonly signal?: AbortSignal,
    private readonly limitMs: number | null = AUTOMATIC_RUN_MS,
  ) {}

  /** Gives null if the time runs out or the signal is aborted. The caller then ends the run. */
  async watch<Ending>(start: (events: Events) => Promise<Ending>): Promise<Ending | null> {
    let limit = 0;
    const pause = () => {
      clearTimeout(limit);
      limit = 0;
    };
    const ended = new AbortController();
    return new Promise<Ending | null>((resolve, reject) => {
      if (this.signal?.aborted) return resolve(null);
      this.signal?.addEventListener("abort", () => resolve(null), { signal: ended.signal });
      start({
        started: () => {
          // A script can say this too, and must not put off its own limit.
          if (this.limitMs) limit ||= window.setTimeout(resolve, this.limitMs, null);
        },
        paused: pause,
        restarted: () => {
          pause();
          this.output = new Transcript();
        },
        progress: (progress) => {
          if (progress.kind === "printed") this.output.add(progress.text);
        },
      }).then(resolve, reject);
    }).finally(() => {
      pause();
      ended.abort();
    });
  }

  readonly ended = (
    outcome: Checked["outcome"],
    reason: string,
    values: string[] = [],
  ): Checked => ({
    outcome,
    reason,
    values,
    output: this.output.read().text,
  });

  endedCall(ending: Settled | null): Checked {
    if (!ending || ending.kind === "exited" || ending.kind === "out-of-memory") {
      return this.endedEarly(ending);
    }
    if (ending.kind !== "returned") return this.ended(ending.kind, ending.reason);
    const values = ending.values.map(({ text }) => text);
    return this.ended("returned", "", values);
  }

  /** For the endings that a call and a script have in common. */
  endedEarly(
    ending: { kind: "exited"; status: number } | { kind: "out-of-memory" } | null,
  ): Checked {
    if (!ending) {
      return this.ended("timed-out", `It was still running after ${(this.limitMs ?? 0) / 1000} s.`);
    }
    if (ending.kind === "out-of-memory") return this.ended("failed", "It ran out of memory.");
    return this.ended(ending.status ? "trapped" : "returned", `exit status ${ending.status}`);
  }
}
