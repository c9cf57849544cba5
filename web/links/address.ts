/** Opens the link in the address bar, and keeps it a link to what is on screen. */

import { computed, effect } from "@preact/signals";
import { firstExample } from "../examples/examples";
import { dismissNotice, showNotice } from "../notices/state";
import { text } from "../source/state";
import { type Decoded, decodeText } from "./codec";
import { splitPair } from "./escapes";
import { currentLink, loadProgram, type Program, settingsFragment } from "./program";

/** Browsers limit how often the address may change. */
const WRITE_INTERVAL_MS = 350;
/** A longer text is compressed only when the typing pauses. */
const SHORT_TEXT = 20_000;

const content = computed(() => ({ text: text.value, settings: settingsFragment() }));

/** What the address stands for. A damaged link stays there until the first edit. */
let addressed: typeof content.value | null = null;
let lastWrite = Number.NEGATIVE_INFINITY;
let nextWrite = 0;

export function startLinks(): void {
  openAddress(location.href);
  window.addEventListener("hashchange", ({ newURL }) => openAddress(newURL));
  // Leaving the page for its address bar or its reload button must find the latest text there.
  window.addEventListener("blur", writeAddress);
  window.addEventListener("beforeunload", writeAddress);
  effect(() => {
    const isShort = content.value.text.length < SHORT_TEXT;
    const wait = isShort ? lastWrite + WRITE_INTERVAL_MS - performance.now() : WRITE_INTERVAL_MS;
    clearTimeout(nextWrite);
    nextWrite = window.setTimeout(writeAddress, wait);
  });
}

/** Opens a program as a new entry in the history, so that Back returns to the present one. */
export function openProgram(program: Program): void {
  writeAddress();
  dismissNotice("link");
  loadProgram(program);
  addressed = content.peek();
  history.pushState(null, "", currentLink());
}

function writeAddress(): void {
  if (addressed === content.peek()) return;
  addressed = content.peek();
  lastWrite = performance.now();
  history.replaceState(null, "", currentLink());
}

function openAddress(address: string): void {
  // Chat and Markdown often take the punctuation after a link for part of it.
  const fragment = new URL(address).hash.slice(1).replace(/[).,]{1,4}$/, "");
  const settings = Object.fromEntries(fragment.split("&").map(splitPair));
  dismissNotice("link");
  if (settings.code === undefined) {
    loadProgram({ text: firstExample.text, settings: { ...firstExample.settings, ...settings } });
  } else {
    const decoded = decodeText(settings.code);
    if (decoded.fault) showNotice("link", { tone: "error", text: describeFault(decoded) });
    if (decoded.text || !decoded.fault) loadProgram({ text: decoded.text, settings });
  }
  addressed = content.peek();
}

function describeFault({ fault, text: recovered }: Decoded): string {
  if (fault === "too-large") return "This link holds more than the limit of 4 MB of source.";
  const outcome = recovered ? "This is the part that could be read." : "None of it could be read.";
  return `This link is cut short or damaged. ${outcome}`;
}
