/** A run of a project's script that is not shown, such as one that checks an exercise. */

import { MAIN_SCRIPT, type ScriptEnding, type ScriptJob } from "../../workers/protocols/script";
import { askAbout } from "../compiler/client";
import { stemOf } from "../languages";
import { Runner } from "./runners";
import { isGenuine } from "./script-messages";
import type { Subject } from "./subject";
import { type Checked, Trial } from "./trial";

export type ScriptFiles = Pick<Subject, "modules" | "others">;

export async function checkScript(subject: Subject, signal: AbortSignal): Promise<Checked> {
  const trial = new Trial(signal);
  if (!subject.hasScript) return trial.ended("failed", `The project has no ${MAIN_SCRIPT}.`);
  const runner = new Runner("script-runner", isGenuine);
  try {
    const body = await scriptJobOf(subject);
    const ending = await trial.watch(
      (events) => runner.send({ kind: "script", body }, events) as Promise<ScriptEnding>,
    );
    return scriptEnded(trial, ending);
  } catch (error) {
    return trial.ended("failed", (error as Error).message);
  } finally {
    runner.close();
  }
}

export function scriptEnded(trial: Trial, ending: ScriptEnding | null): Checked {
  if (ending?.kind === "finished") return trial.ended("returned", "");
  if (ending?.kind !== "uncaught") return trial.endedEarly(ending);
  const { isTrap, error } = ending;
  return isTrap ? trial.ended("trapped", error) : trial.ended("failed", `Uncaught ${error}`);
}

export async function scriptJobOf({ modules, others }: ScriptFiles): Promise<ScriptJob> {
  const job: ScriptJob = { files: Object.fromEntries(others), modules: {} };
  const answers = await Promise.all(modules.map((module) => askAbout(module, "script.module", {})));
  for (const [at, module] of modules.entries()) {
    const { value, bytes, failure } = answers[at];
    if (!value || !bytes) throw new Error(failure ?? `${module.name} has errors.`);
    const served = `${stemOf(module.name)}.wasm`;
    [job.files[served], job.modules[served]] = [bytes, value];
  }
  return job;
}
