/** Instantiates a program's modules in order, each with the imports that its plan names. */

import { fromBase64 } from "../common/base64";
import type { Library, Plan, PlannedImport } from "../protocols/requests.generated";
import { type WasiImports, wasiImports } from "../wasi";
import type { Process } from "../wasi/process";
import type { Counters } from "./counters";
import type { Helper } from "./helper";
import type { Host, Importer } from "./host";
import type { Call } from "./stack";

type InstancePlan = Library | Plan;

/** One module of the program. */
export class Member implements Importer {
  exports: WebAssembly.Exports = {};
  memory: WebAssembly.Memory | undefined;
  helper: Helper | undefined;

  constructor(
    readonly plan: InstancePlan,
    readonly module: WebAssembly.Module,
  ) {}

  /** An export that py/waxpad/running/instrument.py added. */
  added<T>(kind: string, number: number): T | undefined {
    return this.exports[`${this.plan.prefix}${kind}${number}`] as T | undefined;
  }

  async loadHelper({ helper }: InstancePlan, host: Host, isCompared = false): Promise<void> {
    if (!helper || this.helper) return;
    const { Helper } = await import("./helper");
    this.helper = new Helper(helper, isCompared, (text) => host.output.write(text), host.helpers);
  }
}

/** The called module is the last. Throws if the engine refuses one. */
export function compileMembers(plan: Plan, wasm: Uint8Array<ArrayBuffer>): Member[] {
  const { Module } = WebAssembly;
  const libraries = plan.libraries.map(
    (each) => new Member(each, new Module(fromBase64(each.wasm))),
  );
  return [...libraries, new Member(plan, new Module(wasm))];
}

/** Loads what the imports need. Gives the function that instantiates, and so runs start functions. */
export async function prepareLinking(
  members: Member[],
  host: Host,
  process: Process,
  counters?: Counters,
): Promise<() => void> {
  const usesStrings = members.some(({ plan }) => plan.imports.some(({ by }) => by === "js-string"));
  const strings = usesStrings ? await import("./strings") : null;
  /** Modules share the stand-in for a memory, a table, a global or a tag of one name. */
  const standIns = new Map<string, [Member, unknown]>();

  function standIn(member: Member, { module, name }: PlannedImport, number: number): unknown {
    const own = member.helper?.standIn(number);
    if (typeof own === "function") return own;
    const key = JSON.stringify([String(own), module, name]);
    const [maker, first] = standIns.get(key) ?? [member, own];
    standIns.set(key, [maker, first]);
    return maker === member ? own : first;
  }

  function importsOf(member: Member): WebAssembly.Imports {
    const functions: Record<string, unknown> = host.functions(member);
    const builtins = member.helper && strings?.stringBuiltins(member.helper);
    const wasi: Record<string, WasiImports> = {};
    const values = member.plan.imports.map((entry, number) => {
      const { module, name, by, library } = entry;
      if (library !== undefined) return members[library].exports[name];
      if (by === "stand-in") return standIn(member, entry, number);
      if (by === "string-constant") return name;
      if (by !== "wasi") return (by === "host" ? functions : builtins)?.[name];
      wasi[module] ??= wasiImports(process, module, () => member.exports.memory);
      return wasi[module][name];
    });
    if (counters) values.push(counters.exports.memory, counters.exports.table);
    // The engine reads them in order. Names would not do: two imports may have the same.
    const inOrder = new Proxy({}, { get: () => values.shift() });
    return new Proxy({}, { get: () => inOrder });
  }

  return () => {
    for (const member of members) {
      member.exports = new WebAssembly.Instance(member.module, importsOf(member)).exports;
      member.memory = member.added("memory", 0);
      const initializer = member.plan.isReactor ? (member.exports._initialize as Call) : undefined;
      for (const setUp of [member.added<Call>("start", 0), initializer]) {
        counters?.exports.reset();
        setUp?.();
      }
      counters?.exports.reset();
    }
  };
}
