/** The curves of the plot: the present call and the pinned one, each with one argument varied. */

import { AUTOMATIC_RUN_MS } from "../../core/limits";
import { parseArguments } from "../../core/run/arguments";
import { profileCall } from "../../core/run/profile";
import type { Call } from "../../core/run/state";
import { Subject } from "../../core/run/subject";
import { type Counted, toProfile } from "./controller";
import { isOfOpenFiles, type Pinned } from "./pin";
import { describeCall, describeRecipe } from "./subject";
import { type Sweep, sweep } from "./sweep";

/** A curve ends where one call takes more instructions, so that an exponential is soon drawn. */
export const MOST_INSTRUCTIONS = 100_000_000;
/** The plot goes at least this far, however small the argument is. */
const LEAST_REACH = 10;

export interface Curve extends Sweep {
  name: string;
  isPinned: boolean;
}

interface Varied {
  profile: Counted | Pinned;
  call: Call;
  /** Of the argument. */
  index: number;
}

/** The indices of the call's arguments that are whole numbers. */
export function wholeArguments({ of }: Counted): number[] {
  const params = of.call?.entry?.params ?? [];
  return params.flatMap(({ kind }, at) => (kind === "i32" || kind === "i64" ? at : []));
}

export function variedIn(profile: Counted, wanted: number): number | undefined {
  const all = wholeArguments(profile);
  return all.includes(wanted) ? wanted : all.at(0);
}

/** Fills in `curves` point by point, from 0 to the argument that was typed. */
export async function drawCurves(
  profiles: Counted[],
  wanted: number,
  curves: Curve[],
  signal: AbortSignal,
): Promise<void> {
  const all = profiles.flatMap((profile): Varied | [] => {
    const [{ call }, index] = [profile.of, variedIn(profile, wanted)];
    return call && index !== undefined ? { profile, call, index } : [];
  });
  const values = all.map(typedValue);
  const [least, most] = [Math.min(0, ...values), Math.max(LEAST_REACH, ...values)];
  const drawings = withoutTwin(all).map(async (varied, at) => {
    const { profile, index } = varied;
    const recipe = profile.of.recipe ? ` ${describeRecipe(profile.of.recipe)}` : "";
    const label = { name: describeCall(profile.of, index) + recipe, isPinned: "files" in profile };
    const show = (found: Sweep) => {
      curves[at] = { ...found, ...label };
    };
    show({ points: [], skipped: [] });
    show(await swept(varied, least, most, signal, show));
  });
  await Promise.all(drawings);
}

/** A pinned call that differs only in the varied argument lies on the present call's curve. */
function withoutTwin(all: Varied[]): Varied[] {
  const [first, second] = all;
  const isTwin =
    second &&
    "files" in first.profile &&
    settingsOf(first) === settingsOf(second) &&
    isOfOpenFiles(first.profile);
  return isTwin ? [second] : all;
}

/** All that a curve depends on, but for the project's files. */
function settingsOf({ profile: { of }, call, index }: Varied): string {
  const { invocation, given, writes } = toProfile(call, undefined);
  const called = [call.input.name, describeCall(of, index), of.recipe];
  const fields = [call.input.defines, given, writes, { ...invocation, files: null }];
  return JSON.stringify([called, fields]);
}

function typedValue({ call, index }: Varied): number {
  const parsed = parseArguments(call.entry?.params ?? [], call.texts, []);
  const value = typeof parsed === "string" ? 0 : Number(parsed[index]);
  // Half, so that the width of a range between two of them is exact too.
  const limit = 2 ** 52;
  return Math.min(Math.max(value, -limit), limit);
}

/** The pinned curve is the same after an edit. */
const finished = new WeakMap<Counted, { key: string; found: Sweep }>();

async function swept(
  { profile, call, index }: Varied,
  least: number,
  most: number,
  signal: AbortSignal,
  report: (soFar: Sweep) => void,
): Promise<Sweep> {
  const [key, known] = [`${[index, least, most]}`, finished.get(profile)];
  if (known?.key === key) return known.found;
  const subject = "files" in profile ? await Subject.compile(profile.files, [], profile) : null;
  const document = subject?.exporterOf(call.entry?.name) ?? call.input.document;
  const options = { signal, budget: MOST_INSTRUCTIONS, limitMs: AUTOMATIC_RUN_MS };
  const count = (value: number) => {
    const texts = Object.assign([...call.texts], { [index]: `${value}` });
    return profileCall({ ...toProfile(call, profile.binary), document, texts }, options);
  };
  const found = await sweep(least, most, count, report).finally(() => subject?.close());
  if (!signal.aborted && !subject?.isLost) finished.set(profile, { key, found });
  return found;
}
