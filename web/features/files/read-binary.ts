import { ask, askAbout } from "../../core/compiler/client";
import { awaitedBinary, compilerStatus, recompile, sources } from "../../core/compiler/state";
import { inSlices } from "../../core/compiler/tasks";
import { dismissNotice, notices } from "../../core/page/notices";
import type { Document } from "../../core/project/document";
import { documents } from "../../core/project/state";

let beingRead: Document | null = null;
/** Those that were not read because a part of the compiler could not be downloaded. */
const toRetry = new WeakSet<Document>();

// Retry, in the notice of that download, takes the notice away and compiles again.
sources.subscribe((all) => {
  const next = all.find(({ document }) => toRetry.has(document));
  if (next && !notices.peek().compiler) readBinary(next.document);
});

/** Loads what reads a binary, in the seconds that someone takes to choose or drop a file. */
export function expectFile(): void {
  if (compilerStatus.peek() === "ready") ask("binary.prepare", {});
}

/** Has the compiler read a .wasm file, a slice at a time. Another waits for the next compile. */
export async function readBinary(document: Document): Promise<void> {
  if (beingRead && documents.peek().includes(beingRead)) return;
  if (toRetry.delete(document)) dismissNotice("compiler");
  awaitedBinary.value = beingRead = document;
  const reason = await read(document);
  const told = reason ? await askAbout(document, "binary.give_up", { reason }) : null;
  if (beingRead === document) beingRead = null;
  // A compiler that knows neither the bytes nor the reason would ask for them again, without end.
  if (told?.failure) stopAwaiting(document);
  else showWhatIsRead(document);
}

function showWhatIsRead(document: Document): void {
  if (documents.peek().includes(document)) recompile();
  stopAwaiting(document);
}

function stopAwaiting(document: Document): void {
  if (awaitedBinary.peek() === document) awaitedBinary.value = null;
}

/** Gives the reason if the file was not read. */
async function read(document: Document): Promise<string | null> {
  const file = document.kind.peek().binary;
  if (!file) return "This link should hold a .wasm file, but is damaged.";
  const { bytes } = file;
  if (!bytes) return "This file was too large to keep in a link or a draft. Open it again.";
  let isRefused = false;
  // Only a file that the browser refuses takes long, and the views can list it meanwhile.
  const onLong = () => {
    isRefused = true;
    showWhatIsRead(document);
  };
  const ended = await inSlices(
    "Looking for faults",
    "binary.read",
    {},
    { bytes, document, onLong },
  );
  if (ended.kind === "failed") {
    if (notices.peek().compiler) toRetry.add(document);
    return `Waxpad failed to read this file: ${ended.reason}`;
  }
  if (ended.kind !== "cancelled") return null;
  return isRefused
    ? "The browser refuses this file. The search for the cause was cancelled."
    : "The reading of this file was cancelled.";
}
