import type { Text } from "@codemirror/state";
import { computed, signal } from "@preact/signals";
import type { ComponentType } from "preact";
import type { Params } from "../../workers/protocols/compiler";
import type { Plan, Problem, Slot } from "../../workers/protocols/requests.generated";
import type { Files, MemoryWrite, Picture } from "../../workers/protocols/runner";
import { Query } from "../compiler/query";
import { programInput } from "../compiler/state";
import type { Document } from "../project/document";
import { mainScript } from "../project/state";
import type { Instance, Settled } from "./instance";
import { invocationFor } from "./invocation";
import { NOTHING_PRINTED } from "./printed";

export type Outcome = Settled | { kind: "running" | "stopped" | "timed-out" | "held" };

/** Undefined means `main`, else the first. */
export const chosenExport = signal<string | undefined>(undefined);
export const argumentTexts = signal<string[]>([]);
/** What a lesson's check puts into memory before its call. It goes when those arguments do. */
export const presetMemory = signal<{ texts: string[]; writes: MemoryWrite[] } | null>(null);
export const memoryWrites = computed(() =>
  presetMemory.value?.texts === argumentTexts.value ? presetMemory.value.writes : undefined,
);
/** What is typed for the module's blanks, by name. */
export const blankTexts = signal<Record<string, string>>({});

/** What a request for a plan takes. With nothing given, a recorded answer can serve. */
export function planParams(call: string | undefined): Params<"run.plan"> {
  const given = blankTexts.value;
  return { call: call ?? null, ...(Object.keys(given).length > 0 && { given }) };
}

export const plan = new Query("run.plan", () => planParams(chosenExport.value), programInput);

/** It changes only if the sources do, so that an edit does not read the files again. */
const readsAsText = computed(() => plan.answer.value?.value?.reads.join());
/** What the program gets through WASI, or what is wrong with a field. */
export const invocation = computed(() =>
  invocationFor(readsAsText.value ? (readsAsText.value.split(",") as Plan["reads"]) : []),
);

/** The call that the page should be showing, or null when there is no module or a script runs. */
export const wantedCall = computed(() => {
  const answer = plan.answer.value;
  if (!answer?.value || !answer.bytes || mainScript.value) return null;
  if (answer.input.language.isTestScript) return null;
  const { bytes: wasm, value, input } = answer;
  const texts = argumentTexts.value;
  const writes = memoryWrites.value;
  return {
    wasm,
    plan: value,
    entry: value.entry,
    input,
    texts,
    writes,
    invocation: invocation.value,
  };
});
export type Call = NonNullable<typeof wantedCall.value>;

export interface ShownRun {
  call: Call;
  outcome: Outcome;
  instance?: Instance;
}

/** The call that is on screen. It stays, stale, until the next has something to show. */
export const shownRun = signal<ShownRun | null>(null);
export const printed = signal(NOTHING_PRINTED);
export const picture = signal<Picture | null>(null);
/** The files that the run on screen made or changed. */
export const written = signal<Files>([]);
export const animation = signal<"playing" | "paused" | null>(null);
export const isRunning = signal(false);
/** A new object at each press of Run or Stop, for what runs beside the call on screen. */
export const lastPress = signal<{ button: "run" | "stop" } | null>(null);

/** Whether Run calls the instance that is there. Otherwise each call has a fresh one. */
export const isKeeping = signal(false);
/** The calls that the instance has had. */
export const history = signal<ShownRun[]>([]);
/** The types of `$1`, `$2` and so on. */
export const earlierResults = computed<Slot[]>(() =>
  isKeeping.value
    ? history.value.flatMap(({ call, outcome }) =>
        outcome.kind === "returned" ? (call.entry?.results ?? []) : [],
      )
    : [],
);

export const isRunStale = computed(() => {
  const [shown, wanted] = [shownRun.value?.call, wantedCall.value];
  if (isKeeping.value) return plan.isStale.value || shown?.input !== wanted?.input;
  return plan.isPending.value || shown !== wanted;
});

/** What Run and Stop act on in a project that has a script, once the code for that has loaded. */
export const scriptControls = signal<Record<"run" | "stop" | "keepGoing", () => void> | null>(null);

/** The same for a test script, with what the Result pane shows of it. */
export const testControls = signal<{ run(): void; stop(): void; Result: ComponentType } | null>(
  null,
);

/** The uncaught error of the script's last run, at the line where it was thrown. */
export const scriptFault = signal<{ document: Document; text: Text; problem: Problem } | null>(
  null,
);
