/** Gathers what a project's script can fetch, and finds the source of what its trace names. */

import type { Text } from "@codemirror/state";
import { fromBase64 } from "../../workers/common/base64";
import type {
  PageSpan,
  Place,
  ScriptModule,
  ScriptPreview,
} from "../../workers/protocols/requests.generated";
import type { ScriptJob, TraceEntry } from "../../workers/protocols/script";
import { askAbout } from "../compiler/client";
import { canPlaceFrames, type Input } from "../compiler/state";
import type { Document } from "../project/document";
import { documents, modules } from "../project/state";

/** One line of a trace, in a script or in a module. */
export interface SourceFrame {
  name: string;
  document?: Document;
  line: number | null;
  span: PageSpan | null;
  place?: Place;
  repeats: number;
}

interface Built {
  input: Input;
  wasm: Uint8Array<ArrayBuffer>;
  facts: ScriptModule;
}

/** An edit of the script, or of one module, asks the compiler nothing about the others. */
const built = new WeakMap<Document, Built>();

/** Throws if the compiler fails, or a module has errors. A preview's modules are never kept. */
export async function scriptJob(inputs: Input[], claimed?: ScriptPreview): Promise<ScriptJob> {
  const job: ScriptJob = { files: {}, modules: {} };
  for (const document of documents.peek()) {
    if (!document.isServedCompiled) job.files[document.name.peek()] = document.bytes();
  }
  const own = inputs.filter(
    ({ document }) => document.isServedCompiled && modules.peek().includes(document),
  );
  const made = own.map((input, at) => {
    if (!claimed) return build(input);
    const [wasm, facts] = claimed.modules[at];
    return { input, wasm: fromBase64(wasm), facts };
  });
  for (const { input, wasm, facts } of await Promise.all(made)) {
    job.files[input.document.servedName] = wasm;
    job.modules[input.document.servedName] = facts;
  }
  return job;
}

async function build(input: Input): Promise<Built> {
  const known = built.get(input.document);
  const keys = ["text", "language", "defines", "revision"] as const;
  if (known && keys.every((key) => known.input[key] === input[key])) return known;
  const {
    value: facts,
    bytes: wasm,
    failure,
  } = await askAbout(input.document, "script.module", {});
  if (!facts || !wasm) throw new Error(failure ?? `${input.name} has errors.`);
  // The answer is about the text as the compiler found it, which may be a later one.
  if (input.text === input.document.text.peek()) built.set(input.document, { input, wasm, facts });
  return { input, wasm, facts };
}

/** Calls of one function in a row become one frame. */
export async function sourceFrames(trace: TraceEntry[]): Promise<SourceFrame[]> {
  const runs: [entry: TraceEntry, repeats: number][] = [];
  for (const entry of trace) {
    const last = runs.at(-1);
    if (last && JSON.stringify(last[0]) === JSON.stringify(entry)) last[1]++;
    else runs.push([entry, 1]);
  }
  return Promise.all(runs.map(async ([entry, repeats]) => ({ ...(await locate(entry)), repeats })));
}

async function locate(entry: TraceEntry): Promise<Omit<SourceFrame, "repeats">> {
  if ("line" in entry) {
    const document = documents.peek().find(({ name }) => name.peek() === entry.file);
    const span = document ? codeOnLine(document.text.peek(), entry.line) : null;
    return { name: entry.name, document, line: entry.line, span };
  }
  const document = modules.peek().find((module) => module.servedName === entry.file);
  const frames: [number, number | null][] = [[entry.func, entry.offset]];
  const asked =
    document && canPlaceFrames.peek() && askAbout(document, "script.frames", { frames });
  const found = asked ? (await asked).value?.[0] : undefined;
  return { name: `function ${entry.func}`, line: null, span: null, ...found, document };
}

/** Engines disagree on columns, and imports are rewritten, so an error marks its whole line. */
function codeOnLine(text: Text, number: number): PageSpan {
  const line = text.line(Math.min(Math.max(number, 1), text.lines));
  const from = line.from + Math.max(line.text.search(/\S/), 0);
  return { from, to: Math.max(line.from + line.text.trimEnd().length, from) };
}
