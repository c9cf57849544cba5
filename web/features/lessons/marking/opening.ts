/** Shows a student's answer beside the table. It is a project of its own, and nobody's draft. */

import { computed } from "@preact/signals";
import { BadProject, projectFrom } from "../../../core/links/stored";
import { openProject } from "../../../core/navigation/address";
import { markPrivate } from "../../../core/page/lesson";
import { showNotice } from "../../../core/page/notices";
import type { Project } from "../../../core/project/project";
import { project } from "../../../core/project/state";
import { chosenCall, openStepper } from "../../../core/run/stepping";
import { lesson } from "../course";
import { type Check, callsOf, type Outcome } from "../expectations";
import { pageOf, settingsOf } from "../session";
import { showCheck } from "../show-check";
import type { Answer } from "./submission";
import { type Cell, checksOf, rows } from "./table";

const answers = new WeakMap<Project, Answer>();

/** The cell whose answer is in the editor, and its row. */
export const opened = computed(() => {
  const answer = answers.get(project.value);
  const row = rows.value.find(({ cells }) => cells.some((cell) => cell.answer === answer));
  const cell = row?.cells.find((each) => each.answer === answer);
  return row && cell && { row, cell };
});

export async function openCell({ answer, column, result }: Cell): Promise<void> {
  const page = pageOf(lesson.peek() ?? column.lesson, "marking");
  const settings = { ...settingsOf(page, column.exercise.start), dir: answer.language };
  try {
    const shown = projectFrom(answer.code, settings);
    answers.set(shown, answer);
    openProject(shown);
    markPrivate();
  } catch (error) {
    if (!(error instanceof BadProject)) throw error;
    return showNotice("marking", {
      tone: "error",
      text: `This answer cannot be opened. ${error.message}`,
    });
  }
  const checked = result.peek();
  const outcomes = typeof checked === "object" ? checked.outcomes : [];
  const checks = checksOf(column);
  const at = outcomes.findIndex(
    (outcome, index) => outcome.fault && callsOf(checks[index], outcome).length > 0,
  );
  if (at >= 0) await stepThrough(checks[at], outcomes[at]);
}

export async function stepThrough(check: Check, outcome?: Outcome): Promise<void> {
  const shown = project.peek();
  await showCheck(check, outcome);
  if (project.peek() !== shown) return;
  chosenCall.value = callsOf(check, outcome).length > 1 ? "last" : null;
  openStepper(0);
}
