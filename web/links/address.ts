/** Opens the link in the address bar, and keeps it a link to what is on screen. */

import { computed, effect } from "@preact/signals";
import { keepAsDraft, noteRestored } from "../drafts/keeper";
import { findDraft, type Restored } from "../drafts/restore";
import { isEmbedded } from "../embed/mode";
import { firstExample } from "../examples/examples";
import { dismissNotice, showNotice } from "../notices/state";
import { whileWorking } from "../shell/status";
import { programsLoaded, text } from "../source/state";
import { type Decoded, decodeText } from "./codec";
import { parseFragment } from "./fragment";
import { linkKeys } from "./keys";
import { loadProgram, type Program, pageAddress, settingsFragment, usableLink } from "./program";
import { loadedAddress, noteLastAddress, takeLastAddress } from "./reload";

/** Browsers limit how often the address may change. */
const WRITE_INTERVAL_MS = 350;
/** A change of address keeps the browser busy for longer than a compile, so the result goes first. */
const RESULT_FIRST_MS = 200;
/** Typing that never pauses reaches the address this often, for a reload after a crash. */
const LONGEST_BEHIND_MS = 2000;
/** A longer text is compressed only when the typing pauses, and the longer it is the later. */
const SHORT_TEXT = 20_000;
const PAUSE_MS_PER_CHARACTER = 0.001;
/** Storage that never answers must not keep the page from being ready. */
const STORAGE_PATIENCE_MS = 5000;

const content = computed(() => ({ text: text.value, settings: settingsFragment.value }));

/** What the address stands for. A damaged link stays there until the first edit. */
let addressed: typeof content.value | null = null;
let lastWrite = Number.NEGATIVE_INFINITY;
let behindSince: number | null = null;
let nextWrite = 0;

export function startLinks(): void {
  const address = isEmbedded ? location.href : loadedAddress();
  openAddress(address);
  if (!new URL(address).hash && !isEmbedded) restoreWhenFound(findDraft());

  window.addEventListener("hashchange", ({ newURL }) => openAddress(newURL));
  // Leaving the page for its address bar or its reload button must find the latest text there.
  window.addEventListener("blur", writeAddress);
  window.addEventListener("beforeunload", writeAddress);
  // The frames of one tab share their storage, so an embed notes nothing.
  if (!isEmbedded) {
    window.addEventListener("pagehide", () =>
      noteLastAddress(addressed === content.peek() ? location.href : currentAddress()),
    );
    window.addEventListener("pageshow", takeLastAddress);
  }
  effect(() => {
    const { length } = content.value.text;
    clearTimeout(nextWrite);
    nextWrite = window.setTimeout(writeAddress, delayOfWrite(length));
  });
}

function delayOfWrite(length: number): number {
  if (length >= SHORT_TEXT) return WRITE_INTERVAL_MS + length * PAUSE_MS_PER_CHARACTER;
  const now = performance.now();
  behindSince ??= now;
  if (now - behindSince > LONGEST_BEHIND_MS) return 0;
  return Math.max(RESULT_FIRST_MS, lastWrite + WRITE_INTERVAL_MS - now);
}

/** Opens a program as a new entry in the history, so that Back returns to the present one. */
export function openProgram(program: Program): void {
  inNewEntry(() => loadProgram(program));
}

export function openDraft(draft: Restored): void {
  inNewEntry(() => loadDraft(draft));
}

function inNewEntry(load: () => void): void {
  writeAddress();
  dismissNotice("link");
  load();
  addressed = content.peek();
  setAddress("pushState", currentAddress());
}

function loadDraft(draft: Restored): void {
  loadProgram(draft);
  noteRestored(draft.draftId);
}

function writeAddress(): void {
  behindSince = null;
  if (addressed === content.peek()) return;
  addressed = content.peek();
  lastWrite = performance.now();
  setAddress("replaceState", currentAddress());
}

/** A text that is too long for a link is named by its draft, so that a reload still finds it. */
function currentAddress(): string {
  const link = usableLink();
  if (link || isEmbedded) return link ?? location.href;
  return `${pageAddress()}#draft=${keepAsDraft()}${settingsFragment.peek()}`;
}

function setAddress(method: "pushState" | "replaceState", address: string): void {
  try {
    history[method](null, "", address);
  } catch {
    // The browser has had too many changes for now. The next write tries again.
    addressed = null;
  }
}

function openAddress(address: string): void {
  const settings = parseFragment(new URL(address).hash);
  const complain = (tone: "warning" | "error", text: string) => showNotice("link", { tone, text });
  dismissNotice("link");
  if (settings.code !== undefined) {
    const decoded = decodeText(settings.code);
    if (decoded.fault) complain("error", describeFault(decoded));
    if (decoded.text || !decoded.fault) loadProgram({ text: decoded.text, settings });
  } else if (settings.draft !== undefined) {
    const found = isEmbedded ? Promise.resolve(undefined) : findDraft(settings.draft);
    restoreWhenFound(
      found.then((draft) => {
        if (draft) return { ...draft, settings: { ...settings, code: "" } };
        complain("error", "This address names a draft that is not kept in this browser.");
        return undefined;
      }),
    );
  } else {
    const names = Object.keys(settings);
    if (names.length > 0 && !linkKeys.some(({ name }) => names.includes(name))) {
      complain("warning", "This link holds no program: it may be cut short. This is an example.");
    }
    loadProgram({ text: firstExample.text, settings: { ...firstExample.settings, ...settings } });
  }
  addressed = content.peek();
  // A write that was due may have come between the navigation and its event.
  if (location.href !== address) setAddress("replaceState", address);
}

/** Storage answers late, and by then the user may have typed or opened something. */
function restoreWhenFound(finding: Promise<Restored | undefined>): void {
  const [shown, loads] = [text.peek(), programsLoaded.peek()];
  const restoring = finding.then((draft) => {
    if (!draft || text.peek() !== shown || programsLoaded.peek() !== loads) return;
    loadDraft(draft);
    writeAddress();
  });
  const patience = new Promise((giveUp) => setTimeout(giveUp, STORAGE_PATIENCE_MS));
  whileWorking(Promise.race([restoring, patience]));
}

function describeFault({ fault, text: recovered }: Decoded): string {
  if (fault === "too-large") return "This link holds more than the limit of 4 MB of source.";
  const outcome = recovered ? "This is the part that could be read." : "None of it could be read.";
  return `This link is cut short or damaged. ${outcome}`;
}
