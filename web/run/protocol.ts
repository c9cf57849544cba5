/** The messages between the page and a runner worker. */

import type { Printed } from "../console/printed";

/** A type as the page handles it: references differ only in what may be typed for them. */
export interface Slot {
  /** "i32", "i64", "f32", "f64", "v128" or "ref". */
  kind: string;
  /** The type, spelled for the user. */
  type: string;
  name?: string;
  nullable?: boolean;
}

export interface Signature {
  name: string;
  params: Slot[];
  results: Slot[];
}

export type Argument = number | bigint | null;

export interface RunRequest {
  wasm: Uint8Array<ArrayBuffer>;
  /** With no entry the module is only instantiated, which runs its start function. */
  entry: Signature | null;
  args: Argument[];
}

export interface Value {
  text: string;
  type: string;
}

/** A function's index, and the offset in the binary of the instruction that it was at. */
export type EngineFrame = [func: number, offset: number];

export type Ending =
  | { kind: "returned"; values: Value[]; ms: number }
  | { kind: "trapped"; reason: string; frames: EngineFrame[] }
  /** The module is valid, but this browser's engine does not take it. */
  | { kind: "refused"; reason: string }
  | { kind: "failed"; reason: string };

export type FromRunner = { kind: "printed"; printed: Printed } | Ending;
