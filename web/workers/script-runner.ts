/** The worker that runs a project's main.js, or a worker that this has started. */

import { init as startLexer } from "es-module-lexer/minimal";
import { MAIN_SCRIPT, type ScriptJob, type ToScriptRunner } from "./protocols/script";
import { intercept } from "./script/activity";
import type { FromNested, Nesting } from "./script/nested-workers";
import { Runtime } from "./script/runtime";

declare function importScripts(address: string): void;

// The script may replace any of these.
const [post, report] = [self.postMessage.bind(self), self.reportError.bind(self)];
const lexerStarted = startLexer();

addEventListener(
  "message",
  (event: MessageEvent<ToScriptRunner | Nesting>) => {
    const { data, ports } = event;
    event.stopImmediatePropagation();
    if (data.kind === "script") runMain(data.body);
    else if (data.kind === "nested") runNested(data, ports[0]);
  },
  { once: true },
);

async function runMain(job: ScriptJob): Promise<void> {
  await lexerStarted;
  const began = performance.now();
  const runtime: Runtime = new Runtime(job, post, () =>
    runtime.end({ kind: "finished", ms: performance.now() - began }),
  );
  addEventListener("message", (event: MessageEvent<ToScriptRunner>) => {
    event.stopImmediatePropagation();
    if (event.data.kind === "controls") runtime.host.canvas.controls = event.data.body;
  });
  // What the script posts would be taken for a forged message.
  self.postMessage = self.close = () => {};
  post({ kind: "started" });
  const loaded = runtime.activity.begin();
  runtime.modules.load(`./${MAIN_SCRIPT}`).catch(report).finally(loaded);
}

function runNested({ body, name, isModule }: Nesting, port: MessagePort): void {
  const tell = (message: FromNested) => port.postMessage(message);
  let received = 0;
  const { activity, modules, counting } = new Runtime(body, tell, () =>
    tell({ kind: "idle", received }),
  );
  // Any message may be the one on which the script ends this worker.
  if (counting) {
    intercept(self, "postMessage", (send, ...args) => {
      counting.counters.report();
      return send(...args);
    });
  }
  // Messages wait for the script to load, as they would in a worker of the browser's own.
  let early: MessageEvent[] | null = [];
  addEventListener("message", (event) => {
    if (early) event.stopImmediatePropagation();
    if (early) early.push(event);
    else received++;
    activity.begin()();
  });
  const address = `./${encodeURIComponent(name)}`;
  const loading = lexerStarted.then(() =>
    isModule ? modules.load(address) : importScripts(address),
  );
  activity.track(
    loading.catch(report).then(() => {
      const waiting = early ?? [];
      early = null;
      for (const { data, ports } of waiting) {
        dispatchEvent(new MessageEvent("message", { data, ports: [...ports] }));
      }
    }),
  );
}
