/** All that the buttons and the keys do. */

import { isLessonOpen } from "../../core/page/lesson";
import { editor } from "../../core/project/editor";
import type { StepAction } from "../../workers/protocols/requests.generated";
import type { Action } from "./controller";
import { isMoving, LAST_STEP, move, stopMoving } from "./controller";
import { changeSpeed, chooseUnit, isPlaying, togglePlaying, unit } from "./playing";
import { traceAgain } from "./provenance";
import { toggleAtCursor } from "./row-breakpoints";

export interface Command {
  title: string;
  /** As `KeyboardEvent.key`, with "Shift-" before a named key. The first is shown on buttons. */
  keys: string[];
  run(): void;
}

export function go(action: Action): void {
  isPlaying.value = false;
  move(action);
}

function stepping(
  title: string,
  keys: string[],
  kind: "step" | "back",
  mode: StepAction["mode"],
): Command {
  return { title, keys, run: () => go({ kind, unit: unit.peek(), mode }) };
}

export const commands = {
  step: stepping("Step, into any call", ["ArrowRight", "PageDown", "F10"], "step", "into"),
  back: stepping("Step back", ["ArrowLeft", "PageUp"], "back", "into"),
  over: stepping("Step over calls", ["Shift-ArrowRight"], "step", "over"),
  backOver: stepping("Step back over calls", ["Shift-ArrowLeft"], "back", "over"),
  out: stepping("Step out of this function", ["o"], "step", "out"),
  backOut: stepping("Back to before this call", ["Shift-o"], "back", "out"),
  run: {
    title: "Continue to a breakpoint, a trap or the end",
    keys: ["c"],
    run: () => go({ kind: "run" }),
  },
  runBack: {
    title: "Back to a breakpoint, or the start",
    keys: ["Shift-c"],
    run: () => go({ kind: "run-back" }),
  },
  nextWrite: {
    title: "On to the next write of the value that you clicked",
    keys: ["w"],
    run: () => traceAgain("next"),
  },
  earlierWrite: {
    title: "Back to the write before",
    keys: ["Shift-w"],
    run: () => traceAgain("earlier"),
  },
  nextSwitch: {
    title: "On to where a fiber is next resumed or suspended",
    keys: ["f"],
    run: () => go({ kind: "switch" }),
  },
  earlierSwitch: {
    title: "Back to the switch before",
    keys: ["Shift-f"],
    run: () => go({ kind: "switch-back" }),
  },
  start: {
    title: "Go to the start",
    keys: ["Home"],
    run: () => go({ kind: "seek", step: 0, pastLibrary: true }),
  },
  end: {
    title: "Go to the end, or the trap",
    keys: ["End"],
    run: () => go({ kind: "seek", step: LAST_STEP }),
  },
  play: { title: "Play or pause", keys: ["p", " "], run: togglePlaying },
  faster: { title: "Play faster", keys: ["+", "="], run: () => changeSpeed(1) },
  slower: { title: "Play slower", keys: ["-"], run: () => changeSpeed(-1) },
  stop: {
    title: "Stop a long move",
    keys: ["Escape"],
    run() {
      isPlaying.value = false;
      stopMoving();
    },
  },
  unit: {
    title: "Step by instruction, or by statement or line",
    keys: ["s"],
    run: () => chooseUnit(unit.peek() === "statement" ? "instruction" : "statement"),
  },
  breakpoint: {
    title: "Set or clear a breakpoint on this line or row",
    keys: ["F9"],
    run: toggleAtCursor,
  },
} satisfies Record<string, Command>;

const KEY_NAMES: Record<string, string> = {
  ArrowRight: "→",
  ArrowLeft: "←",
  Escape: "Esc",
  " ": "Space",
  "-": "−",
};

export function keyName(keys: string): string {
  const key = keys.replace("Shift-", "");
  const name = KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  return key === keys ? name : `Shift ${name}`;
}

/** A view may set the breakpoint by itself. The editor would take the key for folding. */
function isHeardLast({ key, target }: KeyboardEvent): boolean {
  return key === "F9" && !editor.dom.contains(target as Node);
}

/** Gives the function that ends it. */
export function startListening(): () => void {
  const listening = new AbortController();
  for (const capture of [true, false]) {
    const listener = (event: KeyboardEvent) => isHeardLast(event) !== capture && handleKey(event);
    window.addEventListener("keydown", listener, { capture, signal: listening.signal });
  }
  return () => listening.abort();
}

/** Function keys work anywhere. The others work wherever they have no meaning of their own. */
function handleKey(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const keys = event.shiftKey && /^[a-z]/i.test(key) ? `Shift-${key}` : key;
  const command = Object.values<Command>(commands).find((each) => each.keys.includes(keys));
  if (!command || !(/^F\d/.test(key) || isFree(event.target as Element, key))) return;
  if (key !== "Escape") event.preventDefault();
  // A key that is held down must not get ahead of the picture.
  if (!(event.repeat && isMoving())) command.run();
}

function isFree(target: Element, key: string): boolean {
  // A clicker turns a lesson's pages, unless the focus is here.
  if (target === document.body) return !(key.startsWith("Page") && isLessonOpen.peek());
  if (
    !target.closest(".stepper, .step-settings") ||
    target.matches("select, textarea, input[type=text]")
  )
    return false;
  return key !== " " || !target.matches("button, [role=button]");
}
