import { computed } from "@preact/signals";
import { watchedQueries } from "../compiler/query";
import { compilerStatus, currentReports, preview } from "../compiler/state";
import { unfinishedWork } from "../page/work";
import { isRunning } from "./state";

export const pageState = computed(() => {
  // A preview does for the reports, until there is a compiler to check it.
  const isCompiling = preview.value ? compilerStatus.value === "ready" : !currentReports.value;
  const isWorking =
    isCompiling ||
    unfinishedWork.value > 0 ||
    watchedQueries.value.some((query) => query.isPending.value);
  if (isWorking) return compilerStatus.value === "ready" ? "working" : "loading";
  return isRunning.value ? "running" : "ready";
});
