/** Lets a recording of the open project answer for the compiler, while no worker has started. */

import { batch, signal } from "@preact/signals";
import type { Request, Response } from "../../workers/protocols/compiler";
import type { Recording } from "../../workers/protocols/requests.generated";
import { isCompilerWanted } from "../page/embed";
import { earlyPanes, showEarlyPanes } from "./early-panes";
import { watchedQueries } from "./query";
import { findRecording, needsNoCompiler, recordedResponse } from "./recordings";
import { currentReports, type Sources, setReport, sources } from "./state";

let playback: { sources: Sources; recording?: Recording | null } | null = null;
export const lacksRecording = signal(false);

/** Answers what queries it can, and says whether there is a recording. A search ends in `retry`. */
export function playRecording(retry: () => void): boolean {
  const wanted = sources.peek();
  if (playback?.sources !== wanted) {
    const search: typeof playback = { sources: wanted };
    playback = search;
    findRecording(wanted).then((recording) => {
      search.recording = recording;
      if (!recording) lacksRecording.value = true;
      if (playback === search && !isCompilerWanted.peek()) {
        if (recording && needsNoCompiler(recording)) showEarlyPanes(true);
        else earlyPanes.value = null;
      }
      retry();
    });
  }
  const { recording } = playback;
  if (!recording) return false;
  if (!currentReports.peek()) batch(() => setReports(recording, wanted));
  for (const query of watchedQueries.peek()) query.answerFrom(playedResponse);
  return true;
}

function setReports({ modules }: Recording, inputs: Sources): void {
  for (const [at, { compiled }] of modules.entries()) {
    if (!compiled) continue;
    const neighbours = compiled.neighbours.map((index) => inputs[Number(index)].document.id);
    setReport({ ...compiled, neighbours, input: inputs[at] });
  }
}

/** The recording of the document with this id, as it is now. */
export function playedModule(id: string | undefined) {
  if (playback?.sources !== sources.peek()) return;
  return playback.recording?.modules[sources.peek().findIndex((each) => each.document.id === id)];
}

export function playedResponse(request: Request): Response | null {
  return recordedResponse(playedModule(request.document)?.answers ?? [], request);
}
