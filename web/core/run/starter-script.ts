/** A first main.js, which makes the call that the call form shows. */

import type { Plan, WasiOptions } from "../../workers/protocols/requests.generated";
import type { Literal } from "../../workers/protocols/runner";
import { MAIN_SCRIPT } from "../../workers/protocols/script";
import { askAbout } from "../compiler/client";
import { programInput } from "../compiler/state";
import { javascript } from "../languages";
import { changeFiles } from "../page/change-files";
import { complain } from "../page/notices";
import { Document } from "../project/document";
import { editor } from "../project/editor";
import { documents, mainScript, modules, project } from "../project/state";
import { literalText, parseArguments } from "./arguments";
import { invocationFor } from "./invocation";
import { argumentTexts, blankTexts, chosenExport, planParams } from "./state";

/** Throws if a module has errors. */
export async function starterScript(): Promise<string> {
  if (modules.peek().length === 0) return "";
  const { document, name } = programInput.peek();
  const [texts, given] = [argumentTexts.peek(), blankTexts.peek()];
  // The plan on screen may be of an earlier text.
  const planned = await askAbout(document, "run.plan", planParams(chosenExport.peek()));
  if (!planned.value) throw new Error(planned.failure ?? `${name} has errors.`);
  const { entry, reads } = planned.value;
  // With no earlier results, each argument is a literal.
  const parsed = parseArguments(entry?.params ?? [], texts, []) as Literal[] | string;
  const args = typeof parsed === "string" ? null : parsed.map(literalText);
  const call = entry?.name ?? null;
  const params = { call, args, given, wasi: wasiOptions(reads) };
  const { value, failure } = await askAbout(document, "starter.script", params);
  if (value && "text" in value) return value.text;
  throw new Error(value?.error ?? failure);
}

function wasiOptions(reads: Plan["reads"]): WasiOptions | null {
  const invocation = invocationFor(reads);
  if (typeof invocation === "string") throw new Error(invocation);
  if (!invocation) return null;
  const files = invocation.files?.map(([name]) => name) ?? null;
  return { ...invocation, input: new TextDecoder().decode(invocation.input), files };
}

export async function addStarterScript(): Promise<void> {
  const wanted = project.peek();
  const text = await starterScript().catch((error: Error) => error);
  if (project.peek() !== wanted || mainScript.peek()) return;
  if (text instanceof Error) return complain(`No script was added. ${text.message}`);
  const script = new Document(text, { language: javascript }, MAIN_SCRIPT);
  const fault = changeFiles([...documents.peek(), script], script);
  if (fault) complain(`No script was added. ${fault}`);
  else editor.focus();
}
