/** `<body data-state>` and `<body data-compiler>`, which tools outside the page rely on. */

import { computed, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { watchedQueries } from "../compiler/query";
import { compilerStatus, currentlyCompiled } from "../compiler/state";
import { isRunning } from "../run/state";

const unfinishedWork = signal(0);

/** Keeps the page from being `ready` until the work is done. A `Query` does that by itself. */
export async function whileWorking<T>(work: Promise<T>): Promise<T> {
  unfinishedWork.value = unfinishedWork.peek() + 1;
  try {
    return await work;
  } finally {
    unfinishedWork.value = unfinishedWork.peek() - 1;
  }
}

export const pageState = computed(() => {
  const isWorking =
    !currentlyCompiled.value ||
    unfinishedWork.value > 0 ||
    watchedQueries.value.some((query) => query.isPending.value);
  if (isWorking) return compilerStatus.value === "ready" ? "working" : "loading";
  return isRunning.value ? "running" : "ready";
});

/** The page stops being ready at once, but becomes ready only when it has been drawn. */
export function PageState() {
  const state = pageState.value;
  useLayoutEffect(() => {
    const { dataset } = document.body;
    const stops = [
      compilerStatus.subscribe((status) => {
        dataset.compiler = status;
      }),
      pageState.subscribe((latest) => {
        if (latest !== "ready") dataset.state = latest;
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, []);
  useLayoutEffect(() => {
    if (state === pageState.peek()) document.body.dataset.state = state;
  });
  return null;
}
