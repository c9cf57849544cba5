/** Calls on one instance that are not shown, such as those that check an exercise. */

import type { Plan, Slot } from "../../workers/protocols/requests.generated";
import {
  type Argument,
  type Invocation,
  type MemoryWrite,
  NO_INVOCATION,
} from "../../workers/protocols/runner";
import { languageOfFile, stemOf } from "../languages";
import { AUTOMATIC_RUN_MS } from "../limits";
import { parseArguments } from "./arguments";
import { Instance } from "./instance";
import { type OneCall, profileCall } from "./profile";
import type { Subject, SubjectModule } from "./subject";
import { type Checked, Trial } from "./trial";

/** A call far over its budget is counted this far, so that the learner sees how far off it is. */
const MOST_COUNTED = 100_000_000;
/** Counting slows a call down, which must not cost it its check. */
const COUNTING_MS = 4 * AUTOMATIC_RUN_MS;

export interface Costed extends Omit<Checked, "outcome"> {
  /** Over its budget, it was ended before it could return. */
  outcome: Checked["outcome"] | "over-budget";
  /** How many it took, or with that outcome, a number that it passed. */
  instructions?: number;
}

export class Caller {
  private instance: Instance | undefined;
  private readonly writes: MemoryWrite[] = [];
  /** The types of `$1`, `$2` and so on. */
  private readonly results: Slot[] = [];
  /** What was done to the instance, for a counting copy to do again. */
  private readonly earlier: OneCall[] = [];
  private readonly writesSinceCall: MemoryWrite[] = [];

  /** The instance is of the module that exports `firstCall`. */
  constructor(
    private readonly subject: Subject,
    private readonly firstCall: string | undefined,
    private readonly input: string | undefined,
    private readonly signal: AbortSignal,
  ) {}

  /** Calls an export within the time limit. With a budget, its instructions are counted too. */
  async call(name: string, argumentTexts: string[], budget?: number): Promise<Costed> {
    const { subject } = this;
    const fail = (reason: string) => new Trial().ended("failed", reason);
    const { value: plan, bytes: wasm, failure } = await subject.plan(name);
    if (plan?.entry?.name !== name || !wasm) {
      return fail(failure ?? `No function is exported as “${name}”.`);
    }
    const stems = subject.modules.map((module) => stemOf(module.name));
    if (subject.hasScript && plan.imports.some(({ module }) => stems.includes(module))) {
      return fail("With a main.js, the modules are not linked. Delete it.");
    }
    if (subject.exporterOf(name) !== subject.exporterOf(this.firstCall)) {
      return fail(`“${name}” and “${this.firstCall}” must be exports of the same module.`);
    }
    const { params, results } = plan.entry;
    if (params.length !== argumentTexts.length) {
      const wanted = `${params.length} argument${params.length === 1 ? "" : "s"}`;
      return fail(`“${name}” takes ${wanted}, not ${argumentTexts.length}.`);
    }
    const args = parseArguments(params, argumentTexts, this.results);
    if (typeof args === "string") return fail(args);
    const made = { call: name, texts: argumentTexts, writes: this.writesSinceCall.splice(0) };
    const cost = budget === undefined ? undefined : await this.count(made, plan, budget);
    if (typeof cost === "object") return cost;
    const checked = await this.run(wasm, plan, args);
    if (checked.outcome === "returned") this.results.push(...results);
    this.earlier.push(made);
    return { ...checked, instructions: cost };
  }

  /** The bytes go into the first memory just before the next call or read. */
  write(address: number, bytes: number[]): void {
    this.writes.push({ address, bytes });
    this.writesSinceCall.push({ address, bytes });
  }

  /** Bytes of the first memory, or why they cannot be read. */
  async read(start: number, size: number): Promise<number[] | string> {
    if (!this.instance || this.writes.length > 0) {
      const { value: plan, bytes: wasm, failure } = await this.subject.plan(this.firstCall);
      if (!plan || !wasm) return failure ?? "The program has no module.";
      const { outcome, reason } = await this.run(wasm, { ...plan, entry: null }, []);
      if (outcome !== "returned") return reason;
    }
    const found = await this.instance?.look("read", { memory: 0, start, size });
    if (!found) return "The module has no memory.";
    return found.bytes.length === size ? found.bytes : `The memory has only ${found.size} bytes.`;
  }

  close(): void {
    this.instance?.close();
  }

  /** The call's instructions, or how it ended if it could not be counted to its end. */
  private async count(made: OneCall, plan: Plan, budget: number): Promise<number | Costed> {
    const document = this.subject.exporterOf(made.call) as SubjectModule;
    const { earlier, signal } = this;
    const most = Math.max(budget, MOST_COUNTED);
    const { profile, outcome, ...ended } = await profileCall(
      { ...made, document, earlier, given: plan.given, invocation: this.invocationFor(plan) },
      { signal, budget: most, limitMs: COUNTING_MS },
    );
    if (!profile || outcome === "stopped") return { ...ended, outcome: "failed" };
    if (outcome === "returned" || outcome === "trapped") return profile.total;
    if (outcome === "over-budget") return { ...ended, outcome, instructions: most };
    const isOver = outcome === "timed-out" && profile.total > budget;
    return { ...ended, outcome: isOver ? "over-budget" : outcome, instructions: profile.total };
  }

  private invocationFor(plan: Plan): Invocation {
    const data = this.subject.others.filter(([name]) => languageOfFile(name).role === "data");
    return {
      ...NO_INVOCATION,
      input: new TextEncoder().encode(this.input),
      files: plan.reads.includes("files") ? data : undefined,
    };
  }

  private async run(wasm: Uint8Array<ArrayBuffer>, plan: Plan, args: Argument[]): Promise<Checked> {
    const trial = new Trial(this.signal);
    this.instance ??= new Instance(this.subject.exporterOf(this.firstCall));
    const { instance } = this;
    const invocation = this.invocationFor(plan);
    const body = { wasm, plan, args, invocation, writes: this.writes.splice(0) };
    return trial.endedCall(await trial.watch((events) => instance.call(body, events)));
  }
}
