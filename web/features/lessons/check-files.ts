/** Takes a lesson's checks on some files: a student's answer, a solution, or those in the editor. */

import { Caller } from "../../core/run/check";
import { checkScript } from "../../core/run/script-check";
import { type CheckedFile, type FileError, type Settings, Subject } from "../../core/run/subject";
import {
  type Check,
  describeObserved,
  type InstructionStep,
  isMet,
  memoryFault,
  type Outcome,
  type Step,
} from "./expectations";

export { filesOf } from "../../core/run/subject";

export interface Checked {
  /** Those of the compiler. With any, no check is taken. */
  errors: FileError[];
  outcomes: Outcome[];
  /** The names in `uses` and `avoids` that are no instruction's. */
  unknownInstructions: string[];
}

interface Options extends Settings {
  signal?: AbortSignal;
  /** Gets the outcomes so far. If it returns true, the other checks are left out. */
  onOutcome?(outcomes: Outcome[]): unknown;
}

/** Null if it was aborted. */
export async function checkFiles(
  files: CheckedFile[],
  checks: Check[],
  options: Options = {},
  triesLeft = 2,
): Promise<Checked | null> {
  const { signal = new AbortController().signal, onOutcome, ...settings } = options;
  if (signal.aborted) return null;
  const steps = checks.flatMap((check) => check.steps);
  const patterns = steps.flatMap((step) => ("instructions" in step ? step.instructions : []));
  const calls = steps.flatMap((step) => ("call" in step && !step.isScript ? step.call : []));
  const subject = await Subject.compile(files, patterns, settings);
  try {
    const { errors, unknownInstructions } = subject;
    const outcomes: Outcome[] = [];
    if (errors.length === 0) subject.prepare(calls);
    for (const check of errors.length > 0 ? [] : checks) {
      if (signal.aborted) break;
      const outcome = await take(check, subject, signal);
      if (outcome.fault && subject.isLost && triesLeft > 0) {
        return await checkFiles(files, checks, options, triesLeft - 1);
      }
      outcomes.push(outcome);
      if (!signal.aborted && onOutcome?.([...outcomes]) === true) break;
    }
    return signal.aborted ? null : { errors, outcomes, unknownInstructions };
  } finally {
    subject.close();
  }
}

async function take({ steps }: Check, subject: Subject, signal: AbortSignal): Promise<Outcome> {
  const input = steps.find((step) => "input" in step)?.input;
  const caller = new Caller(subject, steps.find((step) => "call" in step)?.call, input, signal);
  try {
    for (const [index, step] of steps.entries()) {
      const failure = await takeStep(step, subject, caller, signal);
      if (failure.fault !== null) return { ...failure, step: index };
    }
    return { fault: null, step: steps.length - 1 };
  } finally {
    caller.close();
  }
}

async function takeStep(
  step: Step,
  subject: Subject,
  caller: Caller,
  signal: AbortSignal,
): Promise<Omit<Outcome, "step">> {
  if ("input" in step) return { fault: null };
  if ("instructions" in step) return { fault: instructionFault(step, subject) };
  if ("call" in step) {
    const { isScript, call, args, budget } = step;
    const seen = await (isScript ? checkScript(subject, signal) : caller.call(call, args, budget));
    const fault = isMet(step, seen) ? null : describeObserved(step, seen);
    return { fault, isTimedOut: seen.outcome === "timed-out" };
  }
  if (step.isWrite) {
    caller.write(step.address, step.bytes);
    return { fault: null };
  }
  const found = await caller.read(step.address, step.bytes.length);
  return { fault: typeof found === "string" ? found : memoryFault(step, found) };
}

function instructionFault(step: InstructionStep, subject: Subject): string | null {
  const { instructions, isRequired } = step;
  const unknown = instructions.find((name) => subject.unknownInstructions.includes(name));
  if (unknown)
    return `No instruction is called “${unknown}”. Use its name in WAT, such as i32.mul.`;
  const use = instructions.map((name) => subject.uses[name]).find(Boolean);
  if (isRequired) return use ? null : `The code has no ${instructions.join(" or ")}.`;
  return use ? `The code has ${use.name}${use.line ? ` on line ${use.line}` : ""}.` : null;
}
