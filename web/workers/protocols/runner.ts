/** What the page and an instance say to each other, in a runner worker or on the interpreter. */

import type {
  Controls,
  EarlierResult,
  Exited,
  Failed,
  Members,
  MemoryBytes,
  MemoryWrite,
  Plan,
  Returned,
  Trapped,
  Value,
} from "./requests.generated";
import type { Recorded } from "./script";

export type { MemoryWrite };

/** A number of JavaScript's may lose a NaN's sign and payload. */
export interface ExactNaN {
  bits: bigint;
  text: string;
}

/** A v128 is its bytes. */
export type Literal = number | bigint | string | null | Uint8Array | ExactNaN;
export type Argument = Literal | EarlierResult;

export type ComparedValue = Value & { fingerprint?: Fingerprint };

/** What a reference is compared by. */
export interface Fingerprint {
  digest: string;
  /** The indices of the functions in it, which the digest leaves out. */
  functions: number[];
  /** False if some of it cannot be read. */
  isWhole: boolean;
}

export interface Picture {
  width: number;
  height: number;
  pixels: Uint8Array<ArrayBuffer>;
}

/** A function's index, the offset of the instruction that it was at, and its library if it has one. */
export type EngineFrame = [func: number, offset: number | null, library: number | null];

export type Ending =
  | Returned
  | Exited
  | { kind: "out-of-memory" }
  /** The browser's engine gives a `stack`, from which the frames are still to be found. */
  | (Trapped & { stack?: EngineFrame[]; tag?: number })
  /** The module is valid, but this browser's engine does not take it. */
  | { kind: "refused"; reason: string }
  | Failed;

/** By name or by path. */
export type Files = [name: string, bytes: Uint8Array<ArrayBuffer>][];

/** What a worker sends at most, and so all that the page accepts. */
export const MAX_CANVAS_SIDE = 1024;
export const MAX_FRAMES = 200;
export const MAX_ERROR_TEXT = 2000;

/** What the folder of a WASI program can hold. */
export const MAX_FOLDER_BYTES = 32 << 20;
export const MAX_FOLDER_ENTRIES = 1000;

/** What a WASI program is started with. */
export interface Invocation {
  arguments: string[];
  /** Each is NAME=VALUE. */
  environment: string[];
  input: Uint8Array;
  /** With none, the program has no folder. */
  files?: Files;
}

export const NO_INVOCATION: Invocation = {
  arguments: ["main.wasm"],
  environment: [],
  input: new Uint8Array(),
};

export interface CallBody {
  wasm: Uint8Array<ArrayBuffer>;
  plan: Plan;
  args: Argument[];
  invocation?: Invocation;
  /** Made in the first memory, just before the call. */
  writes?: MemoryWrite[];
  /** Whether references are to come with fingerprints. */
  isCompared?: boolean;
  /** For a profile. The modules are then counting copies. */
  counting?: Counting;
}

export interface Counting {
  /** The module that the copies import from. */
  counters: Uint8Array<ArrayBuffer>;
  budget?: number;
}

/** All that one thread has counted so far. */
export interface Counted {
  kind: "counted";
  thread: number;
  total: number;
  /** For the compiler to read. The interpreter's counts are there already. */
  report?: Uint8Array<ArrayBuffer>;
}

/** Each request, with its reply. The first call makes the instance. */
export interface Requests {
  call: [CallBody, Ending];
  frame: [Controls, Ending];
  expand: [{ handle: number; start: number }, Members | null];
  /** With no start, from about the first byte that is not zero. */
  read: [{ memory: number; start: number | null; size: number }, MemoryBytes | null];
}

export type Request = { [K in keyof Requests]: { kind: K; body: Requests[K][0] } }[keyof Requests];
export type ToRunner = Request | { kind: "close" };

export type Progress =
  | { kind: "printed"; text: string }
  | { kind: "drew"; picture: Picture }
  /** What the clocks gave during the call, for the Step view to replay, unless there was more. */
  | { kind: "timed"; times: number[]; isFull: boolean }
  /** All that is new or changed in a WASI program's folder. */
  | { kind: "wrote"; files: Files }
  | Counted
  | Recorded;
export type FromRunner = Progress | { kind: "started" } | { kind: "reply"; reply: unknown };

/** Where an instance lives. It takes one request at a time, and answers none once closed. */
export interface Machine {
  send(request: Request, events: Events): Promise<unknown>;
  close(): void;
}

export interface Events {
  /** The program is about to run, so its time begins. */
  started?(): void;
  /** The program is not running, though the request is not yet answered. */
  paused?(): void;
  /** The sandbox crashed under another program, so this one begins again. */
  restarted?(): void;
  progress?(progress: Progress): void;
}
