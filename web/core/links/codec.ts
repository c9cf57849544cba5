/** A link's `code` or `files`: UTF-8, raw DEFLATE, then base64url with no padding. */

import { deflateSync, Inflate } from "fflate";
import { fromBase64, toBase64 } from "../../workers/common/base64";
import { MAX_SOURCE_BYTES } from "../limits";

export interface Decoded {
  /** All that could be read. */
  text: string;
  fault?: "damaged" | "too-large";
}

export function encodeText(text: string): string {
  const digits = toBase64(deflateSync(new TextEncoder().encode(text)));
  return digits.replaceAll("+", "-").replaceAll("/", "_").replace(/=+$/, "");
}

export function decodeText(data: string, mostBytes = MAX_SOURCE_BYTES): Decoded {
  const packed = fromBase64Url(data);
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  let size = 0;
  const inflater = new Inflate((chunk, isLast) => {
    size += chunk.length;
    text += decoder.decode(chunk, { stream: !isLast });
  });
  // Small steps save what comes before any damage, and find a bomb before it is inflated whole.
  const step = Math.min(Math.max(packed.length >> 7, 32), 1024);
  // The last byte goes alone: the inflater finds a cut only in a last piece that is not empty.
  const allButLast = packed.subarray(0, -1);
  try {
    for (let at = 0; at < allButLast.length && size <= mostBytes; at += step) {
      inflater.push(allButLast.subarray(at, at + step));
    }
    if (size <= mostBytes) inflater.push(packed.subarray(-1), true);
  } catch {
    return { text, fault: "damaged" };
  }
  if (size > mostBytes) return { text: "", fault: "too-large" };
  return packed.length > 0 ? { text } : { text, fault: "damaged" };
}

/** Reads as far as the data is base64url, past the breaks that mail puts in a long line. */
export function digitsOf(wrapped: string): string {
  const data = wrapped.replace(/%(20|0A|0D)|\s/gi, "");
  const end = data.search(/[^\w-]/);
  return end < 0 ? data : data.slice(0, end);
}

function fromBase64Url(wrapped: string): Uint8Array {
  const digits = digitsOf(wrapped);
  const whole = digits.length % 4 === 1 ? digits.slice(0, -1) : digits;
  return fromBase64(whole.replaceAll("-", "+").replaceAll("_", "/"));
}
