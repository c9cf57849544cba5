import { ask, askProgram } from "../../core/compiler/client";
import { compilerStatus, programInput, sources } from "../../core/compiler/state";
import { parseFragment } from "../../core/links/fragment";
import { MAX_PREVIEWED_LINK, previewValue } from "../../core/links/preview";
import { hasFiles, mainScript, moduleDocument, modules } from "../../core/project/state";
import { blankTexts, chosenExport } from "../../core/run/state";

/** Nobody should wait long for a link because the compiler is busy. */
const PATIENCE_MS = 3000;
/** The key, and an embed's list of panes. */
const RESERVED = 60;

/** The link to the open program with a preview, if one fits. Only our own compiler makes it. */
export async function withPreview(link: string): Promise<string> {
  const room = MAX_PREVIEWED_LINK - link.length - RESERVED;
  if (room <= 0 || compilerStatus.peek() !== "ready") return link;
  const linked = sources.peek();
  const made = mainScript.peek()
    ? ask("preview.make_for_script", { served: modules.peek().map(({ id }) => id), room })
    : askProgram("preview.make", {
        file: hasFiles.peek() ? programInput.peek().name : "",
        shown: moduleDocument.peek().id,
        call: chosenExport.peek() ?? null,
        given: blankTexts.peek(),
        room,
      });
  const late = new Promise<undefined>((giveUp) => setTimeout(giveUp, PATIENCE_MS));
  const data = (await Promise.race([made, late]))?.value;
  if (!data || sources.peek() !== linked) return link;
  return `${link}&preview=${previewValue(data, parseFragment(new URL(link).hash))}`;
}
