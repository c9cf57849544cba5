import type { Argument, Slot } from "./protocol";

const INTEGER = /^[+-]?(?:\d+|0x[\da-f]+)$/i;
const FLOAT = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;

export class ArgumentError extends Error {}

/** What an empty field stands for. */
export function defaultText(slot: Slot): string {
  return slot.kind === "ref" ? "null" : "0";
}

export function parseArgument(slot: Slot, typed: string | undefined): Argument {
  const text = typed?.trim().replace(/(?<=\w)_(?=\w)/g, "") || defaultText(slot);
  switch (slot.kind) {
    case "i32":
      return Number(parseInteger(text, 32));
    case "i64":
      return parseInteger(text, 64);
    case "f32":
    case "f64":
      return parseFloating(text);
    case "ref":
      if (slot.nullable && text === "null") return null;
      if (slot.nullable) throw new ArgumentError("only null can be typed for a reference");
  }
  throw new ArgumentError(`a value of type ${slot.type} cannot be typed here`);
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
export function argumentFault(slot: Slot, typed: string | undefined): string | null {
  try {
    parseArgument(slot, typed);
    return null;
  } catch (error) {
    if (error instanceof ArgumentError) return error.message;
    throw error;
  }
}
