/** What the page and the worker that runs a project's main.js say to each other. */

import type { Controls, ScriptModule } from "./requests.generated";
import type { Counting } from "./runner";

export const MAIN_SCRIPT = "main.js";

export interface ScriptJob {
  /** All that the script can fetch or import, by name. */
  files: Record<string, Uint8Array<ArrayBuffer>>;
  /** What the compiler knows of those that are modules, by the same names. */
  modules: Record<string, ScriptModule>;
  /** Whether to record its calls into Wasm. That slows it, so only stepping asks for it. */
  isRecorded?: boolean;
  counting?: ScriptCounting;
}

export interface ScriptCounting extends Counting {
  /** For each of the modules, by its name and in the order of their numbers. */
  copies: Record<string, Uint8Array<ArrayBuffer>>;
}

/** A piece is sent whenever Wasm gets control, and when a listed call ends. */
export const MAX_RECORDED_PIECES = 20_000;
export const MAX_RECORDED_CHARACTERS = 16 << 20;

/** One piece of the recording. */
export interface Recorded {
  kind: "recorded";
  /** A list of `ScriptEvent`, in JSON. */
  events: string;
  /** The label of a call that begins with this piece, unless it is a callback. */
  call?: string;
  /** How that call ended, with this piece. */
  ending?: string;
  /** Why nothing more is recorded. */
  whyCut?: string;
}

/** One call of a stack trace. A module that the script made by itself has no file. */
export type TraceEntry =
  | { file: string; name: string; line: number }
  | { file: string | null; func: number; offset: number | null };

export interface Uncaught {
  kind: "uncaught";
  /** As a console shows it, or the reason of a trap. */
  error: string;
  isTrap: boolean;
  hint: string | null;
  trace: TraceEntry[];
}

/** A script has finished when nothing that it waits for is left. */
export type ScriptEnding =
  | { kind: "finished"; ms: number }
  | { kind: "exited"; status: number }
  | { kind: "out-of-memory" }
  | Uncaught;

export type ToScriptRunner =
  { kind: "script"; body: ScriptJob } | { kind: "controls"; body: Controls };
