import { parseFragment } from "../links/fragment";
import type { Program } from "../links/program";
import { reportStorageFault } from "./keeper";
import { listDrafts, readContent } from "./store";

export interface Restored extends Program {
  draftId: string;
}

/** The draft with this id, or else the newest; nothing if there is none to be had. */
export async function findDraft(id?: string): Promise<Restored | undefined> {
  try {
    const draftId = id ?? (await listDrafts()).at(0)?.id;
    const content = draftId && (await readContent(draftId));
    if (!content) return undefined;
    const settings = { ...parseFragment(content.settings), code: "" };
    return { draftId, text: content.text, settings };
  } catch (error) {
    reportStorageFault(error);
    return undefined;
  }
}
