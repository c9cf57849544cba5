/** Counts the instructions of a run that is not shown. Load it only when a profile is wanted. */

import { fromBase64 } from "../../workers/common/base64";
import type { Frame, Plan, Profile, Slot } from "../../workers/protocols/requests.generated";
import type { Invocation, MemoryWrite } from "../../workers/protocols/runner";
import type { ScriptEnding } from "../../workers/protocols/script";
import { askAbout } from "../compiler/client";
import { documents, modules as openModules } from "../project/state";
import { parseArguments } from "./arguments";
import { Instance } from "./instance";
import { compilerFailure, ProfileJob, type ProfileOptions } from "./profile-job";
import { Runner } from "./runners";
import { type ScriptFiles, scriptEnded, scriptJobOf } from "./script-check";
import { isGenuineOrCounted } from "./script-messages";
import type { Checked } from "./trial";

export type { ProfileOptions };
export type ScriptToProfile = ScriptFiles;

export interface OneCall {
  /** The export. Undefined means the default one. */
  call: string | undefined;
  /** The arguments, as they are typed. */
  texts: string[];
  writes?: MemoryWrite[];
}

export interface CallToProfile extends OneCall {
  document: { id: string };
  /** An optimised form of the document's module, to run in its place. */
  binary?: Uint8Array;
  given?: Record<string, string>;
  invocation?: Invocation;
  /** Made first on the same instance. They are not counted, and so neither is a start function. */
  earlier?: OneCall[];
}

export interface Profiled extends Omit<Checked, "outcome"> {
  outcome: Checked["outcome"] | "stopped" | "over-budget";
  /** Of a trap. */
  frames: Frame[];
  /** To follow "because". */
  whyInterpreted: string | null;
  /** Null if the call never began. One that was stopped has the counts of its last report. */
  profile: Profile | null;
}

const STACK_EXHAUSTED = "call stack exhausted";
const TOO_DEEP = "its calls nest too deeply for the browser's engine to count them";

/** On a fresh instance. */
export function profileCall(wanted: CallToProfile, options: ProfileOptions = {}) {
  return profiled(options, async (job) => {
    const counted = await makeCalls(job, wanted, "counted");
    if (counted.reason !== STACK_EXHAUSTED || job.whyInterpreted) return counted;
    // The copy's frames are a little larger. Counting must not change how a call ends.
    const plain = await makeCalls(job, wanted, "plain");
    if (!hasEnded(plain) || plain.reason === STACK_EXHAUSTED) return counted;
    return makeCalls(job, wanted, "interpreted");
  });
}

async function makeCalls(
  job: ProfileJob,
  wanted: CallToProfile,
  way: "counted" | "plain" | "interpreted",
): Promise<Checked> {
  const { earlier = [], invocation } = wanted;
  const instance = new Instance(job);
  const results: Slot[] = [];

  async function make({ call, texts, writes }: OneCall, isCounted: boolean): Promise<Checked> {
    const planned = await (way === "plain" ? plainPlan : countedPlan)(job, wanted, call, isCounted);
    const args = argumentsFor(planned.plan, call, texts, results);
    const body = { ...planned, args, invocation, writes };
    const ending = await job.watch((events) => instance.call(body, events), isCounted);
    job.whyInterpreted = instance.whyInterpreted;
    if (ending?.kind === "returned") results.push(...(body.plan.entry?.results ?? []));
    if (isCounted && ending?.kind === "trapped") {
      job.frames = ending.stack ? await job.framesOf(ending.stack) : ending.frames;
    } else if (isCounted) {
      job.frames = [];
    }
    return job.trial.endedCall(ending);
  }

  try {
    if (way === "interpreted") await instance.interpret(TOO_DEEP);
    for (const call of earlier) {
      const checked = await make(call, false);
      if (!hasEnded(checked)) return checked;
    }
    return await make(wanted, way !== "plain");
  } finally {
    instance.close();
  }
}

async function countedPlan(
  job: ProfileJob,
  { document, binary, given = {} }: CallToProfile,
  call: string | undefined,
  hasBudget: boolean,
) {
  const params = { job: job.id, call: call ?? null, given };
  const { plan, modules, counters } = await job.task(document, "profile.call", params, binary);
  for (const [at, library] of plan.libraries.entries()) library.wasm = modules[at];
  const budget = hasBudget ? job.options.budget : undefined;
  const counting = { counters: fromBase64(counters), budget };
  return { plan, wasm: fromBase64(modules[plan.libraries.length]), counting };
}

async function plainPlan(job: ProfileJob, { given }: CallToProfile, call: string | undefined) {
  const { value, bytes, failure } = await askAbout(job, "run.plan", { call: call ?? null, given });
  if (!value || !bytes) throw compilerFailure(failure);
  return { plan: value, wasm: bytes };
}

const hasEnded = ({ outcome }: Checked) => outcome === "returned" || outcome === "trapped";

/** All that a project's main.js makes its modules do. */
export function profileScript(script: ScriptToProfile, options: ProfileOptions = {}) {
  return profiled(options, async (job) => {
    const ids = script.modules.map(({ id }) => id);
    // Both are asked at once, so that they are about the same texts.
    const [served, copies] = await Promise.all([
      scriptJobOf(script),
      job.task(script.modules.at(0) ?? job, "profile.script", { job: job.id, ids }),
    ]);
    const names = Object.keys(served.modules);
    const counting = {
      counters: fromBase64(copies.counters),
      copies: Object.fromEntries(names.map((name, at) => [name, fromBase64(copies.modules[at])])),
      budget: options.budget,
    };
    const runner = new Runner("script-runner", isGenuineOrCounted);
    const request = { kind: "script", body: { ...served, counting } } as const;
    const ending = await job
      .watch((events) => runner.send(request, events) as Promise<ScriptEnding>, true)
      .finally(() => runner.close());
    if (ending?.kind === "uncaught") {
      job.frames = await job.framesOf(
        ending.trace.flatMap((entry) =>
          "func" in entry && entry.file && names.includes(entry.file)
            ? [[entry.func, entry.offset, names.indexOf(entry.file)]]
            : [],
        ),
      );
    }
    return scriptEnded(job.trial, ending);
  });
}

/** The open project's files. */
export function openScript(): ScriptToProfile {
  const compiled = openModules.peek().filter((document) => document.isServedCompiled);
  const others = documents.peek().filter((document) => !document.isServedCompiled);
  return {
    modules: compiled.map(({ id, name }) => ({ id, name: name.peek() })),
    others: others.map((document) => [document.name.peek(), document.bytes()]),
  };
}

async function profiled(
  options: ProfileOptions,
  run: (job: ProfileJob) => Promise<Checked>,
): Promise<Profiled> {
  const job = new ProfileJob(options);
  try {
    const checked = await run(job);
    return job.ended(checked, await job.profile());
  } catch (error) {
    return job.ended(job.trial.ended("failed", (error as Error).message), null);
  } finally {
    job.close();
  }
}

function argumentsFor({ entry }: Plan, call: string | undefined, texts: string[], known: Slot[]) {
  if (call !== undefined && entry?.name !== call) {
    throw new Error(`No function is exported as “${call}”.`);
  }
  const args = parseArguments(entry?.params ?? [], texts, known);
  if (typeof args === "string") throw new Error(args);
  return args;
}
