/** Keeps the worker's copies of the modules in step with the page's, by sending it the edits. */

import type { ChangeSet, Transaction } from "@codemirror/state";
import type { Method, Params, Response } from "../../workers/protocols/compiler";
import type { Compiled } from "../../workers/protocols/requests.generated";
import { shownDocument } from "../project/state";
import { fileJobs, forgetSentFiles } from "./beside";
import type { Job } from "./connection";
import { type Input, type Sources, setReport } from "./state";

/** By id, what the worker last got of each document, and the changes since. */
const sent = new Map<string, { input: Input; changes: ChangeSet | null; failure?: string }>();
/** The ids of the documents that the worker has been sent, and not been told to close. */
const open = new Set<string>();
let sentSources: Sources | null = null;

export function recordChanges({ changes }: Transaction): void {
  const copy = sent.get(shownDocument.peek().id);
  if (copy) copy.changes = copy.changes?.compose(changes) ?? changes;
}

/** Has the whole texts sent again. */
export function forgetSentText(): void {
  sent.clear();
  forgetSentFiles();
  sentSources = null;
}

export function workerHas(sources: Sources): boolean {
  return sentSources === sources;
}

/** Closes the documents that have left the project, and brings the others up to date. */
export function updateJobs(sources: Sources): Job[] {
  const jobs = fileJobs(sources.find(({ files }) => files)?.files ?? []);
  for (const id of open) {
    if (sources.some(({ document }) => document.id === id)) continue;
    open.delete(id);
    sent.delete(id);
    jobs.push({ request: { method: "document.close", document: id, params: {} }, done() {} });
  }
  sentSources = sources;
  if (sources.length === 1 && sources[0].module === false)
    return [...jobs, updateJob(sources[0], true)];
  // A module's problems depend on those that it imports from, so all are asked for afterwards.
  return [
    ...jobs,
    ...sources.filter(hasChanged).map((input) => updateJob(input, false)),
    ...sources.flatMap(({ document, module }) =>
      module === false
        ? []
        : {
            request: { method: "wast.show" as const, document: document.id, params: { module } },
            done() {},
          },
    ),
    ...sources.map((input) => job(input, "document.report", {}, true)),
  ];
}

function hasChanged(input: Input): boolean {
  const copy = sent.get(input.document.id);
  const keys = Object.keys(input) as (keyof Input)[];
  return !copy || copy.changes !== null || keys.some((key) => input[key] !== copy.input[key]);
}

function updateJob(input: Input, isReported: boolean): Job {
  const { document, name, text, defines, isLinked } = input;
  const copy = sent.get(document.id);
  const edits: [number, number, string][] = [];
  copy?.changes?.iterChanges((from, to, _fromAfter, _toAfter, inserted) => {
    edits.push([from, to, inserted.toString()]);
  });
  const content = copy ? { edits, length: text.length } : { text: text.toString() };
  const language = input.language.id;
  const params: Params<"document.update"> = {
    ...content,
    name,
    language,
    defines,
    is_linked: isLinked,
  };
  open.add(document.id);
  sent.set(document.id, { input, changes: null });
  return job(input, "document.update", params, isReported);
}

function job(input: Input, method: Method, params: object, isReported: boolean): Job {
  const { id } = input.document;
  return {
    request: { method, document: id, params },
    done(response) {
      const copy = sent.get(id);
      const { value, failure = copy?.failure } = response as Response<Compiled>;
      if (copy && method === "document.update") copy.failure = failure;
      const report = failure === undefined ? value : failedCompile(failure);
      if (!report)
        forgetSentText(); // The edits did not fit the worker's copy.
      else if (isReported) setReport({ ...report, input });
    },
  };
}

function failedCompile(reason: string): Compiled {
  return {
    problems: [
      {
        severity: "error",
        code: "internal-error",
        message: `The compiler failed on this text: ${reason}`,
        hint: "The fault is not in your program. Your text is safe.",
        from: 0,
        to: 0,
        line: 1,
        column: 1,
        notes: [],
        fixes: [],
      },
    ],
    counts: { error: 1, warning: 0, suggestion: 0 },
    variables: [],
    inactive: [],
    size: null,
    neighbours: [],
  };
}
