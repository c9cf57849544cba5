/** Tells which of the project's files a script's modules are, and why one could not be linked. */

import { isSameBytes } from "../common/bytes";
import { show } from "../common/show";
import type { ScriptModule } from "../protocols/requests.generated";
import type { Recorder } from "../recorder/recorder";
import type { Activity } from "./activity";
import type { Counting } from "./counting";
import type { Files } from "./files";
import type { HostModule } from "./host-module";
import type { Instantiation, Watcher } from "./webassembly";

export class Instances implements Watcher {
  /** What to add to the engine's own words about an error. */
  readonly hints = new WeakMap<object, string>();
  /** Where the script asked for what failed later, when its own frames had left the stack. */
  readonly callSites = new WeakMap<object, string>();
  private readonly fileOf = new WeakMap<WebAssembly.Module, string | null>();
  private readonly used = new Set<string | null>();
  private readonly usedWithoutAddress = new Set<string | null>();

  constructor(
    private readonly modules: Record<string, ScriptModule>,
    private readonly files: Files,
    private readonly activity: Activity,
    private readonly host: HostModule,
    private readonly recorder: Recorder | null,
    readonly counting: Counting | null,
  ) {}

  addressOf(bytes: Uint8Array): string | undefined {
    const name = this.nameOf(bytes);
    return name === null ? undefined : this.files.addressOf(name);
  }

  compiled(
    module: WebAssembly.Module,
    bytes: Uint8Array,
    isStreamed: boolean,
    options?: object,
  ): void {
    const name = this.nameOf(bytes);
    if (name) this.counting?.compiled(module, name, options);
    this.fileOf.set(module, name);
    this.used.add(name);
    if (!isStreamed) this.usedWithoutAddress.add(name);
  }

  /** The file of a frame that has no address of ours, if it can be only one. WebKit gives none. */
  fileOfFrame(givesAddresses: boolean): string | null {
    const [only = null, ...others] = givesAddresses ? this.usedWithoutAddress : this.used;
    return others.length > 0 ? null : only;
  }

  instantiating(module: WebAssembly.Module): Instantiation {
    const file = this.fileOf.get(module);
    const facts = file ? this.modules[file] : undefined;
    const hosting = this.host.instantiating(facts);
    const { recorder, counting } = this;
    const given = new Map<string, unknown>();
    const unread = facts?.imports.values();
    return {
      copy: counting?.copyOf(module),
      imported(from, name, value) {
        given.set(JSON.stringify([from, name]), value);
        const hosted = hosting.imported(from, name, value);
        if (counting) return counting.counters.watched(hosted);
        if (!recorder) return hosted;
        // The engine reads them in order, but for those that it supplies. A name can come twice.
        let wanted = unread?.next().value;
        while (wanted && (wanted.module !== from || wanted.name !== name))
          wanted = unread?.next().value;
        return recorder.imported(wanted, from, name, hosted);
      },
      around: recorder ? (make) => recorder.instantiate(file ?? null, facts, make) : undefined,
      succeeded: hosting.succeeded,
      failed: (error) => {
        const hint = file && facts && linkHint(error, file, facts, module, given);
        if (hint) this.hints.set(error as object, hint);
      },
    };
  }

  awaited<T>(work: Promise<T>): Promise<T> {
    const { stack = "" } = new Error();
    return this.activity.track(
      work.catch((error) => {
        if (error instanceof Error) this.callSites.set(error, stack);
        throw error;
      }),
    );
  }

  private nameOf(bytes: Uint8Array): string | null {
    const names = Object.keys(this.modules);
    return names.find((name) => isSameBytes(bytes, this.files.bytes(name))) ?? null;
  }
}

function linkHint(
  error: unknown,
  file: string,
  { imports }: ScriptModule,
  module: WebAssembly.Module,
  given: Map<string, unknown>,
): string | undefined {
  const keyOf = ({ module: from, name }: { module: string; name: string }) =>
    JSON.stringify([from, name]);
  // The engine supplies string builtins by itself, and then does not list them.
  const asked = new Set(WebAssembly.Module.imports(module).map(keyOf));
  const wanted = imports.filter((each) => asked.has(keyOf(each)));
  const wants = ({ module: from, name, type }: (typeof imports)[number]) =>
    `${file} imports \`${from}.${name}\` as \`${type}\``;
  if (error instanceof TypeError) {
    // Reading stopped at the first import whose module is missing.
    const first = wanted.find((each) => !given.has(keyOf(each)));
    return first && `${wants(first)}, but the import object has no \`${first.module}\`.`;
  }
  if (!(error instanceof WebAssembly.LinkError)) return undefined;
  const named = wanted.find(({ module: from, name }) =>
    // As Chromium, Firefox and WebKit name it.
    [`"${from}" "${name}"`, `'${name}'`, `${from}.${name}`, ` ${from}:${name} `].some((spelling) =>
      error.message.includes(spelling),
    ),
  );
  if (!named)
    return wanted.length > 0 ? `${wanted.slice(0, 10).map(wants).join(". ")}.` : undefined;
  const value = given.get(keyOf(named));
  if (value === undefined) return `${wants(named)}, but the import object does not have it.`;
  return `${wants(named)}, but was given \`${show(value).slice(0, 80)}\`.`;
}
