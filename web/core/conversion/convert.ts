/** The program in another language: in the editor's place, or as a download. */

import { undo } from "@codemirror/commands";
import { batch } from "@preact/signals";
import { download as saveFile } from "../../ui/download";
import type { Converted, Losses, Plan } from "../../workers/protocols/requests.generated";
import { ask, askProgram } from "../compiler/client";
import { preview } from "../compiler/state";
import { inSlices } from "../compiler/tasks";
import { type Language, stemOf, wasm } from "../languages";
import { isOverLimit } from "../limits";
import { complain, dismissNotice, type Notice, showNotice } from "../page/notices";
import { replaceText } from "../project/commands";
import { editor } from "../project/editor";
import { binary, language, shownDocument, text } from "../project/state";
import { chosenExport, plan, planParams } from "../run/state";

export async function convertSource(target: Language): Promise<void> {
  // The call outlasts the conversion, so it must not come from a preview.
  const own = preview.peek() && askProgram("run.plan", planParams(chosenExport.peek()));
  await convert(target, async (converted) => {
    replaceSource(converted, target, (own ? await own : plan.answer.peek())?.value);
  });
}

function replaceSource(converted: Converted, target: Language, planned?: Plan | null): void {
  if (isOverLimit(converted.text)) {
    showNotice("files", {
      tone: "warning",
      text: `As ${target.label}, this program is over the editor's limit of 4 MB.`,
      action: { label: "Download it", run: () => saveConverted(converted, target) },
    });
    return;
  }
  // Conversion may reorder the exports, and so change which is called by default.
  const { entry, exports = [] } = planned ?? {};
  const losses = lossesOf(converted);
  batch(() => {
    if (entry && exports.length > 1) chosenExport.value = entry.name;
    replaceText(converted.text, target, { discards: losses.length > 0 });
  });
  editor.focus();
  showWhileUnchanged({
    tone: losses.length > 0 ? "warning" : "info",
    text: [`Converted to ${target.label}.`, ...losses].join(" "),
    action: { label: "Undo", run: () => undo(editor) },
  });
}

export async function download(target: Language): Promise<void> {
  dismissNotice("files");
  if (target === wasm) {
    const bytes = binary.peek()?.bytes ?? (await ask("binary.compiled", {})).bytes;
    if (!bytes) return complain("There is no binary until the errors are fixed.");
    save(bytes, target);
    if (!binary.peek()) tellOfDownload((await ask("convert.binary_losses", {})).value, target);
  } else if (target === language.peek()) {
    save(text.peek().toString(), target);
  } else {
    await convert(target, (converted) => saveConverted(converted, target));
  }
}

function saveConverted(converted: Converted, target: Language): void {
  save(converted.text, target);
  tellOfDownload(converted, target);
}

function tellOfDownload(lacking: Losses | null, target: Language): void {
  const losses = lacking ? lossesOf(lacking) : [];
  const text = [`Downloaded as ${target.label}.`, ...losses].join(" ");
  if (losses.length > 0) showWhileUnchanged({ tone: "warning", text });
}

async function convert(
  target: Language,
  use: (converted: Converted) => void,
  resolved = false,
): Promise<void> {
  dismissNotice("files");
  const label = `Converting to ${target.label}`;
  const ended = await inSlices(label, "convert.to", { target: target.id, resolved });
  const refusal = (reason: string) => `Not converted to ${target.label}. ${reason}`;
  if (ended.kind === "failed") complain(refusal(`Waxpad failed: ${ended.reason}`));
  if (ended.kind === "stale") showWhileUnchanged(INTERRUPTED);
  if (ended.kind !== "done") return;
  const { outcome } = ended;
  if (!("error" in outcome)) return use(outcome);
  if (!outcome.resolvable) return complain(refusal(outcome.error));
  showWhileUnchanged({
    tone: "error",
    text: refusal(withQuotes(outcome.error)),
    action: { label: "Convert the active code only", run: () => convert(target, use, true) },
  });
}

const INTERRUPTED: Notice = { tone: "info", text: "The conversion was stopped by a later change." };

function lossesOf({ defines, losses }: Losses): string[] {
  return [
    defines.length > 0 && `Conditional code was resolved with ${defines.join(", ")}.`,
    ...losses.map(withQuotes),
  ].filter((loss) => loss !== false);
}

function withQuotes(message: string): string {
  return message.replace(/`([^`]*)`/g, "“$1”");
}

/** After another edit, the notice's Undo would take back the wrong thing. */
function showWhileUnchanged(notice: Notice): void {
  showNotice("converted", { ...notice, about: "text" });
}

function save(content: BlobPart, format: Language): void {
  const stem = stemOf(shownDocument.peek().name.peek());
  saveFile(content, `${stem}.${format.id}`, format.isBinary ? "application/wasm" : undefined);
}
