import assert from "node:assert/strict";
import { test } from "node:test";
import { parseSteps } from "../../web/features/lessons/check-syntax";
import { describeCheck, describeObserved, isMet } from "../../web/features/lessons/expectations";
import { readLessonFile } from "../../web/features/lessons/format";

const read = (line: string) => describeCheck({ steps: parseSteps(line) });
const LINE = 12;

function problemsOf(line: string, version: number) {
  const blocks = `\`\`\`wax program\nfn f() {}\n\`\`\`\n\n\`\`\`expect\n${line}\n\`\`\`\n`;
  return readLessonFile(`---\nwaxpad-lesson: ${version}\n---\n\n# A\n\n${blocks}`).problems;
}

test("a budget is read however its number and its words are spelt", () => {
  for (const budget of [
    "in at most 1000 instructions",
    "in at most 1,000 instructions // or fewer",
    "In At Most 1_000 Instructions;",
    "in 1000 instructions",
    "within 1000 steps",
    "at most 1000 instructions",
  ]) {
    assert.equal(read(`f(3) -> 5 ${budget}`), "f(3) → 5, in at most 1,000 instructions", budget);
    assert.equal(read(`f(3) -> 5, ${budget}`), "f(3) → 5, in at most 1,000 instructions", budget);
  }
});

test("a budget can follow any call, and belongs to that call alone", () => {
  for (const call of ["f()", "f() traps", 'f() prints "a"', "f() → 1.5 within 0.1", "g(); f()"]) {
    const line = `${call} in at most 1 instruction`;
    assert.deepEqual([read(line).replace(", in", " in"), problemsOf(line, 2)], [line, []]);
  }
});

test("the words of a budget are only text in a string, an argument or a name", () => {
  for (const line of [
    'f() prints "done in 12 steps"',
    "f(born in 1990) → 1",
    "f() → {cost: 3, max: 4}",
    "max(1, 2) → 2",
    "f() → f32x4 1 inf 2 inf",
    "f() throws budget",
  ]) {
    assert.equal(read(line), line);
  }
});

for (const version of [1, 2]) {
  test(`in format ${version}, a mistyped budget is named at its line`, () => {
    for (const line of [
      "f(3) -> 5 in at most 1000",
      "f(3) -> 5 in at most 1000 instrctions",
      "f(3) -> 5 within 1000 intructions",
      "f(3) -> 5 in at mots 1000 instructions",
      "f(3) -> 5 in at most instructions",
      "f(3) -> 5 in at most 1.000 instructions",
      "f(3) -> 5 in at most 1 000 instructions",
      "f(3) -> 5 in at most 10,00 instructions",
      "f(3) -> 5 in at most 10k instructions",
      "f(3) -> 5 in at most 0 instructions",
      "f(3) -> 5 in at most -5 instructions",
      "f(3) -> 5 in at most 99999999999999999999 instructions",
      "f(3) -> 5 in under 1000 instructions",
      "f(3) -> 5 1000 instructions",
      "f(3) -> 5 budget: 1000",
      "f(3) -> 5 <= 1000",
      "f(3) in at most 1000 instructions -> 5",
      "f(3) -> 5; at most 1000 instructions",
      "budget 1000",
      "memory[0] -> 1 in at most 1000 instructions",
    ]) {
      const problems = problemsOf(line, version);
      assert.deepEqual(
        problems.map((one) => [one.line, one.message.includes("with the budget last")]),
        [[LINE, true]],
        `${line}: ${JSON.stringify(problems)}`,
      );
    }
  });
}

test("a call may use all of its budget, and a wrong result is told before a high cost", () => {
  const [step] = parseSteps("f() -> 5 in at most 1000 instructions");
  const seen = (value: string, instructions?: number) => ({
    ...{ outcome: "returned", values: [value], output: "", reason: "" },
    instructions,
  });
  const verdicts = [1000, 1001, undefined].map((count) => isMet(step, seen("5", count)));
  assert.deepEqual(verdicts, [true, false, false]);
  assert.equal(
    describeObserved(step, seen("5", 1001)),
    "It took 1,001 instructions, and the budget is 1,000.",
  );
  assert.equal(describeObserved(step, seen("4", 1001)), "It returned 4.");
});
