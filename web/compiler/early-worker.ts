/**
 * Starts the compiler's downloads before the rest of the page's script has arrived. index.html
 * loads this module by itself, so it must import next to nothing.
 */

import { workers } from "waxpad:workers";

interface Started {
  worker: Worker;
  /** What it has said so far. */
  events: (MessageEvent | ErrorEvent)[];
}

const isEmbedded = new URLSearchParams(location.search).has("embed");
/** It has a recording, whose result should not have to share the network and the processor. */
export const isFrontPage = location.hash === "";
let unclaimed = isEmbedded || isFrontPage ? null : start();

export function takeWorker(): Started {
  const started = unclaimed ?? start();
  unclaimed = null;
  return started;
}

function start(): Started {
  const worker = new Worker(workers.compiler.url, { type: "module" });
  const events: Started["events"] = [];
  worker.onmessage = worker.onerror = (event: MessageEvent | ErrorEvent) => events.push(event);
  return { worker, events };
}
