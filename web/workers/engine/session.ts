/** One instance in the browser's engine, and the calls made on it. */

import { endingOf, messageOf } from "../common/halt";
import type { Controls, MemoryBytes, Plan, Value } from "../protocols/requests.generated";
import {
  type CallBody,
  type Ending,
  type FromRunner,
  NO_INVOCATION,
  type Requests,
} from "../protocols/runner";
import { Process } from "../wasi/process";
import type { Counters } from "./counters";
import { Host } from "./host";
import { compileMembers, type Member, prepareLinking } from "./linker";
import { type Call, callDeeply } from "./stack";
import { showNumber } from "./values";

/** How far into a memory to look for its first contents. */
const SEARCHED_BYTES = 1 << 24;

export class Session {
  private readonly host: Host;
  /** The called module is the last. */
  private members: Member[] = [];
  private process: Process | undefined;
  private counters: Counters | undefined;
  private isStarted = false;
  private readonly results: unknown[] = [];

  constructor(private readonly post: (message: FromRunner) => void) {
    this.host = new Host((progress) =>
      this.counters ? this.counters.relay(progress) : post(progress),
    );
  }

  private get main(): Member | undefined {
    return this.members.at(-1);
  }

  async call(body: CallBody): Promise<Ending> {
    const { wasm, plan, args, invocation, writes, isCompared, counting } = body;
    let instantiate = () => {};
    try {
      // A set-up that trapped may have changed the stand-ins, so all is made anew.
      if (!this.isStarted) this.members = compileMembers(plan, wasm);
    } catch (error) {
      return { kind: "refused", reason: messageOf(error) };
    }
    try {
      for (const member of this.members) {
        await member.loadHelper(member === this.main ? plan : member.plan, this.host, isCompared);
      }
      if (counting && !this.counters) {
        const { Counters } = await import("./counters");
        this.counters = new Counters(counting.counters, this.post);
      }
      if (!this.isStarted) {
        this.process = new Process(this.host, invocation ?? NO_INVOCATION);
        instantiate = await prepareLinking(this.members, this.host, this.process, this.counters);
      }
    } catch (error) {
      return { kind: "failed", reason: `The run could not be set up: ${messageOf(error)}` };
    }
    this.post({ kind: "started" });
    this.counters?.begin(counting?.budget);
    return this.guarded(() => {
      instantiate();
      this.isStarted = true;
      for (const { address, bytes } of writes ?? []) {
        const held = new Uint8Array(this.main?.memory?.buffer ?? new ArrayBuffer(0));
        if (address + bytes.length > held.length) {
          return {
            kind: "failed",
            reason: `The module has no memory at ${address + bytes.length - 1}.`,
          };
        }
        held.set(bytes, address);
      }
      const values = args.map((arg) =>
        arg && typeof arg === "object" && "result" in arg ? this.results[arg.result] : arg,
      );
      return this.callEntry(plan, values);
    });
  }

  frame(controls: Controls): Promise<Ending> {
    this.host.canvas.controls = controls;
    return this.guarded(() => {
      this.host.canvas.frame?.();
      return this.returned([], 0);
    });
  }

  expand({ handle, start }: Requests["expand"][0]) {
    return this.main?.helper?.inspector.expand(handle, start) ?? null;
  }

  read({ memory, start, size }: Requests["read"][0]): MemoryBytes | null {
    const found = this.main?.added<WebAssembly.Memory>("memory", memory);
    if (!found) return null;
    const all = new Uint8Array(found.buffer);
    const first = start ?? Math.max(all.subarray(0, SEARCHED_BYTES).findIndex(Boolean), 0) & ~15;
    return { start: first, bytes: [...all.subarray(first, first + size)], size: all.length };
  }

  private async callEntry(plan: Plan, args: unknown[]): Promise<Ending> {
    const { entry, helper: helperPlan } = plan;
    if (!entry || (plan.isReactor && entry.name === "_initialize")) return this.returned([], 0);
    const { helper, exports } = this.main as Member;
    const { params, results } = entry;
    const exported = exports[entry.name] as Call;
    const start = performance.now();
    const values = helper
      ? await helper.call(exported, helperPlan?.entryType ?? null, params, results, args)
      : [await callDeeply(exported, args)].flat().slice(0, results.length);
    const ms = performance.now() - start;
    this.results.push(...values);
    const shown = results.map(
      (slot, index) =>
        helper?.inspector.describe(values[index], slot) ?? {
          text: showNumber(slot, values[index]),
          type: slot.type,
        },
    );
    return this.returned(shown, ms);
  }

  private returned(values: Value[], ms: number): Ending {
    return { kind: "returned", values, ms, perSecond: this.host.canvas.perSecond };
  }

  private async guarded(work: () => Ending | Promise<Ending>): Promise<Ending> {
    const { output, canvas, times } = this.host;
    canvas.begin();
    try {
      return await work();
    } catch (error) {
      if (error instanceof TypeError && /incompatib|can only pass|bad cast/i.test(error.message)) {
        return { kind: "failed", reason: "An argument does not have its parameter's type." };
      }
      return error instanceof Error
        ? endingOf(error)
        : this.uncaught(error as WebAssembly.Exception);
    } finally {
      output.close();
      canvas.flush();
      this.counters?.report();
      const isFull = this.host.roomForTimes < 0;
      if (times.length > 0 || isFull) this.post({ kind: "timed", times: times.splice(0), isFull });
      if (this.process?.invocation.files)
        this.post({ kind: "wrote", files: this.process.written() });
    }
  }

  /** The first module that knows the tag describes it, beginning with the called one. */
  private uncaught(thrown: WebAssembly.Exception): Ending {
    for (const member of this.members.toReversed()) {
      const tagAt = (index: number) => member.added("tag", index) as WebAssembly.Tag;
      const ending = member.helper?.inspector.uncaught(thrown, tagAt);
      if (!ending) continue;
      // Only the called module's objects can be opened.
      return member === this.main ? ending : { ...ending, payload: undefined };
    }
    return { kind: "trapped", reason: "uncaught exception", frames: [] };
  }
}
