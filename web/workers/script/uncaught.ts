/** Explains what a script threw and did not catch. */

import { endingOf, haltOf, messageOf } from "../common/halt";
import { show } from "../common/show";
import { MAX_ERROR_TEXT, MAX_FRAMES } from "../protocols/runner";
import type { ScriptEnding, TraceEntry } from "../protocols/script";
import type { Files } from "./files";
import type { Instances } from "./instances";
import { ImportError } from "./modules";

const WASM_FRAME = /(blob:[^\s()]+?)?:?wasm-function\[(\d+)\](?::(0x[\da-f]+))?\)?$/;
const SCRIPT_FRAME = /^\s*(?:at )?(?:async[ *])?(.*?)(?: \(|@|\b)(blob:[^\s()]+):(\d+):\d+\)?$/;

const NO_PAGE =
  "A script here runs in a worker, with no page around it. Show things with `console.log`, or draw with the `host` module.";
const NO_NODE =
  'A script here runs in the browser, not in Node.js. Read the project\'s files with `await fetch("name")`, and its scripts with `import`.';
const ENGINE_REFUSED =
  "If this is one of the project's modules, it uses a feature that this browser lacks. A script needs the browser's own engine; without `main.js`, Waxpad's interpreter would run the module.";
const MISSING_NAMES: [RegExp, string][] = [
  [/\b(document|window|alert|prompt|confirm|Image|HTML\w+)\b/, NO_PAGE],
  [/\b(require|module|exports|process|Buffer|__dirname|__filename|fs)\b/, NO_NODE],
  [/\b(localStorage|sessionStorage)\b/, "A script here has no storage: each run starts afresh."],
  [/\bhost\b/, 'Import it first: `import * as host from "host";`'],
];

/** Where the browser's `error` event puts it, which is all that a syntax error has. */
export interface Reported {
  filename: string;
  lineno: number;
}

export function explain(
  thrown: unknown,
  files: Files,
  instances: Instances,
  reported?: Reported,
): ScriptEnding {
  const error = thrown instanceof Error ? thrown : null;
  const ending = error && endingOf(error);
  if (ending?.kind === "exited" || ending?.kind === "out-of-memory") return ending;
  const isTrap = thrown instanceof WebAssembly.RuntimeError;
  const read = (stack = "") => traceOf(stack, files, instances);
  // The innermost frame of the host's own trap is not the program's.
  const trace = read(error?.stack).slice(haltOf(thrown) ? 1 : 0);
  const hasScript = () => trace.some((entry) => "line" in entry);
  if (thrown instanceof ImportError && thrown.at) trace.unshift(thrown.at);
  if (error && !hasScript()) trace.push(...read(instances.callSites.get(error)));
  const file = reported && files.names.get(reported.filename);
  if (file && /\.m?js$/i.test(file) && !hasScript()) {
    trace.push({ file, name: "", line: reported.lineno });
  }
  const text = isTrap
    ? messageOf(thrown)
    : error
      ? `${error.name}: ${messageOf(error)}`
      : show(thrown);
  const named = text.replace(/blob:[\w/-]+/g, (address) => files.names.get(address) ?? "host");
  return {
    kind: "uncaught",
    error: named.slice(0, MAX_ERROR_TEXT),
    isTrap,
    hint: hintFor(thrown, files, instances)?.slice(0, MAX_ERROR_TEXT) ?? null,
    trace: trace.slice(0, MAX_FRAMES),
  };
}

function traceOf(stack: string, files: Files, instances: Instances): TraceEntry[] {
  return stack.split("\n").flatMap((line): TraceEntry[] => {
    if (line.includes("waxpad-helper")) return [];
    const [, address = "", func, offset] = WASM_FRAME.exec(line) ?? [];
    if (func) {
      const named = instances.counting?.fileOfFrame(line) ?? files.names.get(address);
      const file = named?.endsWith(".wasm") ? named : instances.fileOfFrame(!!offset);
      return [{ file, func: Number(func), offset: offset ? Number(offset) : null }];
    }
    const [, name = "", script = "", number] = SCRIPT_FRAME.exec(line) ?? [];
    const file = files.names.get(script);
    const bare = name
      .replace(/^(module code|Object\.|Module\.)|\/?<$/g, "")
      .slice(0, MAX_ERROR_TEXT);
    return file ? [{ file, name: bare, line: Number(number) }] : [];
  });
}

function hintFor(thrown: unknown, files: Files, instances: Instances): string | undefined {
  if (thrown instanceof WebAssembly.CompileError) return files.lastMissing ?? ENGINE_REFUSED;
  if (thrown instanceof TypeError && /status|response/i.test(thrown.message) && files.lastMissing) {
    return files.lastMissing;
  }
  if (thrown instanceof ReferenceError && /not defined|find variable/.test(thrown.message)) {
    return MISSING_NAMES.find(([names]) => names.test(thrown.message))?.[1];
  }
  if (thrown instanceof EvalError) return "A script here cannot make code from a string.";
  if (thrown instanceof WebAssembly.Exception) {
    return "Wasm threw it. Catch it, and read it with `is(tag)` and `getArg(tag, index)`.";
  }
  if (thrown instanceof TypeError && /BigInt/.test(thrown.message)) {
    return "An `i64` is a BigInt in JavaScript: write `5n` or `BigInt(x)`, and `Number(n)` to go back.";
  }
  return thrown instanceof Error ? instances.hints.get(thrown) : undefined;
}
