import type { EarlierResult, Slot } from "../../workers/protocols/requests.generated";
import type { Argument, Literal } from "../../workers/protocols/runner";
import { floatBits, floatOf, type Width } from "./floats";

const INTEGER = /^[+-]?(?:\d+|0x[\da-f]+)$/i;

class ArgumentError extends Error {}

/** What an empty field stands for. */
export function defaultText(slot: Slot): string {
  return slot.kind === "ref" ? "null" : slot.kind === "v128" ? "i32x4 0 0 0 0" : "0";
}

/** `earlier` has the types of the results that `$1`, `$2` and so on stand for. */
function parseArgument(slot: Slot, typed: string | undefined, earlier: Slot[]): Argument {
  const whole = typed?.trim() || defaultText(slot);
  const [isText, isI31] = [
    slot.heap === "extern",
    ["any", "eq", "i31"].includes(String(slot.heap)),
  ];
  if (whole === "null" && !slot.nullable && (isText || isI31)) {
    const wanted = isText ? "any text" : "a whole number";
    throw new ArgumentError(`it needs a value, since ${slot.type} cannot be null. Type ${wanted}`);
  }
  const text = whole.replace(/(?<=\w)_(?=\w)/g, "");
  if (/^\$\d+$/.test(text)) return earlierResult(slot, text, earlier);
  switch (slot.kind) {
    case "i32":
      return Number(parseInteger(text, 32));
    case "i64":
      return parseInteger(text, 64);
    case "v128":
      return parseVector(text);
    case "ref":
      if (text === "null" && slot.nullable) return null;
      if (isText) return whole;
      if (isI31) return parseI31(text);
      throw new ArgumentError(
        `a ${slot.type} cannot be typed. Call something that returns one, choose Keep instance, and type $1`,
      );
  }
  const width = slot.kind === "f32" ? 32 : 64;
  return floatOf(parseFloatBits(text, width), width);
}

function earlierResult(slot: Slot, text: string, earlier: Slot[]): Argument {
  const result = Number(text.slice(1)) - 1;
  const found = earlier[result];
  if (!found) throw new ArgumentError(`no earlier call on this instance gave a ${text}`);
  if (found.kind !== slot.kind || found.top !== slot.top) {
    throw new ArgumentError(`${text} has the type ${found.type}`);
  }
  if (slot.top === "exn" || slot.top === "cont") {
    throw new ArgumentError(`a ${slot.type} cannot be passed from one call to the next`);
  }
  return { result };
}

function parseI31(text: string): number {
  const value = parseInteger(text, 64);
  if (value !== BigInt.asIntN(31, value)) throw new ArgumentError(`${text} does not fit in an i31`);
  return Number(value);
}

const SHAPES = {
  i8x16: (lanes: string[]) => Int8Array.from(lanes, (lane) => Number(parseInteger(lane, 8))),
  i16x8: (lanes: string[]) => Int16Array.from(lanes, (lane) => Number(parseInteger(lane, 16))),
  i32x4: (lanes: string[]) => Int32Array.from(lanes, (lane) => Number(parseInteger(lane, 32))),
  i64x2: (lanes: string[]) => BigInt64Array.from(lanes, (lane) => parseInteger(lane, 64)),
  f32x4: (lanes: string[]) => Uint32Array.from(lanes, (lane) => Number(parseFloatBits(lane, 32))),
  f64x2: (lanes: string[]) => BigUint64Array.from(lanes, (lane) => parseFloatBits(lane, 64)),
};

function parseVector(text: string): Uint8Array {
  const [shape = "", ...lanes] = text.split(/\s+/);
  if (!Object.hasOwn(SHAPES, shape) || !shape.endsWith(`x${lanes.length}`)) {
    throw new ArgumentError("a v128 is a shape and its lanes, such as i32x4 1 2 3 4");
  }
  return new Uint8Array(SHAPES[shape as keyof typeof SHAPES](lanes).buffer);
}

/** Takes both the signed and the unsigned range. */
function parseInteger(text: string, bits: number): bigint {
  if (!INTEGER.test(text)) throw new ArgumentError(`“${text}” is not a whole number`);
  const magnitude = BigInt(text.replace(/^[+-]/, ""));
  const value = text.startsWith("-") ? -magnitude : magnitude;
  if (value !== BigInt.asIntN(bits, value) && value !== BigInt.asUintN(bits, value)) {
    throw new ArgumentError(`${text} does not fit in an i${bits}`);
  }
  return BigInt.asIntN(bits, value);
}

function parseFloatBits(text: string, width: Width): bigint {
  const bits = floatBits(text, width);
  if (bits === "no number") throw new ArgumentError(`“${text}” is not a number`);
  if (bits === "too large") throw new ArgumentError(`${text} does not fit in an f${width}`);
  return bits;
}

/** One exact spelling, for the interpreter, so that what users type is read only here. */
export function literalText(literal: Literal): string {
  if (literal instanceof Uint8Array) return `i8x16 ${literal.join(" ")}`;
  if (literal && typeof literal === "object") return literal.text;
  return Object.is(literal, -0) ? "-0" : String(literal);
}

/** Why the text is no argument for the slot, if it is not. */
export function argumentFault(slot: Slot, typed?: string, earlier: Slot[] = []): string | null {
  try {
    parseArgument(slot, typed, earlier);
    return null;
  } catch (error) {
    if (error instanceof ArgumentError) return error.message;
    throw error;
  }
}

/** The arguments, or a sentence on each that is wrong. */
export function parseArguments(
  slots: Slot[],
  texts: string[],
  earlier: Slot[],
): Argument[] | string {
  const faults = slots.flatMap((slot, index) => {
    const fault = argumentFault(slot, texts[index], earlier);
    return fault ? `Argument ${slot.name ?? index + 1}: ${fault}.` : [];
  });
  return (
    faults.join("\n") || slots.map((slot, index) => parseArgument(slot, texts[index], earlier))
  );
}

/** An argument as the interpreter takes it. */
export function asJson(arg: Argument): string | EarlierResult {
  return arg && typeof arg === "object" && "result" in arg ? arg : literalText(arg);
}

export const argumentName = ({ name }: Slot, at: number) => name ?? `argument ${at + 1}`;
