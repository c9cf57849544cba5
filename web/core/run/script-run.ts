/** One run of a project's script, from its start until its worker is ended. */

import { batch, signal } from "@preact/signals";
import type { Failed } from "../../workers/protocols/requests.generated";
import type { Files, Picture } from "../../workers/protocols/runner";
import type { ScriptEnding, ScriptJob, Uncaught } from "../../workers/protocols/script";
import { preview } from "../compiler/state";
import { AUTOMATIC_RUN_MS } from "../limits";
import { takeControls } from "./controls";
import { Transcript } from "./printed";
import { Recording } from "./recording";
import { Runner } from "./runners";
import { type SourceFrame, sourceFrames } from "./script-job";
import { isGenuine } from "./script-messages";
import { animation, isRunning, picture, printed, scriptFault, written } from "./state";
import { loggedCalls } from "./stepping";
import { markUnfinished } from "./unfinished";

const REDRAW_MS = 100;
/** As in a page, callbacks that were waiting go on after an uncaught error, but not for ever. */
const AFTERLIFE_MS = 2000;

export type ScriptOutcome =
  | Exclude<ScriptEnding, Uncaught>
  | (Uncaught & { frames: SourceFrame[] })
  | Failed
  | { kind: "running" | "stopped" | "timed-out" | "held" };

export interface ShownScript {
  /** What the project was when the run began. It is only compared. */
  subject: unknown;
  job: ScriptJob | null;
  outcome: ScriptOutcome;
  recording?: Recording;
}

/** The run that is on screen. It stays, stale, until the next has something to show. */
export const shownScript = signal<ShownScript | null>(null);

export class ScriptRun {
  private outcome: ScriptOutcome = { kind: "running" };
  private output = new Transcript();
  private recording = new Recording();
  private drawn: Picture | null = null;
  private files: Files = [];
  private readonly runner = new Runner("script-runner", isGenuine);
  private isCancelled = false;
  private limit = 0;
  private redraw = 0;
  private frame = 0;
  private unmark: ((isKilled: boolean) => void) | null = null;

  constructor(
    private readonly subject: unknown,
    private readonly job: ScriptJob,
    private hasLimit: boolean,
  ) {}

  get isOver(): boolean {
    return this.outcome.kind !== "running" || this.isCancelled;
  }

  async begin(): Promise<void> {
    isRunning.value = true;
    this.redraw = window.setInterval(() => {
      if (!this.isOver) this.unmark ??= markUnfinished(...Object.values(this.job.files));
      this.show();
    }, REDRAW_MS);
    const outcome = await this.ending();
    if (this.isOver) return;
    this.finish(outcome);
    this.limit = window.setTimeout(() => this.endWorker(), AFTERLIFE_MS);
  }

  liftLimit(): void {
    this.hasLimit = false;
    clearTimeout(this.limit);
  }

  interrupt(kind: "stopped" | "timed-out"): void {
    this.runner.close();
    this.finish({ kind });
    // What was printed may still be on its way.
    this.limit = window.setTimeout(() => this.endWorker(), AFTERLIFE_MS);
  }

  /** For an error that came before the compiler. */
  async placeFrames(): Promise<void> {
    const { outcome } = this;
    if (outcome.kind !== "uncaught") return;
    this.outcome = { ...outcome, frames: await sourceFrames(outcome.trace) };
    this.show();
  }

  /** Ends it with nothing more shown. */
  cancel(): void {
    this.unmark?.(true);
    this.isCancelled = true;
    this.endWorker();
    isRunning.value = false;
  }

  private async ending(): Promise<ScriptOutcome> {
    try {
      const ending = (await this.runner.send(
        { kind: "script", body: this.job },
        {
          started: () => {
            // A script can say this too, and must not put off its own limit.
            if (!this.hasLimit) return;
            this.limit ||= window.setTimeout(() => this.interrupt("timed-out"), AUTOMATIC_RUN_MS);
          },
          restarted: () => {
            clearTimeout(this.limit);
            this.limit = 0;
            this.output = new Transcript();
            this.recording = new Recording();
          },
          progress: (progress) => {
            if (progress.kind === "printed") this.output.add(progress.text);
            else if (progress.kind === "drew") this.draw(progress.picture);
            else if (progress.kind === "recorded") this.recording.add(progress);
            else if (progress.kind === "wrote") this.files = progress.files;
          },
        },
      )) as ScriptEnding;
      if (ending.kind !== "uncaught") return ending;
      clearTimeout(this.limit);
      return { ...ending, frames: await sourceFrames(ending.trace) };
    } catch (error) {
      return { kind: "failed", reason: (error as Error).message };
    }
  }

  /** A picture is shown at the screen's next frame, and the script is told of the pointer and keys. */
  private draw(drawn: Picture): void {
    this.drawn = drawn;
    const onFrame = () => {
      this.frame = this.isOver ? 0 : requestAnimationFrame(onFrame);
      this.runner.tell({ kind: "controls", body: takeControls() });
      if (picture.peek() !== this.drawn) this.show();
    };
    this.frame ||= requestAnimationFrame(onFrame);
  }

  private endWorker(): void {
    this.runner.close();
    clearTimeout(this.limit);
    clearInterval(this.redraw);
  }

  private finish(outcome: ScriptOutcome): void {
    clearTimeout(this.limit);
    this.outcome = outcome;
    this.unmark?.(outcome.kind !== "finished");
    this.unmark = null;
    batch(() => {
      isRunning.value = false;
      this.show();
    });
  }

  private show(): void {
    if (this.isCancelled) return;
    const { subject, job, outcome, recording } = this;
    batch(() => {
      loggedCalls.value = recording.calls.length + Number(!!recording.whyCut);
      if (shownScript.peek()?.outcome !== outcome || shownScript.peek()?.recording !== recording) {
        shownScript.value = { subject, job, outcome, recording };
        scriptFault.value = faultOf(outcome);
      }
      printed.value = this.output.read();
      picture.value = this.drawn;
      written.value = this.files;
      animation.value = this.drawn && !this.isOver ? "playing" : null;
    });
  }
}

function faultOf(outcome: ScriptOutcome): typeof scriptFault.value {
  // Problems are not marked as a preview's, and a bug report quotes them.
  if (outcome.kind !== "uncaught" || preview.peek()) return null;
  const { document, span, line } =
    outcome.frames.find((at) => at.document && !at.document.isModule) ?? {};
  if (!document || !span || !line) return null;
  const text = document.text.peek();
  const { error: message, hint } = outcome;
  const column = span.from - text.lineAt(span.from).from + 1;
  const where = { ...span, line, column, notes: [], fixes: [] };
  return {
    document,
    text,
    problem: { ...where, severity: "error", code: "uncaught", message, hint },
  };
}
