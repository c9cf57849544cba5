/** Turns this worker into the world of one script, for good. */

import { Host } from "../engine/host";
import type { FromRunner } from "../protocols/runner";
import type { ScriptEnding, ScriptJob } from "../protocols/script";
import { Recorder } from "../recorder/recorder";
import { Activity } from "./activity";
import { textConsole } from "./console";
import { Counting } from "./counting";
import { Files, nativeFetch } from "./files";
import { HostModule } from "./host-module";
import { Instances } from "./instances";
import { Modules } from "./modules";
import { allowWorkers } from "./nested-workers";
import { explain, type Reported } from "./uncaught";
import { WasiModule } from "./wasi-module";
import { watchWebAssembly } from "./webassembly";

const { setTimeout: nativeTimeout } = self;

export class Runtime {
  readonly host: Host;
  readonly activity: Activity;
  readonly modules: Modules;
  private readonly hostModule: HostModule;
  private readonly wasiModule: WasiModule;
  readonly counting: Counting | null;
  private hasEnded = false;

  constructor(
    job: ScriptJob,
    private readonly post: (message: FromRunner) => void,
    onIdle: () => void,
  ) {
    const files = new Files(job.files);
    const recorder = job.isRecorded ? new Recorder(post) : null;
    this.host = new Host((progress) => {
      if (progress.kind === "printed") recorder?.printed(progress.text);
      if (this.counting) this.counting.counters.relay(progress);
      else post(progress);
    });
    this.counting = job.counting ? new Counting(job.counting, post) : null;
    this.activity = new Activity(() => {
      this.counting?.counters.report();
      onIdle();
    });
    this.hostModule = new HostModule(this.host);
    this.wasiModule = new WasiModule(this.host);
    const builtIn = { host: this.hostModule.exports, wasi: this.wasiModule.exports };
    this.modules = new Modules(files, this.activity, builtIn);
    const instances = new Instances(
      job.modules,
      files,
      this.activity,
      this.hostModule,
      recorder,
      this.counting,
    );
    const write = (text: string) => this.host.output.write(text);
    Object.assign(console, textConsole(write));
    this.activity.watchPlatform();
    files.serve(this.activity, (text) => write(`${text}\n`));
    watchWebAssembly(instances, nativeFetch);
    allowWorkers({ ...job, isRecorded: false }, files, this.activity, post, (ending) =>
      this.end(ending),
    );

    const onUncaught = (event: Event, thrown: unknown, reported?: Reported) => {
      const ending = explain(thrown, files, instances, reported);
      // The script's own listeners come after this one, and may say that they have dealt with it.
      let isHandled = false;
      event.preventDefault();
      event.preventDefault = () => {
        isHandled = true;
      };
      const done = this.activity.begin();
      nativeTimeout(() => {
        if (!isHandled) this.end(ending);
        done();
      });
    };
    addEventListener("error", (event) => onUncaught(event, event.error, event));
    addEventListener("unhandledrejection", (event) => onUncaught(event, event.reason));
  }

  /** The first ending is the run's. As in a page, other callbacks go on, and may fail too. */
  end(ending: ScriptEnding): void {
    this.host.output.close();
    this.hostModule.flush();
    this.counting?.counters.report();
    const files = this.wasiModule.written();
    if (files.length > 0) this.post({ kind: "wrote", files });
    if (!this.hasEnded) this.post({ kind: "reply", reply: ending });
    else if (ending.kind === "uncaught") this.host.output.write(`Uncaught ${ending.error}\n`);
    this.hasEnded = true;
  }
}
