/** Sends moves to the compiler worker one at a time, and keeps what came of the latest. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { askProgram } from "../../core/compiler/client";
import { whileWorking } from "../../core/page/work";
import { documentWith, projectSignal } from "../../core/project/state";
import { chosenCall, position, requestedStep } from "../../core/run/stepping";
import type {
  FrameView,
  PageScene,
  PageSpan,
  Provenance,
  RunAction,
  SeekAction,
  StepAction,
  SteppedLine,
  StepReply,
  TraceAction,
  Viewport,
} from "../../workers/protocols/requests.generated";
import { allBreakpoints } from "./breakpoints";
import { isSame, isSameCall, type Subject, subject } from "./calls";

/** `label` is what the view calls the cell. */
export type Trace = TraceAction & { label: string };
export type Action = StepAction | SeekAction | RunAction | Trace;

export const LAST_STEP = Number.MAX_SAFE_INTEGER;
/** A move that takes longer shows its progress, and can be stopped. */
const LONG_MOVE_MS = 300;

interface Shown extends StepReply {
  subject: Subject;
  /** False after an edit, when the editor must be left as it is. */
  isAskedFor: boolean;
}

export const shown = projectSignal<Shown | null>(null);
export const isStale = computed(() => !isSame(shown.value?.subject, subject.value));
/** The scene, only while it belongs to the current text and call. */
export const currentScene = computed(() => (isStale.value ? null : (shown.value?.scene ?? null)));
/** Why these steps do not lead to the trap that the run had in the same call. */
export const missedTrap = computed(() => {
  const [trap, scene] = [subject.value?.trap, currentScene.value];
  if (!trap || !scene || scene.end === null || scene.endsInTrap) return null;
  return trap === "call stack exhausted"
    ? `The trap in Result (${trap}) came from the browser's own stack. The interpreter's is deeper, so these steps do not reach it.`
    : `The trap in Result (${trap}) does not happen in these steps. It came from a limit of that run, or from something that differs between runs, such as the time.`;
});
/** Whether the steps are known to end in a trap, or the run did and they have not got that far. */
export const hasTrapAhead = computed(() => {
  const scene = currentScene.value;
  return !!scene && (scene.endsInTrap || (scene.end === null && !!subject.value?.trap));
});
/** The search for a write that led to the shown step, and its answer. */
export const traced = signal<(Trace & Provenance) | null>(null);
/** How many of the calls before the stepped one a long move has replayed. */
export const callsDone = signal<number | null>(null);
/** The step that a long move has got to. */
export const progress = signal<number | null>(null);
/** The frame whose values are shown, if it is not the innermost. */
export const pickedFrame = signal<FrameView | null>(null);

/** What the user asked to see of the present step. */
let view: Viewport = {};
let queue: { action: Action | "refresh"; isAskedFor: boolean }[] = [];
let interruption: "stop" | "abandon" | null = null;
let isBusy = false;
/** The compiler knows the call that it steps by this number. */
let opened: { subject: Subject; number: number } | null = null;

export function isMoving(): boolean {
  return isBusy;
}

/** A seek replaces whatever is under way; other moves wait their turn. */
export function move(action: Action, isAskedFor = true): void {
  if (action.kind === "seek") abandon();
  const activation = pickedFrame.peek()?.activation;
  view = action.kind === "trace" ? { ...viewOf(action), activation } : {};
  enqueue(action, isAskedFor);
}

/** A byte that is followed stays in sight, though a write may begin far from it. */
function viewOf({ cell }: Trace): Viewport {
  const window = shown.peek()?.scene?.window;
  if (cell.kind !== "memory") return {};
  const offset = window?.memory === cell.owner ? cell.index - window.start : -1;
  const isInSight = window && offset >= 0 && offset < window.bytes.length;
  return { memory: [cell.owner, isInSight ? window.start : cell.index] };
}

export function stopMoving(): void {
  queue = [];
  if (progress.peek() !== null) interruption = "stop";
}

export function look(at: Viewport): void {
  view = { ...view, ...at };
  enqueue("refresh", false);
}

/** Steps another of the run's calls, from its start. */
export function chooseCall(index: number): void {
  batch(() => {
    chosenCall.value = index;
    requestedStep.value = 0;
  });
}

/** Follows the program for as long as the view is shown. Gives the function that ends that. */
export function startStepping(): () => void {
  let latest: Subject | null = null;
  let sought = 0;
  const stop = effect(() => {
    const [now, requested] = [subject.value, requestedStep.value];
    untracked(() => {
      if (!now || (requested === null && isSame(now, latest))) return;
      const isOpening = latest === null || requested !== null;
      const unfinished = isSameCall(now, latest) ? sought : 0;
      const resumed = isSameCall(now, shown.value?.subject) ? position.value : unfinished;
      const step = requested === "end" ? LAST_STEP : (requested ?? resumed);
      [latest, sought] = [now, step];
      position.value = step === LAST_STEP ? 0 : step;
      requestedStep.value = null;
      move({ kind: "seek", step, pastLibrary: step === 0 }, isOpening);
    });
  });
  return () => {
    stop();
    abandon();
  };
}

function abandon(): void {
  queue = [];
  interruption = "abandon";
}

function enqueue(action: Action | "refresh", isAskedFor: boolean): void {
  queue.push({ action, isAskedFor });
  if (!isBusy) whileWorking(drainQueue());
}

async function drainQueue(): Promise<void> {
  isBusy = true;
  for (let next = queue.shift(); next; next = queue.shift()) {
    const about = subject.peek();
    if (!about) continue;
    const { action, isAskedFor } = next;
    const reply = await perform(
      about,
      action === "refresh" ? { kind: "seek", step: position.peek() } : action,
    );
    batch(() => {
      progress.value = callsDone.value = null;
      if (!reply) return;
      const answer = reply.scene?.provenance;
      const hasStayed = action === "refresh" || (answer && answer.answer !== "written");
      const { scene } = reply;
      const picked = scene && (hasStayed ? counterpart(scene) : frameOfInterest(scene, action));
      if (action !== "refresh") {
        traced.value = answer && action.kind === "trace" ? { ...action, ...answer } : null;
      }
      shown.value = { ...reply, subject: about, isAskedFor };
      position.value = reply.scene?.step ?? 0;
      pickedFrame.value = picked ?? null;
    });
  }
  isBusy = false;
}

type Located = Pick<FrameView, "module" | "function" | "ordinal">;

/** Where in the source an instruction of the scene came from. */
export function spanOf(scene: PageScene, at: Located): PageSpan | undefined {
  return scene.spans[keyOf(at)];
}

/** The innermost of these calls that has a place in a text. OCaml's runtime has none. */
export function innermostInText(scene: PageScene, frames: FrameView[]): FrameView | undefined {
  return frames.find((frame) => spanOf(scene, frame) || originalOf(scene, frame));
}

/** The call that stands for the next instruction: its own, or the nearest of its module's in the text. */
export function nextInText(scene: PageScene): FrameView | undefined {
  const [top] = scene.frames;
  return scene.frames.find((frame) => frame.module === top.module && spanOf(scene, frame));
}

/** The same for a binary, by its debug information. */
export function originalOf(scene: PageScene, at: Located): SteppedLine | undefined {
  return scene.original?.lines[keyOf(at)];
}

export function isInLibrary(scene: PageScene, at: Located | null | undefined): boolean {
  return !!at && scene.inLibrary.includes(keyOf(at));
}

const keyOf = (at: Located) => `${at.module}:${at.function}:${at.ordinal}`;

/** Shows the values and the place of one of the scene's calls. */
export function pickFrame(scene: PageScene, frame: FrameView): void {
  pickedFrame.value = frame === scene.frames[0] && scene.firstFrame === 0 ? null : frame;
  const { activation } = frame;
  if (scene.original && !scene.original.variables[activation]) look({ activation });
}

/** A trap or a write deep in a library is shown from the user's own call that led to it. */
function frameOfInterest(scene: PageScene, action: Action): FrameView | null {
  if (scene.status !== "trapped" && action.kind !== "trace") return null;
  const at = scene.frames.findIndex(({ activation }) => activation === scene.original?.inSource);
  const isWasmsOwn = action.kind === "trace" && !action.cell.size;
  return at > 0 && !isWasmsOwn ? scene.frames[at] : null;
}

export function documentOf(scene: PageScene, at: Located) {
  return documentWith(scene.documents[at.module]);
}

export function allFrames(scene: PageScene): FrameView[] {
  return [...scene.frames, ...scene.continuations.flatMap(({ frames }) => frames)];
}

/** The picked frame, in another picture of the same step. */
function counterpart(scene: PageScene): FrameView | null {
  const picked = pickedFrame.peek();
  return allFrames(scene).find(({ activation }) => activation === picked?.activation) ?? null;
}

/** Each request is a short slice of the move, so edits are compiled in between. */
async function perform(about: Subject, action: Action): Promise<StepReply | null> {
  if (!isSame(about, opened?.subject))
    opened = { subject: about, number: (opened?.number ?? 0) + 1 };
  const { number } = opened as { number: number };
  const [at, breakpoints, started] = [position.peek(), allBreakpoints(), performance.now()];
  const begin = () => askProgram("step.move", { number, at, action, breakpoints, view });
  interruption = null;
  let answer = await begin();
  if (!answer.value && !answer.failure && isSame(about, subject.peek())) {
    const fault = await about.open(number);
    if (fault) return { fault };
    answer = await begin();
  }
  while (isSame(about, subject.peek())) {
    const { value, failure = "the run was lost" } = answer;
    if (!value) return { fault: `the interpreter failed (${failure}). Your text is safe` };
    if (value.scene || value.fault) return value;
    if (interruption === "abandon") break;
    if (performance.now() - started > LONG_MOVE_MS) {
      progress.value = value.reached ?? 0;
      callsDone.value = value.callsDone ?? null;
    }
    answer = await askProgram("step.proceed", { view, stop: interruption === "stop" });
  }
  return null;
}
