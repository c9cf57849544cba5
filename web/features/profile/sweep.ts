/** Counts a call for a range of values of one argument. */

import type { Profiled } from "../../core/run/profile";

const MOST_STEPS = 24;
/** A sweep that ends with fewer points is made again over the range that it could reach. */
const FEWEST_POINTS = 6;

export interface Sweep {
  points: [argument: number, count: number][];
  /** Values for which the call did not return. */
  skipped: number[];
  /** The value at which the call became too long, and the sweep ended. */
  end?: { at: number; isOverBudget: boolean };
}

/** Whole numbers, evenly spread, with both ends. */
export function spread(least: number, most: number): number[] {
  const steps = Math.min(most - least, MOST_STEPS);
  const valueAt = (step: number) => least + Math.round((most - least) * (step / steps));
  return Array.from({ length: steps + 1 }, (_, step) => valueAt(step));
}

/** `count` must bound each call, and `report` gets the sweep so far. A stopped call ends it. */
export async function sweep(
  least: number,
  most: number,
  count: (value: number) => Promise<Pick<Profiled, "outcome" | "profile">>,
  report: (soFar: Sweep) => void,
): Promise<Sweep> {
  const found: Sweep = { points: [], skipped: [] };
  for (const value of spread(least, most)) {
    const { outcome, profile } = await count(value);
    if (outcome === "stopped") break;
    if (outcome === "over-budget" || outcome === "timed-out") {
      const end = { at: value, isOverBudget: outcome === "over-budget" };
      const canNarrow = value > least && value < most && most - least > MOST_STEPS;
      if (!canNarrow || found.points.length >= FEWEST_POINTS) return { ...found, end };
      return { end, ...(await sweep(least, value, count, report)) };
    }
    if (outcome === "returned" && profile) found.points.push([value, profile.total]);
    else found.skipped.push(value);
    report(found);
  }
  return found;
}
