/** One profile in the making: its job in the compiler, its time, its budget and its reports. */

import type { Exact, Params, Response } from "../../workers/protocols/compiler";
import type { Frame, Profile, Refusal } from "../../workers/protocols/requests.generated";
import type { Counted, EngineFrame, Events } from "../../workers/protocols/runner";
import { askAbout } from "../compiler/client";
import type { Outcome } from "../compiler/tasks";
import { newId } from "../project/document";
import { type Checked, Trial } from "./trial";

export interface ProfileOptions {
  /** Stops the run. The profile then has the counts so far. */
  signal?: AbortSignal;
  /** Of running time. By default there is none. */
  limitMs?: number;
  /** The run is ended soon after it has taken more instructions than this. */
  budget?: number;
  /** A large module is copied in slices. */
  onPreparing?(fraction: number): void;
  /** Told about ten times a second. */
  onCounted?(total: number): void;
}

type Task = "profile.call" | "profile.script" | "profile.summary";

/** A script can forge reports, and the page keeps the last of each thread. */
const MAX_THREADS = 32;

export const compilerFailure = (failure = "it was restarted") =>
  new Error(`The compiler failed: ${failure}.`);

export class ProfileJob {
  readonly id = newId();
  /** That of the last run. */
  trial = new Trial();
  frames: Frame[] = [];
  whyInterpreted: string | null = null;
  private readonly overBudget = new AbortController();
  private readonly reports = new Map<number, Counted>();
  private hasBegun = false;
  private wasCutShort = false;

  constructor(readonly options: ProfileOptions) {}

  /** Takes a task to its end. Throws a sentence for the user. */
  async task<M extends Task, P extends Params<M>>(
    document: { id: string },
    method: M,
    params: Exact<M, P>,
    bytes?: Uint8Array,
  ): Promise<Exclude<Outcome<M>, Refusal>> {
    let response: Response<{ number: number; fraction: number } | { outcome: unknown } | null> =
      await askAbout<M, P>(document, method, params, bytes);
    while (response.value && "number" in response.value) {
      if (method !== "profile.summary") {
        this.wasCutShort = !!this.options.signal?.aborted;
        if (this.wasCutShort) throw new Error("It was stopped.");
        this.options.onPreparing?.(response.value.fraction);
      }
      response = await askAbout(this, "tasks.resume", { number: response.value.number });
    }
    const outcome = response.value?.outcome as Exclude<Outcome<M>, Refusal> | undefined;
    if (!outcome) throw compilerFailure(response.failure);
    if ("error" in outcome) throw new Error((outcome as Refusal).error);
    return outcome;
  }

  /** Gives null if the run is to be ended. */
  async watch<Ending>(start: (events: Events) => Promise<Ending>, isCounted: boolean) {
    const { signal, limitMs = null } = this.options;
    const signals = [this.overBudget.signal, ...(signal ? [signal] : [])];
    this.trial = new Trial(AbortSignal.any(signals), limitMs);
    const ending = await this.trial.watch((events) =>
      start({
        ...events,
        started: () => {
          this.hasBegun ||= isCounted;
          events.started?.();
        },
        restarted: () => {
          if (isCounted) this.reports.clear();
          events.restarted?.();
        },
        progress: (progress) => {
          if (progress.kind === "counted" && isCounted) this.count(progress);
          events.progress?.(progress);
        },
      }),
    );
    this.wasCutShort = ending === null;
    return ending;
  }

  async framesOf(frames: EngineFrame[]): Promise<Frame[]> {
    return (await askAbout(this, "profile.frames", { frames })).value ?? [];
  }

  async profile(): Promise<Profile | null> {
    if (!this.hasBegun) return null;
    const reports = [...this.reports.values()].flatMap(({ report }) => report ?? []);
    const bytes = this.whyInterpreted ? undefined : await new Blob(reports).arrayBuffer();
    return this.task(this, "profile.summary", {}, bytes && new Uint8Array(bytes));
  }

  ended(checked: Checked, profile: Profile | null) {
    const { frames, whyInterpreted } = this;
    const { budget, signal } = this.options;
    const ended = { ...checked, frames, whyInterpreted, profile };
    if (profile && budget !== undefined && profile.total > budget) {
      const reason = `It took more than ${budget.toLocaleString("en")} instructions.`;
      return { ...ended, outcome: "over-budget" as const, reason };
    }
    const isStopped = this.wasCutShort && signal?.aborted;
    return isStopped ? { ...ended, outcome: "stopped" as const, reason: "It was stopped." } : ended;
  }

  close(): void {
    askAbout(this, "profile.close", {});
  }

  private count(counted: Counted): void {
    const { reports, options } = this;
    if (reports.size < MAX_THREADS || reports.has(counted.thread)) {
      reports.set(counted.thread, counted);
    }
    const total = [...reports.values()].reduce((sum, each) => sum + each.total, 0);
    options.onCounted?.(total);
    // The copy ends itself too, which saves its worker. But a script can catch that.
    if (total > (options.budget ?? total)) this.overBudget.abort();
  }
}
