import { computed, signal } from "@preact/signals";
import type { Compiled, Preview, ScriptPreview } from "../../workers/protocols/requests.generated";
import type { Document } from "../project/document";
import { defines, mainScript, moduleDocument, modules, NO_MODULE } from "../project/state";
import { besideFiles } from "./beside";

export const compilerStatus = signal<"loading" | "ready" | "failed">("loading");
export const downloadedFraction = signal(0);

const revision = signal(0);

/** Asks the compiler again about the same documents, as after it has read the bytes of one. */
export function recompile(): void {
  revision.value = revision.peek() + 1;
}

/** A binary whose bytes are on their way. What the views asked of it now, they would ask again. */
export const awaitedBinary = signal<Document | null>(null);

/** In a test script, the index of the directive whose module the views show. */
export const scriptModule = signal(0);

const isLinked = computed(() => !mainScript.value);

/** All that the compiler's answers depend on, for each module. Each change makes a new list. */
export const sources = computed(() =>
  (modules.value.length > 0 ? modules.value : [NO_MODULE]).map((document) => ({
    document,
    name: document.name.value,
    text: document.text.value,
    language: document.kind.value.language,
    defines: defines.value,
    isLinked: isLinked.value,
    revision: revision.value,
    module: !!document.kind.value.language.isTestScript && scriptModule.value,
    files: document.kind.value.language.isBinary ? besideFiles.value : undefined,
  })),
);
export type Sources = typeof sources.value;
/** One module's source. It is a new object when any module changes, since it may import that one. */
export type Input = Sources[number];

export const lengthOf = (all: Sources) => all.reduce((sum, { text }) => sum + text.length, 0);

const inputOf = (wanted: Document) =>
  sources.value.find(({ document }) => document === wanted) ?? sources.value[0];

/** The module that the views show. */
export const input = computed(() => inputOf(moduleDocument.value));

export type Report = Compiled & { input: Input };

/** The latest on each module. Those of the last project stay until the first of this one comes. */
export const reports = signal(new Map<Document, Report>());

export function setReport(report: Report): void {
  const kept = [...reports.peek()].filter(([document]) => modules.peek().includes(document));
  reports.value = new Map([...kept, [report.input.document, report]]);
}

export const compiled = computed(
  () => reports.value.get(moduleDocument.value) ?? [...reports.value.values()].at(0) ?? null,
);

/** `compiled`, only while it belongs to the current text. */
export const currentlyCompiled = computed(() =>
  compiled.value?.input === input.value ? compiled.value : null,
);

/** The report on each module, once all of them belong to the current texts. */
export const currentReports = computed(() => {
  const all = sources.value.map(({ document }) => reports.value.get(document));
  return all.every((report, at) => report?.input === sources.value[at]) ? (all as Report[]) : null;
});

/** What a link has brought to stand in for the compiler. It is untrusted. */
export interface OpenPreview {
  claimed: Preview | ScriptPreview;
  /** The module that it runs, and the one whose tree it has. */
  program: Document;
  shown: Document;
  given: Record<string, string>;
  sources: Sources;
}

/** Null again once the compiler has checked it, or the text has changed. */
export const preview = signal<OpenPreview | null>(null);

/** How many previews have been taken back. */
export const discardedPreviews = signal(0);

/** Until then the lines of a trace are not asked for, so that the trace does not wait for them. */
export const canPlaceFrames = computed(() => compilerStatus.value === "ready" && !preview.value);

/** Which modules each one imported from when it last had a module, so that an error moves nothing. */
const imported = new WeakMap<Document, string[]>();

/** The module to run. Editing a library goes on showing the result of what uses it. */
const programDocument = computed(() => {
  if (preview.value?.shown === moduleDocument.value) return preview.value.program;
  for (const [document, { size, neighbours }] of reports.value) {
    if (size !== null) imported.set(document, neighbours);
  }
  const chain = new Set([moduleDocument.value]);
  for (const { id } of chain) {
    const user = modules.value.find((each) => !chain.has(each) && imported.get(each)?.includes(id));
    if (user) chain.add(user);
  }
  return [...chain].at(-1) as Document;
});
export const programInput = computed(() => inputOf(programDocument.value));

export interface Work {
  label: string;
  /** Undefined while there is no telling. */
  fraction?: number;
  cancel(): void;
}

/** The long piece of work that is under way. */
export const work = signal<Work | null>(null);
