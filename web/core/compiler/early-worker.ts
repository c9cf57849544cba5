/**
 * Starts the compiler and a runner before the rest of the page's script has arrived. index.html
 * loads this module by itself, so it must import next to nothing.
 */

import { workers } from "waxpad:workers";
import { browserFault } from "../../workers/common/start-failures";
import { keepSpare } from "../sandbox/worker";

interface Started {
  worker: Worker;
  /** What it has said so far. */
  events: (MessageEvent | ErrorEvent)[];
}

const isEmbedded = new URLSearchParams(location.search).has("embed");
const keys = new URLSearchParams(location.hash.slice(1));
const isTour = keys.has("lesson") && !["code", "files", "course"].some((key) => keys.has(key));
const startsLater = isEmbedded || browserFault() !== null;
/**
 * The front page, the tour and a preview have a result without the compiler, which waits for it.
 * But on a first visit to a link, the long download would be held up by more than the result gains.
 */
export const givesWay = location.hash === "" || isTour || (keys.has("preview") && isLaterVisit());
let unclaimed = startsLater || givesWay ? null : start(false);

function isLaterVisit(): boolean {
  const [page] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return page?.workerStart > 0; // The service worker has answered.
}

export function takeWorker(isRetry: boolean): Started {
  const started = unclaimed ?? start(isRetry);
  unclaimed = null;
  return started;
}

function start(isRetry: boolean): Started {
  // The name is all that a worker can be told before it starts.
  const name = [isRetry && "retry", isEmbedded && "embed"].filter(Boolean).join(" ");
  const worker = new Worker(workers.compiler.url, { type: "module", name });
  const events: Started["events"] = [];
  worker.onmessage = worker.onerror = (event: MessageEvent | ErrorEvent) => events.push(event);
  return { worker, events };
}

if (!startsLater) keepSpare("runner");
