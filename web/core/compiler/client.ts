/** Decides what the compiler worker does next, and replaces it when it dies. */

import { workers } from "waxpad:workers";
import { effect } from "@preact/signals";
import { browserFault, downloadAfresh } from "../../workers/common/start-failures";
import type { Exact, Method, Params, Reply, Response } from "../../workers/protocols/compiler";
import { isCompilerWanted, whenCompilerWanted } from "../page/embed";
import { isLessonOpen } from "../page/lesson";
import { dismissNotice, showNotice } from "../page/notices";
import type { Document } from "../project/document";
import { changeListeners, keystrokeListeners } from "../project/editor";
import { project } from "../project/state";
import { Connection, type Events, type Job } from "./connection";
import { forgetSentText, recordChanges, updateJobs, workerHas } from "./document";
import { earlyPanes } from "./early-panes";
import { givesWay } from "./early-worker";
import { lacksRecording, playedResponse, playRecording } from "./playback";
import { playPreview, watchPreview } from "./preview";
import { watchedQueries } from "./query";
import {
  awaitedBinary,
  compilerStatus,
  downloadedFraction,
  input,
  lengthOf,
  preview,
  programInput,
  recompile,
  reports,
  type Sources,
  sources,
} from "./state";

const BASE_PATIENCE_MS = 15_000;
const PATIENCE_MS_PER_CHARACTER = 0.25;
/** About what a new worker takes to start. */
const RESTART_MS = 2500;
const LONG_TEXT = 50_000;
/** The longest that the compiler's start gives way to a first result. */
const FIRST_RESULT_MS = 1000;

let connection: Connection | null = null;
/** Each loses the documents that are not the open project's. */
export let restartCount = 0;
let waitingJobs: Job[] = [];
let batchSources: Sources | null = null;
/** A text that kills the worker twice is not sent a third time. */
let deaths: { sources: Sources | null; count: number; reason: string } | null = null;

/** The worker may wait a moment for `hasResult`, which a recording or a preview gives. */
export function startCompiler(hasResult: () => boolean): void {
  changeListeners.push(recordChanges);
  keystrokeListeners.push(sendBatch);
  whenCompilerWanted(() => (givesWay ? connectAfter(hasResult) : connect()));
  watchPreview(askAbout);
  effect(() => {
    preview.value;
    awaitedBinary.value;
    isCompilerWanted.value;
    sources.value;
    for (const query of watchedQueries.value) query.question.value;
    queueMicrotask(sendBatch);
  });
  sources.subscribe(abandonLongCompile);
}

/** Makes one request, about the document as it is when the worker is next free. */
export function askAbout<M extends Method, P extends Params<M>>(
  { id: document }: Pick<Document, "id">,
  method: M,
  params: Exact<M, P>,
  bytes?: Uint8Array,
): Promise<Response<Reply<M>>> {
  return new Promise((resolve) => {
    const request = { method, document, params, bytes };
    waitingJobs.push({ request, done: resolve as Job["done"], once: true });
    queueMicrotask(sendBatch);
  });
}

type Ask = <M extends Method, P extends Params<M>>(
  method: M,
  params: Exact<M, P>,
  bytes?: Uint8Array,
) => Promise<Response<Reply<M>>>;

/** About the module that the views show. */
export const ask: Ask = (...request) => askAbout(input.peek().document, ...request);
/** About the module that is run. */
export const askProgram: Ask = (...request) => askAbout(programInput.peek().document, ...request);

function connectAfter(hasResult: () => boolean): void {
  const firstResult = new Promise<void>((done) => {
    setTimeout(done, FIRST_RESULT_MS);
    effect(() => {
      if (hasResult() || lacksRecording.value) done();
    });
  });
  firstResult.then(() => connect());
}

function connect(isRetry = false): void {
  const fault = browserFault();
  if (fault) {
    showFailure(fault);
    return;
  }
  showLoading();
  const events: Events = {
    progress(fraction) {
      downloadedFraction.value = fraction;
      dismissNotice("compiler");
    },
    stalled() {
      showNotice("compiler", {
        about: "page",
        tone: "warning",
        text: "The compiler has stopped making progress as it loads. Your text is safe.",
        action: { label: "Retry", run: retryStart },
      });
    },
    idle() {
      if (compilerStatus.peek() === "loading") dismissNotice("compiler");
      compilerStatus.value = "ready";
      sendBatch();
    },
    missing(file) {
      showNotice("compiler", {
        about: "page",
        tone: "error",
        text: `A part of the compiler, ${file}, could not be downloaded. Your text is safe.`,
        action: { label: "Retry", run: askAllAgain },
      });
    },
    dead: replaceWorker,
  };
  connection = new Connection(events, isRetry);
}

function showLoading(): void {
  compilerStatus.value = "loading";
  downloadedFraction.value = 0;
  dismissNotice("compiler");
}

function showFailure(cause: string): void {
  compilerStatus.value = "failed";
  showNotice("compiler", {
    about: "page",
    tone: "error",
    text: `The compiler could not be loaded: ${cause.replace(/\.$/, "")}. Your text is safe.`,
    action: { label: "Retry", run: retryStart },
  });
}

export async function retryStart(): Promise<void> {
  connection?.kill("it stalled");
  showLoading();
  await downloadAfresh([workers.compiler.url]);
  connect(true);
}

function askAllAgain(): void {
  dismissNotice("compiler");
  recompile();
}

function answerWithoutWorker(): void {
  const open = preview.peek();
  // An embed plays only a lesson's recordings, which have each call that it can open with.
  const isLesson = isLessonOpen.peek() && !project.peek().unchosen;
  const isPlaying = isCompilerWanted.peek() || isLesson || earlyPanes.peek();
  if (open) playPreview(open);
  else if (!isPlaying || !playRecording(sendBatch)) return;
  waitingJobs = waitingJobs.filter(({ request, done }) => {
    const response = playedResponse(request);
    if (response) done(response);
    return !response;
  });
  // In an embed, the visitor has asked for more than there is.
  const isLacking = watchedQueries.peek().some((query) => query.isPending.peek());
  if (earlyPanes.peek() && (isLacking || waitingJobs.length > 0)) isCompilerWanted.value = true;
}

/** Nothing is queued while the worker is busy: a batch is made of what is wanted by then. */
function sendBatch(): void {
  if (!connection?.started && !batchSources) answerWithoutWorker();
  if (!connection?.isIdle) return;
  // The first worker need not repeat what was played back, which would run the program again.
  const isFirstBatch = !batchSources;
  batchSources = sources.peek();
  const jobs: Job[] = [];
  if (!workerHas(batchSources)) {
    jobs.push(...updateJobs(batchSources));
    if (!isFirstBatch) for (const query of watchedQueries.peek()) query.askAgain();
  }
  const isDoomed = deaths?.sources === batchSources && deaths.count > 1;
  // Which of several modules is the program is known only once each has been compiled.
  const isNew = batchSources.some(({ document }) => !reports.peek().has(document));
  if (isDoomed || batchSources.length === 1 || !isNew || jobs.length === 0) {
    const asked = watchedQueries
      .peek()
      .filter((query) => query.question.peek().input.document !== awaitedBinary.peek())
      .flatMap((query) => query.nextJob() ?? []);
    // Someone who opens a binary wants to see it more than to run it.
    const isLast = ({ request }: Job) => Number(request.method === "run.plan");
    if (input.peek().language.isBinary) asked.sort((a, b) => isLast(a) - isLast(b));
    jobs.push(...asked, ...waitingJobs);
    waitingJobs = [];
  }
  if (isDoomed) {
    forgetSentText();
    for (const job of jobs) job.done({ value: null, failure: deaths?.reason });
  } else if (jobs.length > 0) {
    // A binary has no text, so bytes count too.
    const sent = Math.max(0, ...jobs.map((job) => job.request.bytes?.length ?? 0));
    const binaries = [...reports.peek().values()].reduce((sum, { size }) => sum + (size ?? 0), 0);
    const size = lengthOf(batchSources) + binaries + sent;
    connection.send(jobs, BASE_PATIENCE_MS + size * PATIENCE_MS_PER_CHARACTER);
  }
}

/** Someone who has pasted a huge text and thrown it away need not wait for it to be compiled. */
function abandonLongCompile(): void {
  const compiling = batchSources;
  const isUnwanted = () =>
    compiling !== null &&
    compiling === batchSources &&
    lengthOf(compiling) > LONG_TEXT + 2 * lengthOf(sources.peek()) &&
    connection?.started &&
    !connection.isIdle;
  if (!isUnwanted()) return;
  setTimeout(() => isUnwanted() && connection?.kill("its text was replaced"), RESTART_MS);
}

function replaceWorker(reason: string, unfinished: Job[]): void {
  const hadStarted = connection?.started;
  connection = null;
  restartCount++;
  forgetSentText();
  for (const job of unfinished) if (job.once) job.done({ value: null, failure: reason });
  const [culprit] = unfinished;
  const about = culprit?.once && culprit.request.document;
  if (hadStarted && about && !batchSources?.some(({ document }) => document.id === about)) {
    connect(); // The open project is not to blame.
  } else if (hadStarted) {
    const earlier = deaths?.sources === batchSources ? deaths.count : 0;
    deaths = { sources: batchSources, count: earlier + 1, reason };
    connect();
  } else {
    showFailure(reason);
  }
}
