/** Calls on one instance that are not shown, such as those that check an exercise. */

import type { Plan, Slot } from "../../workers/protocols/requests.generated";
import { type Argument, type MemoryWrite, NO_INVOCATION } from "../../workers/protocols/runner";
import { languageOfFile, stemOf } from "../languages";
import { parseArguments } from "./arguments";
import { Instance } from "./instance";
import type { Subject } from "./subject";
import { type Checked, Trial } from "./trial";

export class Caller {
  private instance: Instance | undefined;
  private readonly writes: MemoryWrite[] = [];
  /** The types of `$1`, `$2` and so on. */
  private readonly results: Slot[] = [];

  /** The instance is of the module that exports `firstCall`. */
  constructor(
    private readonly subject: Subject,
    private readonly firstCall: string | undefined,
    private readonly input: string | undefined,
    private readonly signal: AbortSignal,
  ) {}

  /** Calls an export within the time limit. */
  async call(name: string, argumentTexts: string[]): Promise<Checked> {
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
    const checked = await this.run(wasm, plan, args);
    if (checked.outcome === "returned") this.results.push(...results);
    return checked;
  }

  /** The bytes go into the first memory just before the next call or read. */
  write(address: number, bytes: number[]): void {
    this.writes.push({ address, bytes });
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

  private async run(wasm: Uint8Array<ArrayBuffer>, plan: Plan, args: Argument[]): Promise<Checked> {
    const trial = new Trial(this.signal);
    this.instance ??= new Instance(this.subject.exporterOf(this.firstCall));
    const { instance } = this;
    const data = this.subject.others.filter(([name]) => languageOfFile(name).role === "data");
    const invocation = {
      ...NO_INVOCATION,
      input: new TextEncoder().encode(this.input),
      files: plan.reads.includes("files") ? data : undefined,
    };
    const body = { wasm, plan, args, invocation, writes: this.writes.splice(0) };
    return trial.endedCall(await trial.watch((events) => instance.call(body, events)));
  }
}
