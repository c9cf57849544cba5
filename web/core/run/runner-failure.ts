import { workers } from "waxpad:workers";
import { browserFault, downloadAfresh, whyScriptFailed } from "../../workers/common/start-failures";
import { recompile } from "../compiler/state";
import { dismissNotice, showNotice } from "../page/notices";
import type { WorkerKind } from "../sandbox/worker";

const REFUSED = "its sandbox was blocked, perhaps by the host's own Content-Security-Policy";

/** Offers Retry for a runner that did not load, and gives the error for the run that needed it. */
export async function runnerFailure(kind: WorkerKind, isRefused: boolean): Promise<Error> {
  // The plain runner comes with the page, so only a refusal can stop it.
  const { url } = workers["script-runner"];
  const fault = browserFault();
  const cause = fault ?? (isRefused || kind === "runner" ? REFUSED : await whyScriptFailed(url));
  const text = `The runner could not be loaded: ${cause}.`;
  const retry = async () => {
    dismissNotice("runner");
    await downloadAfresh([url]);
    recompile();
  };
  // The compiler's notice tells of a fault of the browser.
  if (!fault) {
    showNotice("runner", { tone: "error", text, action: { label: "Retry", run: retry } });
  }
  return new Error(text);
}
