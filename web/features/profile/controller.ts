/** Keeps the profile up to date, for as long as the view is showing. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { currentReports } from "../../core/compiler/state";
import { AUTOMATIC_RUN_MS } from "../../core/limits";
import { stopBinaryen } from "../../core/optimiser/client";
import { whileWorking } from "../../core/page/work";
import { project, projectSignal } from "../../core/project/state";
import {
  type CallToProfile,
  openScript,
  type Profiled,
  type ProfileOptions,
  profileCall,
  profileScript,
} from "../../core/run/profile";
import { type Call, lastPress } from "../../core/run/state";
import { compact } from "./figures";
import { type Listing, listingsOfNow } from "./listings";
import { optimise, shownOutcome, type Wanted, wanted } from "./subject";

/** Quicker work ends without its progress ever having been seen. */
const QUIET_MS = 300;

export interface Counted extends Pick<Profiled, "outcome" | "reason" | "profile"> {
  of: Wanted;
  listings: Listing[];
  /** Binaryen's output, if that is what ran. */
  binary?: Uint8Array;
}

export const isCut = ({ outcome }: Pick<Counted, "outcome">) =>
  outcome === "stopped" || outcome === "timed-out";

/** The profile that is on screen. It stays, stale, until the next is ready. */
export const counted = projectSignal<Counted | null>(null);
export const isCurrent = computed(() => counted.value?.of === wanted.value);
export const progress = signal<string | null>(null);

/** Stopping shows the counts so far, and abandoning shows nothing. */
let underWay: { stop(): void; abandon(): void } | null = null;

/** Works until the function that this returns is called. */
export function keepCounting(): () => void {
  let seen = lastPress.peek();
  /** Run or Stop, pressed while the text was still being compiled. */
  let early: typeof seen = null;
  const stops = [
    effect(() => {
      const now = wanted.value;
      untracked(() => {
        if (!now) return;
        if (early || !isCurrent.value) begin(now, early?.button !== "run");
        if (early?.button === "stop") underWay?.stop();
        early = null;
      });
      return () => underWay?.abandon();
    }),
    lastPress.subscribe((press) => {
      if (press === seen) return;
      seen = press;
      const now = wanted.peek();
      if (!now) early = press;
      else if (press?.button === "run") begin(now, false);
      else underWay?.stop();
    }),
    project.subscribe(() => {
      early = null;
    }),
    effect(() => {
      if (!shownOutcome.value || shownOutcome.value === "held") counted.value = null;
      if (currentReports.value?.some(({ size }) => size === null)) early = null;
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

function begin(of: Wanted, hasLimit: boolean): void {
  underWay?.abandon();
  const stopper = new AbortController();
  const over = Promise.withResolvers<void>();
  let latest = "Counting";
  const quiet = setTimeout(() => {
    progress.value = latest;
  }, QUIET_MS);
  const mine = {
    stop() {
      stopper.abort();
      if (of.recipe) stopBinaryen();
    },
    abandon() {
      underWay = progress.value = null;
      stopper.abort();
      clearTimeout(quiet);
      over.resolve();
    },
  };
  const report = (label: string, fraction?: number) => {
    latest = fraction === undefined ? label : `${label}: ${Math.floor(100 * fraction)}%`;
    if (underWay === mine && progress.peek()) progress.value = latest;
  };
  underWay = mine;
  whileWorking(over.promise);
  const listingsOf = listingsOfNow();
  const limitMs = hasLimit ? AUTOMATIC_RUN_MS : undefined;
  count(of, stopper.signal, limitMs, report).then((found) =>
    batch(() => {
      if (underWay !== mine) return;
      // Counts come in reports, so a run that was cut short may have done more than they say.
      const profile = isCut(found) && found.profile?.total === 0 ? null : found.profile;
      counted.value = { ...found, of, profile, listings: profile ? listingsOf(profile) : [] };
      mine.abandon();
    }),
  );
}

async function count(
  { call, recipe }: Wanted,
  signal: AbortSignal,
  limitMs: number | undefined,
  report: (label: string, fraction?: number) => void,
): Promise<Omit<Counted, "of" | "listings">> {
  const options: ProfileOptions = {
    signal,
    limitMs,
    onPreparing: (fraction) => report("Preparing", fraction),
    onCounted: (total) => report(`Counting: ${compact(total)}`),
  };
  if (!call) return profileScript(openScript(), options);
  const failed = (reason: string) => ({ outcome: "failed" as const, reason, profile: null });
  if (typeof call.invocation === "string") return failed(call.invocation);
  const binary = recipe ? await optimise(call, recipe, signal, report) : undefined;
  if (typeof binary === "string") return failed(binary);
  return { ...(await profileCall(toProfile(call, binary), options)), binary };
}

export function toProfile(call: Call, binary: Uint8Array | undefined): CallToProfile {
  const { input, entry, texts, plan, writes } = call;
  const invocation = typeof call.invocation === "string" ? undefined : call.invocation;
  const { document } = input;
  return { document, binary, call: entry?.name, texts, given: plan.given, invocation, writes };
}
