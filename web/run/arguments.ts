import type { Argument, Slot } from "./protocol";

const INTEGER = /^[+-]?(?:\d+|0x[\da-f]+)$/i;
const FLOAT = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;

class ArgumentError extends Error {}

/** What an empty field stands for. */
export function defaultText(slot: Slot): string {
  return slot.kind === "ref" ? "null" : slot.kind === "v128" ? "i32x4 0 0 0 0" : "0";
}

/** `earlier` has the types of the results that `$1`, `$2` and so on stand for. */
function parseArgument(slot: Slot, typed: string | undefined, earlier: Slot[]): Argument {
  const whole = typed?.trim() || defaultText(slot);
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
      if (slot.heap === "extern" && text !== "null") return whole;
      if (["any", "eq", "i31"].includes(String(slot.heap))) return parseI31(text);
      throw new ArgumentError(
        `a ${slot.type} cannot be typed. Call something that returns one, choose Keep instance, and type $1`,
      );
  }
  return parseFloating(text);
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
  f32x4: (lanes: string[]) => Float32Array.from(lanes, parseFloating),
  f64x2: (lanes: string[]) => Float64Array.from(lanes, parseFloating),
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

function parseFloating(text: string): number {
  const sign = text.startsWith("-") ? -1 : 1;
  if (/^[+-]?inf(?:inity)?$/i.test(text)) return sign * Number.POSITIVE_INFINITY;
  if (/^[+-]?nan$/i.test(text)) return Number.NaN;
  if (FLOAT.test(text) || INTEGER.test(text)) return sign * Number(text.replace(/^[+-]/, ""));
  throw new ArgumentError(`“${text}” is not a number`);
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
