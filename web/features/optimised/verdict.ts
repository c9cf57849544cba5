/** Whether two runs came to the same, judged by their values and not by how those are shown. */

import { runBinaryen } from "../../core/optimiser/client";
import type { Plan } from "../../workers/protocols/requests.generated";
import type { ComparedValue, Ending } from "../../workers/protocols/runner";
import type { Comparison } from "./controller";

export type Verdict = "same" | "different" | "cannot tell" | "not compared";

export interface Ended {
  ending: Ending;
  plan: Plan;
}

export async function compareEndings(
  before: Ended,
  after: Ended,
  comparison: Comparison,
  stopped: AbortSignal,
): Promise<Verdict> {
  const [was, is] = [before.ending, after.ending];
  if (!didRun(was) || !didRun(is)) return "not compared";
  if (gist(was) !== gist(is)) return "different";
  const [olds, news] = [valuesOf(was), valuesOf(is)];
  const contents = (values: ComparedValue[]) =>
    JSON.stringify(values.map(({ fingerprint, text }) => fingerprint?.digest ?? text));
  if (contents(olds) !== contents(news)) return "different";
  const verdicts = [
    compareTags(before, after),
    await compareFunctions(functionsOf(olds), functionsOf(news), comparison, stopped),
    [...olds, ...news].some((value) => value.fingerprint?.isWhole === false) && "cannot tell",
  ];
  if (verdicts.includes("different")) return "different";
  return verdicts.includes("cannot tell") ? "cannot tell" : "same";
}

export function didRun({ kind }: Ending): boolean {
  return kind !== "failed" && kind !== "refused";
}

/** To Wasm one trap is as another, and Binaryen makes `unreachable` of any that it foresees. */
function gist(ending: Ending): string {
  if (ending.kind === "exited") return `exit ${ending.status}`;
  if (ending.kind !== "trapped") return ending.kind;
  if (ending.payload) return "exception";
  return ending.reason === "call stack exhausted" ? ending.reason : "trap";
}

function valuesOf(ending: Ending): ComparedValue[] {
  if (ending.kind === "returned") return ending.values;
  return (ending.kind === "trapped" && ending.payload) || [];
}

function functionsOf(values: ComparedValue[]): number[] {
  return values.flatMap(({ fingerprint }) => fingerprint?.functions ?? []);
}

/** Binaryen keeps the order of tags but drops some, and then only a name of its own tells one. */
function compareTags(...sides: [Ended, Ended]): Verdict {
  const [was, is] = sides.map(({ ending, plan }) => {
    const tags = plan.helper?.tags ?? [];
    const index = ending.kind === "trapped" ? ending.tag : undefined;
    return { index, name: tags[index ?? -1]?.name, count: tags.length };
  });
  if (was.index === undefined || (was.count === 1 && is.count === 1)) return "same";
  const isNamed = [was, is].every(({ index, name }) => name !== `tag${index}`);
  if (isNamed) return was.name === is.name ? "same" : "different";
  if (was.count !== is.count) return "cannot tell";
  return was.index === is.index ? "same" : "different";
}

/** A function may have become another that does the same. Only Binaryen knows, so it is asked. */
async function compareFunctions(
  olds: number[],
  news: number[],
  { job, origins }: Comparison,
  stopped: AbortSignal,
): Promise<Verdict> {
  const pairs = olds.map((old, at) => [old, origins[news[at]] ?? -1]).filter(([a, b]) => a !== b);
  if (pairs.length === 0) return "same";
  const traced = [...new Set(pairs.flat())];
  const made = traced.includes(-1)
    ? null
    : await runBinaryen({ ...job, traced }, stopped, () => {});
  if (made?.kind !== "optimised" || made.became.length !== traced.length) return "cannot tell";
  const became = new Map(traced.map((index, at) => [index, made.became[at]]));
  return pairs.every(([a, b]) => became.get(a) === became.get(b)) ? "same" : "different";
}
