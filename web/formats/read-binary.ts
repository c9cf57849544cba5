import type { Text } from "@codemirror/state";
import { ask } from "../compiler/client";
import { recompile } from "../compiler/state";
import { binaryFile } from "../source/binary";
import { wasm } from "../source/languages";
import { language, text } from "../source/state";
import { inSlices } from "./task";

let beingRead: Text | null = null;

/** Has the compiler read the opened .wasm file, of which the editor holds only a stand-in. */
export async function readBinary(): Promise<void> {
  const standIn = text.peek();
  if (language.peek() !== wasm || beingRead === standIn) return;
  beingRead = standIn;
  const params = { text: standIn.toString() };
  const reason = await read(params);
  if (reason) await ask("binary.give_up", { ...params, reason });
  if (beingRead === standIn) beingRead = null;
  if (text.peek() === standIn) recompile();
}

/** Gives the reason if the file was not read. */
async function read(params: object): Promise<string | null> {
  const file = binaryFile.peek();
  if (!file) return "This link should hold a .wasm file, but is damaged.";
  if (!file.bytes) return "This file was too large to keep in a link or a draft. Open it again.";
  const request = { method: "binary.read", params, bytes: file.bytes };
  const ended = await inSlices("Reading the file", request);
  if (ended.kind === "failed") return `Waxpad failed to read this file: ${ended.reason}`;
  return ended.kind === "cancelled" ? "Reading was cancelled." : null;
}
