/**
 * Lets the preview that a link has brought answer for the compiler, until that has checked it.
 * It is untrusted, so it gives no report, and all that it answered can be taken back.
 */

import { batch, effect, untracked } from "@preact/signals";
import { fromBase64 } from "../../workers/common/base64";
import type { Method, Params, Request, Response } from "../../workers/protocols/compiler";
import { isCompilerWanted } from "../page/embed";
import { showNotice } from "../page/notices";
import { hasFiles, mainScript, moduleDocument, modules } from "../project/state";
import type { askAbout } from "./client";
import { showEarlyPanes } from "./early-panes";
import { type Query, watchedQueries } from "./query";
import { isSame } from "./recordings";
import {
  compilerStatus,
  currentReports,
  discardedPreviews,
  type OpenPreview,
  preview,
  programInput,
  type Report,
  sources,
} from "./state";

const DIFFERED =
  "This link's preview differed from what its code compiles to, so it has been replaced. Another version of Waxpad may have made it.";

/** The queries that it has answered. */
const answered = new Set<Query<Method>>();

/** For the project that has just been shown, whose call takes these parameters. */
export function openPreview(
  claimed: OpenPreview["claimed"],
  { call, given }: Params<"run.plan">,
): void {
  const program =
    "modules" in claimed
      ? mainScript.peek() &&
        claimed.modules.length === modules.peek().length &&
        moduleDocument.peek()
      : !mainScript.peek() &&
        claimed.plans.some(([planned]) => planned === call) &&
        modules.peek().find(({ name }) => !hasFiles.peek() || name.peek() === claimed.file);
  if (!program || compilerStatus.peek() === "ready") return;
  if (!isCompilerWanted.peek() && !showEarlyPanes(claimed.rows.length > 0)) return;
  preview.value = {
    claimed,
    program,
    shown: moduleDocument.peek(),
    given: given ?? {},
    sources: sources.peek(),
  };
}

export function playPreview(open: OpenPreview): void {
  for (const query of watchedQueries.peek()) {
    if (query.answerFrom((request) => responseTo(request, open))) answered.add(query);
  }
}

function responseTo({ method, document, params }: Request, open: OpenPreview): Response | null {
  const { claimed } = open;
  const { rows } = claimed;
  if (method === "ide.inlays") return { value: [] };
  if (method === "run.plan") {
    if ("modules" in claimed) return { value: null };
    if (document !== open.program.id) return null;
    const { wasm, plans } = claimed;
    const { call, given } = params as Params<"run.plan">;
    const value = plans.find(([planned]) => planned === call)?.[1];
    return value && isSame(given ?? {}, open.given) ? { value, bytes: fromBase64(wasm) } : null;
  }
  if (method !== "tree.rows" || document !== open.shown.id || rows.length === 0) return null;
  if (Object.keys((params as Params<"tree.rows">).toggled).length > 0) return null;
  const unlinked = { span: null, place: null, parent: null };
  const listed = rows.map(([depth, open, id, cells]) => ({ ...unlinked, depth, open, id, cells }));
  return {
    value: { total: rows.length, first: 0, rows: listed, focused: null, place: null, opened: [] },
  };
}

/** Ends a preview when its text changes, or else once the compiler has checked it. */
export function watchPreview(ask: typeof askAbout): void {
  effect(() => {
    const open = preview.value;
    if (open && open.sources !== sources.value) untracked(discard);
  });
  effect(() => {
    const open = compilerStatus.value === "ready" && preview.value;
    if (open) untracked(() => check(open, ask));
  });
}

async function check(open: OpenPreview, ask: typeof askAbout): Promise<void> {
  const { program, shown, given, claimed } = open;
  // A plan that proves true stays, and so the run goes on.
  const isOfScript = "modules" in claimed;
  for (const query of answered) if (isOfScript || query.method !== "run.plan") query.askAgain();
  const { value: isTrue, failure } = await (isOfScript
    ? ask(shown, "preview.is_true_of_script", {
        served: modules.peek().map(({ id }) => id),
        claimed,
      })
    : ask(program, "preview.is_true", { shown: shown.id, given, claimed }));
  if (preview.peek() !== open) return;
  batch(() => {
    // The reports now decide which module is run, and the preview may have named another.
    const previewed = programInput.peek();
    preview.value = null;
    if (isTrue && previewed === programInput.peek()) return answered.clear();
    discard();
    if (failure || currentReports.peek()?.some(isCompilerFault)) return;
    showNotice("preview", { tone: "info", text: DIFFERED, about: "text" });
  });
}

const isCompilerFault = ({ problems }: Report) => problems[0]?.code === "internal-error";

function discard(): void {
  batch(() => {
    preview.value = null;
    discardedPreviews.value++;
    for (const query of answered) query.forget();
    answered.clear();
  });
}
