/** All of the result pane that a plain number does not need, downloaded on first use. */

import { signal } from "@preact/signals";
import type * as Details from "./details/all";
import type { Value } from "./protocol";
import type { Outcome } from "./state";

export const details = signal<typeof Details | null>(null);

export async function loadDetails(): Promise<typeof Details | null> {
  details.value = details.peek() ?? (await import("./details/all").catch(() => null));
  return details.peek();
}

export function isExpandable({ handle, type, text }: Value): boolean {
  return handle !== undefined || (type === "v128" && text !== "?");
}

export function needsDetails(outcome: Outcome): boolean {
  if (outcome.kind === "returned") return outcome.values.some(isExpandable);
  return outcome.kind === "trapped" && (outcome.payload ?? []).some(isExpandable);
}
