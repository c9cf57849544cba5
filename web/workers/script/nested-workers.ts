/** Lets a script start a `Worker` from one of its files, with the same files and console. */

import type { FromRunner } from "../protocols/runner";
import type { ScriptEnding, ScriptJob } from "../protocols/script";
import type { Activity } from "./activity";
import type { Files } from "./files";

/** The first message to such a worker, which comes with a port for all that is not the script's. */
export interface Nesting {
  kind: "nested";
  body: ScriptJob;
  name: string;
  isModule: boolean;
}

/** `idle` counts the messages that the worker had got by the time it had nothing left to do. */
export type FromNested = FromRunner | { kind: "idle"; received: number };

const LAST_REPORT_MS = 100;

export function allowWorkers(
  job: ScriptJob,
  files: Files,
  activity: Activity,
  post: (message: FromRunner) => void,
  end: (ending: ScriptEnding) => void,
): void {
  const runtime = location.href;
  self.Worker = class extends Worker {
    #sent = 0;
    #rest: (() => void) | null = activity.begin();
    #isTerminated = false;

    constructor(address: string | URL, options?: WorkerOptions) {
      const name = files.nameAt(address);
      if (name === null || !files.bytes(name)) throw new TypeError(files.missing(`${address}`));
      super(runtime);
      const { port1, port2 } = new MessageChannel();
      const isModule = options?.type === "module";
      super.postMessage({ kind: "nested", body: job, name, isModule } satisfies Nesting, [port2]);
      port1.onmessage = ({ data }: MessageEvent<FromNested>) => {
        if (data.kind === "reply") this.#fail(data.reply as ScriptEnding);
        else if (data.kind !== "idle") post(data);
        else if (data.received >= this.#sent) this.#settle();
      };
    }

    override postMessage(message: unknown, options?: Transferable[] | StructuredSerializeOptions) {
      super.postMessage(message, options as StructuredSerializeOptions);
      this.#sent++;
      if (!this.#isTerminated) this.#rest ??= activity.begin();
    }

    override terminate(): void {
      super.terminate();
      this.#isTerminated = true;
      // Its last counts come by another port than its messages, and the run waits for a timer.
      if (job.counting) setTimeout(() => {}, LAST_REPORT_MS);
      this.#settle();
    }

    #fail(ending: ScriptEnding): void {
      const message = ending.kind === "uncaught" && `Uncaught ${ending.error}`;
      const isUnhandled =
        !message || this.dispatchEvent(new ErrorEvent("error", { message, cancelable: true }));
      if (isUnhandled) end(ending);
    }

    #settle(): void {
      this.#rest?.();
      this.#rest = null;
    }
  };
}
