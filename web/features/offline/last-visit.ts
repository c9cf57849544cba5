import { ask } from "../../core/compiler/client";
import { keepForNextVisit } from "../../core/compiler/recordings";
import { compilerStatus, currentlyCompiled } from "../../core/compiler/state";
import { hasFiles } from "../../core/project/state";
import { chosenExport } from "../../core/run/state";

const PAUSE_MS = 2000;
const MAX_CHARACTERS = 500_000;

/** Records the answers about the text whenever the typing pauses, to open with on the next visit. */
export function recordForNextVisit(): void {
  let pause = 0;
  currentlyCompiled.subscribe(() => {
    clearTimeout(pause);
    pause = window.setTimeout(record, PAUSE_MS);
  });
}

async function record(): Promise<void> {
  const current = currentlyCompiled.peek();
  if (!current || current.size === null || compilerStatus.peek() !== "ready") return;
  const { input, ...compiled } = current;
  if (hasFiles.peek() || input.language.isBinary || input.text.length > MAX_CHARACTERS) return;
  const call = chosenExport.peek() ?? null;
  const { value: answers } = await ask("opening.answers", { call });
  if (!answers || currentlyCompiled.peek() !== current) return;
  const { text, language, defines } = input;
  const source = { name: "", language: language.id, text: text.toString() };
  const modules = [{ ...source, compiled, answers, runs: [] }];
  await keepForNextVisit({ modules, isLinked: true, defines });
}
