import type { Ending, EngineFrame, RunRequest, Signature } from "../protocol";
import { importsFor, MissingImport } from "./imports";
import type { Output } from "./output";
import { showValue } from "./values";

const MAX_FRAMES = 200;
Object.assign(Error, { stackTraceLimit: MAX_FRAMES });

export function execute({ wasm, entry, args }: RunRequest, output: Output): Ending {
  let module: WebAssembly.Module;
  try {
    module = new WebAssembly.Module(wasm);
  } catch (error) {
    return { kind: "refused", reason: messageOf(error) };
  }
  try {
    const { exports } = new WebAssembly.Instance(module, importsFor(module, output));
    if (!entry) return { kind: "returned", values: [], ms: 0 };
    const exported = exports[entry.name] as (...args: unknown[]) => unknown;
    const start = performance.now();
    const result = exported(...args);
    const ms = performance.now() - start;
    return { kind: "returned", values: showResults(entry, result), ms };
  } catch (error) {
    return endingOf(error);
  }
}

function showResults({ results }: Signature, result: unknown) {
  const values = results.length > 1 ? (result as unknown[]) : [result];
  return results.map((slot, index) => ({ text: showValue(slot, values[index]), type: slot.type }));
}

function endingOf(error: unknown): Ending {
  if (!(error instanceof Error)) {
    return { kind: "trapped", reason: "uncaught exception", frames: [] };
  }
  if (error instanceof WebAssembly.RuntimeError) {
    return { kind: "trapped", reason: messageOf(error), frames: framesOf(error) };
  }
  if (/call stack|too much recursion/i.test(error.message)) {
    return { kind: "trapped", reason: "call stack exhausted", frames: framesOf(error) };
  }
  if (error instanceof MissingImport) return { kind: "failed", reason: error.message };
  return { kind: "failed", reason: `The browser's engine says: ${messageOf(error)}` };
}

function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.replace(/^WebAssembly\.\w+\(\): /, "");
}

function framesOf(error: Error): EngineFrame[] {
  const places = (error.stack ?? "").matchAll(/wasm-function\[(\d+)\]:(0x[\da-f]+)\)?$/gm);
  return Array.from(places, ([, func, offset]) => [Number(func), Number(offset)]);
}
