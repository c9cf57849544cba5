/**
 * An opened .wasm file. One line of JSON stands for it as the editor's text, out of sight, so that
 * Undo, Back, links and drafts treat it like any other program.
 */

import { computed } from "@preact/signals";
import { wasm } from "./languages";
import { language, text } from "./state";

/** A file up to this size is in the text itself. A larger one lasts only for this visit. */
export const MAX_LINKED_BYTES = 512 * 1024;
const KEPT_FILES = 4;

interface Stored {
  version: 1;
  name: string;
  size: number;
  base64?: string;
  key?: string;
}

export interface BinaryFile {
  name: string;
  size: number;
  /** Null for a large file that was opened in another visit. */
  bytes: Uint8Array<ArrayBuffer> | null;
}

const largeFiles = new Map<string, Uint8Array<ArrayBuffer>>();

export function textForBinary(name: string, bytes: Uint8Array<ArrayBuffer>): string {
  const stored: Stored = { version: 1, name, size: bytes.length };
  if (bytes.length <= MAX_LINKED_BYTES) {
    stored.base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  } else {
    stored.key = crypto.getRandomValues(new Uint32Array(2)).join("-");
    largeFiles.set(stored.key, bytes);
    for (const key of [...largeFiles.keys()].slice(0, -KEPT_FILES)) largeFiles.delete(key);
  }
  return JSON.stringify(stored);
}

/** Null unless the source is a binary, or if its link was damaged. */
export const binaryFile = computed<BinaryFile | null>(() => {
  if (language.value !== wasm) return null;
  try {
    const { version, name, size, base64, key }: Stored = JSON.parse(text.value.toString());
    if (version !== 1 || typeof name !== "string" || typeof size !== "number") return null;
    if (base64 === undefined) return { name, size, bytes: largeFiles.get(key ?? "") ?? null };
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    return { name, size: bytes.length, bytes };
  } catch {
    return null;
  }
});
