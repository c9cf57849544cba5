/** What a check asks for, and whether a program did it. */

import { counted } from "../../ui/format";
import { type CellType, valuesOf } from "./memory-cells";

/** A call, and what must come of it. */
export interface Expectation {
  call: string;
  /** The project's script is run, and no export is called. */
  isScript?: boolean;
  args: string[];
  /** The results, separated by commas. */
  results?: string;
  /** How far each number among them may be off. */
  within?: number;
  output?: string;
  traps?: boolean;
  /** The tag of the exception that must leave the call. */
  throws?: string;
  /** The most instructions that the call may take. */
  budget?: number;
}

export interface MemoryStep {
  isWrite: boolean;
  address: number;
  type: CellType;
  bytes: number[];
  /** As the teacher wrote them. */
  values: string;
  within?: number;
}

export interface InstructionStep {
  /** Names, in which `*` stands for anything. */
  instructions: string[];
  /** Whether one of them must be there, or none may. */
  isRequired: boolean;
}

export type Step = Expectation | MemoryStep | InstructionStep | { input: string };

/** Steps that are taken in order on one instance. It passes or fails as a whole. */
export interface Check {
  line: number;
  /** The line of its block. */
  block: number;
  isPrivate: boolean;
  steps: Step[];
}

export interface Outcome {
  /** What went wrong, or null if nothing did. */
  fault: string | null;
  /** The index of the step that failed, or of the last. */
  step: number;
  isTimedOut?: boolean;
}

/** What came of a call. */
export interface Observed {
  outcome: "returned" | "trapped" | "timed-out" | "failed" | "over-budget";
  values: string[];
  output: string;
  reason: string;
  /** How many the call took, if they were counted. One that was ended over its budget took more. */
  instructions?: number;
}

const THROWN = /uncaught exception:? [`$]*([^\s`(]+)/i;
const TOKEN = /"(?:[^"\\]|\\.)*"|[-+]?[\w.]+(?:(?<=\de)[-+]\d+)?|\S/g;

/** Its calls, as far as the one that failed. */
export function callsOf({ steps }: Check, outcome?: Outcome): Expectation[] {
  return steps.slice(0, outcome && outcome.step + 1).filter((step) => "call" in step);
}

export function isMet(expected: Expectation, observed: Observed): boolean {
  const { budget } = expected;
  const isAffordable = budget === undefined || (observed.instructions ?? Infinity) <= budget;
  return isAffordable && endsAsExpected(expected, observed);
}

function endsAsExpected(expected: Expectation, observed: Observed): boolean {
  const { results, within, output, traps, throws } = expected;
  if (observed.outcome !== (traps || throws ? "trapped" : "returned")) return false;
  if (throws && THROWN.exec(observed.reason)?.[1] !== throws) return false;
  if (output !== undefined && output !== observed.output) return false;
  return results === undefined || areSame(results, observed.values.join(", "), within);
}

function areSame(wanted: string, found: string, within?: number): boolean {
  const [ours, theirs] = [spelling(wanted), spelling(found)];
  // In binary, 1.1 - 1 is a little more than 0.1.
  const isClose = (a: number, b: number) =>
    within !== undefined && Math.abs(a - b) <= within * (1 + 1e-9);
  return (
    ours.length === theirs.length &&
    ours.every((token, at) => token === theirs[at] || isClose(Number(token), Number(theirs[at])))
  );
}

/** One spelling for a list of values, so that `2.0` is `2` and `0x10` is `16`. */
function spelling(values: string): string[] {
  return (values.match(TOKEN) ?? []).map((token) => {
    if (/^(?:true|false)$/.test(token)) return token === "true" ? "1" : "0";
    if (/^[-+]?(?:nan|inf|infinity)$/i.test(token)) return token.toLowerCase().replace("inity", "");
    const [, sign, digits] = /^([-+]?)(\d.*)$/.exec(token.replaceAll("_", "")) ?? [];
    if (!digits || Number.isNaN(Number(digits))) return token;
    const isInteger = /^(?:\d+|0x[\da-f]+)$/i.test(digits);
    return `${sign === "-" ? sign : ""}${isInteger ? BigInt(digits) : Number(digits)}`;
  });
}

export function describeCall({ call, args, isScript }: Expectation): string {
  return isScript ? call : `${call}(${args.join(", ")})`;
}

const tolerance = (within?: number) => (within === undefined ? "" : ` within ${within}`);

export function describeExpected(expected: Expectation): string {
  const { results, within, output, traps, throws, budget } = expected;
  const cost = budget && `in at most ${counted(budget, "instruction")}`;
  const printed = output !== undefined && `prints ${JSON.stringify(output)}`;
  const returned = results && `→ ${results}${tolerance(within)}`;
  const ending = [returned, traps && "traps", throws && `throws ${throws}`, printed];
  return [ending.filter(Boolean).join(" "), cost].filter(Boolean).join(", ");
}

/** What the step does, and what must come of it. */
export function describeStep(step: Step): [action: string, wanted: string] {
  if ("call" in step) return [describeCall(step), describeExpected(step)];
  if ("input" in step) return [`input ${JSON.stringify(step.input)}`, ""];
  if ("instructions" in step) {
    const { isRequired, instructions } = step;
    return [isRequired ? "uses" : "avoids", instructions.join(isRequired ? " or " : ", ")];
  }
  const { address, values, within, isWrite } = step;
  const place = `memory[${address}]`;
  return isWrite ? [`${place} = ${values}`, ""] : [place, `→ ${values}${tolerance(within)}`];
}

export function describeCheck({ steps }: Check): string {
  return steps.map((step) => describeStep(step).join(" ").trim()).join("; ");
}

const MAX_SHOWN = 300;
const cut = (text: string) => (text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text);

/** Null if the memory holds what the step looks for. */
export function memoryFault({ type, bytes, within }: MemoryStep, found: number[]): string | null {
  const [wanted, held] = [bytes, found].map((each) => valuesOf(type, each).join(", "));
  const isRight = type === "text" ? `${bytes}` === `${found}` : areSame(wanted, held, within);
  return isRight ? null : `It holds ${cut(held)}.`;
}

export function describeObserved(expected: Expectation, observed: Observed): string {
  const { outcome, values, output, reason, instructions } = observed;
  const isUnfinished = outcome === "over-budget";
  if (expected.budget && instructions && (isUnfinished || endsAsExpected(expected, observed))) {
    const cost = `${isUnfinished ? "over " : ""}${counted(instructions, "instruction")}`;
    return `It took ${cost}, and the budget is ${expected.budget.toLocaleString("en")}.`;
  }
  if (outcome === "timed-out") return "It was stopped after 2 seconds. Does a loop never end?";
  if (outcome === "failed") return reason;
  const printed = `printed ${output ? JSON.stringify(cut(output)) : "nothing"}`;
  if (outcome === "trapped") return `It hit a trap: ${reason}`;
  const returned = `returned ${cut(values.join(", ")) || "nothing"}`;
  if (expected.output === undefined) return `It ${returned}.`;
  return expected.results === undefined ? `It ${printed}.` : `It ${returned} and ${printed}.`;
}
