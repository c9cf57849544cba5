/** The checks of an `expect` block. */

import type { Tokens } from "marked";
import { MAIN_SCRIPT } from "../../workers/protocols/script";
import type { Block } from "./blocks";
import { PRIVATE_LINE, parsePlainCall, parseSteps } from "./check-syntax";
import { type Check, callsOf, describeCheck, describeExpected, type Step } from "./expectations";
import type { Problems } from "./problems";

export const HOW_TO_NAME =
  "For several files, begin the lesson file with “waxpad-lesson: 2” between two lines of “---”, and put each one's name, in backticks, on a line above its block.";

/** Two values with no comma between them, or words after one. */
const RUN_ON = /^(?![if]\d+x\d+ |fn |a )[^"{[(]*[^\s,"{[(]\s+[^\s,]/;

export function readChecks(block: Block, hasScript: boolean, problems: Problems): Check[] {
  const checks: Check[] = [];
  const unread = new Set<Check | undefined>();
  const rows = (block.token as Tokens.Code).text.split("\n");
  /** In format 1, anything may follow “->”. Gives whether the check stays. */
  const report = (check: Check, line: number, fault: string) => {
    const { hasFiles, isPublic } = block.rules;
    const mayStay = !hasFiles && line === check.line && (isPublic || fault !== PRIVATE_LINE);
    const plain = mayStay && parsePlainCall(rows[line - block.line - 1]);
    problems[plain ? "warn" : "error"](line, fault);
    if (plain) check.steps = [plain];
    return Boolean(plain);
  };
  for (const [index, text] of rows.entries()) {
    const line = block.line + 1 + index;
    const steps = parseSteps(text);
    if (steps.length === 0) {
      if (/^\W+private\W*$/i.test(text) && !block.isPrivate) {
        problems.warn(line, "a comment hides nothing. Begin a block with “expect private”.");
      }
      continue;
    }
    if (!/^\s*then\s/i.test(text) || checks.length === 0) {
      checks.push({ line, block: block.line, isPrivate: Boolean(block.isPrivate), steps: [] });
    }
    if (typeof steps === "string") {
      if (!report(checks.at(-1) as Check, line, steps)) unread.add(checks.at(-1));
      continue;
    }
    checks.at(-1)?.steps.push(...steps);
    for (const step of steps) {
      if (!("results" in step) || !RUN_ON.test(step.results ?? "")) continue;
      const advice = "Put commas between values, and “//” before a comment.";
      problems.warn(line, `no call can return “${step.results?.slice(0, 80)}”. ${advice}`);
    }
  }
  return checks.filter((check) => {
    if (unread.has(check)) return false;
    const fault = faultOf(check, hasScript);
    return !fault || report(check, check.line, fault);
  });
}

function isJudged(step: Step): boolean {
  if ("call" in step) return describeExpected(step) !== "";
  return "instructions" in step || ("isWrite" in step && !step.isWrite);
}

function faultOf(check: Check, hasScript: boolean): string | null {
  const { steps } = check;
  const quoted = `“${describeCheck(check).slice(0, 80)}”`;
  if (!hasScript && callsOf(check).some(({ isScript }) => isScript)) {
    return `this program has no ${MAIN_SCRIPT}. ${HOW_TO_NAME}`;
  }
  if (
    hasScript &&
    !steps.every((step) => "instructions" in step || ("call" in step && step.isScript))
  ) {
    return `${quoted} should read like “${MAIN_SCRIPT} prints "text"”, since the script is the program.`;
  }
  if (callsOf(check).some(({ isScript, budget }) => isScript && budget)) {
    return `a budget is for the call of an export, and ${MAIN_SCRIPT} cannot have one.`;
  }
  if (steps.slice(1).some((step) => "input" in step)) {
    return "“input” comes once, at the start of its check.";
  }
  const last = steps.at(-1) as Step;
  if (isJudged(last)) return null;
  if ("call" in last) {
    return `${quoted} should read like “f(1, 2) -> 3”. To go on with the same instance, begin the next line with “then”.`;
  }
  const reading = "isWrite" in last ? " To look at memory, use “->” in place of “=”." : "";
  return `${quoted} checks nothing. Follow it with “;” and a call, or begin the next line with “then”.${reading}`;
}
