/** Stepping by itself, at a chosen speed. */

import { computed, effect, signal } from "@preact/signals";
import { preference } from "../../ui/preference";
import type { StepAction } from "../../workers/protocols/requests.generated";
import { currentScene, isMoving, move, shown } from "./controller";

/** In steps a second. */
export const SPEEDS = [0.5, 1, 2, 5, 10, 30];

export const speed = preference("step-speed", 2, (value) => SPEEDS.includes(value as number));
const chosenUnit = preference<StepAction["unit"]>(
  "step-unit",
  "instruction",
  (v) => v === "statement",
);
/** Whoever brings a binary's source most likely wants its lines. */
const chosenInBinaries = preference<StepAction["unit"]>(
  "step-binary-unit",
  "statement",
  (v) => v === "instruction",
);
/** What the longer step is called, if there is one. WAT has none. */
export const statementName = computed(() => {
  const scene = shown.value?.scene;
  return scene?.original?.hasSources ? "Line" : scene?.hasStatements === false ? null : "Statement";
});
const choice = () => (statementName.value === "Line" ? chosenInBinaries : chosenUnit);
export const unit = computed(() => (statementName.value ? choice().value : "instruction"));
export const isByLine = computed(
  () => statementName.value === "Line" && unit.value === "statement",
);

export function chooseUnit(chosen: StepAction["unit"]): void {
  choice().value = chosen;
}

export const isPlaying = signal(false);

export function changeSpeed(by: number): void {
  speed.value = SPEEDS[SPEEDS.indexOf(speed.value) + by] ?? speed.value;
}

/** From the end, it plays again from the start. */
export function togglePlaying(): void {
  if (!isPlaying.value) {
    if (currentScene.value?.status === "paused") stepOn();
    else move({ kind: "seek", step: 0, pastLibrary: true });
  }
  isPlaying.value = !isPlaying.value;
}

function stepOn(): void {
  move({ kind: "step", unit: unit.peek(), mode: "into" });
}

/** Gives the function that ends it. Playing stops at a breakpoint, the end or an edit. */
export function startPlayer(): () => void {
  // The next step could show another file, and what is typed would go into that one.
  const makeWay = ({ target }: Event) => {
    if ((target as Element).closest(".cm-editor, .file-strip")) isPlaying.value = false;
  };
  document.addEventListener("focusin", makeWay);
  const stops = [
    () => document.removeEventListener("focusin", makeWay),
    effect(() => {
      if (!isPlaying.value) return;
      const timer = setInterval(() => isMoving() || stepOn(), 1000 / speed.value);
      return () => clearInterval(timer);
    }),
    currentScene.subscribe((scene) => {
      if (scene?.status !== "paused" || scene.atBreakpoint) isPlaying.value = false;
    }),
  ];
  return () => {
    isPlaying.value = false;
    for (const stop of stops) stop();
  };
}
