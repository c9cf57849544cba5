import { computed, signal } from "@preact/signals";
import { Query } from "../compiler/query";
import { NOTHING_PRINTED } from "../console/printed";
import type { Span } from "../source/state";
import type { Ending, Signature } from "./protocol";

/** What there is to call. The binary comes with it. */
export interface Plan {
  exports: string[];
  entry: Signature | null;
}

export interface Frame {
  name: string;
  line: number | null;
  span: Span | null;
  /** How many times in a row it is on the stack. */
  repeats: number;
}

export type Outcome =
  | Exclude<Ending, { kind: "trapped" }>
  | { kind: "trapped"; reason: string; frames: Frame[] }
  | { kind: "running" | "stopped" | "timed-out" };

/** Undefined means `main`, else the first. */
export const chosenExport = signal<string | undefined>(undefined);
export const argumentTexts = signal<string[]>([]);

export const plan = new Query<Plan>("run.plan", () => ({ call: chosenExport.value ?? null }));

/** The call that the page should be showing, or null when there is no module. */
export const wantedCall = computed(() => {
  const answer = plan.answer.value;
  if (!answer?.value || !answer.bytes) return null;
  return { wasm: answer.bytes, entry: answer.value.entry, texts: argumentTexts.value };
});
export type Call = NonNullable<typeof wantedCall.value>;

/** The call that is on screen. It stays, stale, until the next has something to show. */
export const shownRun = signal<{ call: Call; outcome: Outcome } | null>(null);
export const printed = signal(NOTHING_PRINTED);
export const isRunning = signal(false);

export const isRunStale = computed(
  () => plan.isPending.value || shownRun.value?.call !== wantedCall.value,
);
