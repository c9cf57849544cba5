/** Which panes are shown, how large the type is, and so how the panes are arranged. */

import { computed, effect, signal } from "@preact/signals";
import { embeddedPanes, isEmbedded } from "./embed";
import { isLessonOpen } from "./lesson";

/** By their names in an embed's address. */
export const PANES = { lesson: "Lesson", source: "Source", module: "Module", result: "Result" };
export type PaneName = keyof typeof PANES;
export const paneNames = Object.keys(PANES) as PaneName[];
export const DEFAULT_EMBEDDED: PaneName[] = ["lesson", "source", "result"];

/** A phone is narrower than the first or, on its side, lower than the second. */
const [PHONE_WIDTH_PX, PHONE_HEIGHT_PX] = [720, 480];
/** The least widths, in rem, for three and for two columns of panes; and a lesson's share. */
const [THREE_REM, TWO_REM, EMBEDDED_TWO_REM, LESSON_REM] = [75, 45, 36, 25];

const PRESENTING_KEY = "waxpad.v1.presenting";

export const isPresenting = signal(false);
export const presentedScale = signal(1.4);
export const presentedPanes = signal(paneNames);

// A reload in the middle of a lecture must not put private blocks on the projector.
try {
  if (!isEmbedded) {
    const kept = JSON.parse(sessionStorage.getItem(PRESENTING_KEY) ?? "null");
    isPresenting.value = kept !== null;
    if (kept) [presentedScale.value, presentedPanes.value] = kept;
    effect(() => {
      const look = JSON.stringify([presentedScale.value, presentedPanes.value]);
      if (isPresenting.value) sessionStorage.setItem(PRESENTING_KEY, look);
      else sessionStorage.removeItem(PRESENTING_KEY);
    });
  }
} catch {
  // Storage is denied, so a reload finds no lesson file either.
}

export const typeScale = computed(() => (isPresenting.value ? presentedScale.value : 1));

export const shownPanes = computed(() => {
  const available = paneNames.filter((name) => name !== "lesson" || isLessonOpen.value);
  const among = (names: string[]) => available.filter((name) => names.includes(name));
  const chosen = among(isEmbedded ? embeddedPanes : isPresenting.value ? presentedPanes.value : []);
  if (chosen.length > 0) return chosen;
  return isEmbedded ? among(DEFAULT_EMBEDDED) : available;
});

const width = signal(innerWidth);
const height = signal(innerHeight);
addEventListener("resize", () => {
  width.value = innerWidth;
  height.value = innerHeight;
});

/** "stacked" has the source above the other two; "page" scrolls as a whole. */
export const layout = computed(() => {
  const hasLesson = shownPanes.value.includes("lesson");
  if (width.value < PHONE_WIDTH_PX && (hasLesson || !isEmbedded)) return "page";
  if (height.value < PHONE_HEIGHT_PX && !isEmbedded) return "page";
  const rem = width.value / 16 / typeScale.value - (hasLesson ? LESSON_REM : 0);
  if (rem >= THREE_REM) return "three";
  return rem >= (isEmbedded ? EMBEDDED_TWO_REM : TWO_REM) ? "two" : "stacked";
});

/** Whether the page has been drawn for the first time. */
export const isDrawn = signal(false);
