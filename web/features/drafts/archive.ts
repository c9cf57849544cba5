import { strToU8, zipSync } from "fflate?zip";
import type { Draft } from "../../core/drafts/store";
import { parseFragment } from "../../core/links/fragment";
import { FILES, projectFrom, storedKind } from "../../core/links/stored";

/** A zip with a file or a folder for each draft. The numbers keep the order, and the names apart. */
export function archive(drafts: Draft[]): Uint8Array<ArrayBuffer> {
  const files = drafts.flatMap(({ summary, content }, index) => {
    const project = projectFrom(content.text, parseFragment(content.settings));
    const words = summary.title.match(/[\p{L}\p{N}]+/gu) ?? [];
    const stem = [String(index + 1).padStart(3, "0"), ...words.slice(0, 6)].join("-").slice(0, 60);
    const entry = (path: string, bytes: Uint8Array) => [path, [bytes, { mtime: summary.savedAt }]];
    const documents = project.documents.peek();
    if (storedKind(project) === FILES) {
      return documents
        .filter((each) => !each.isStoredByName)
        .map((each) => entry(`${stem}/${each.name.peek()}`, each.bytes()));
    }
    const { language, binary } = documents[0].kind.peek();
    const extension = language.isBinary && !binary?.bytes ? "txt" : language.id;
    return [entry(`${stem}.${extension}`, binary?.bytes ?? strToU8(content.text))];
  });
  return zipSync(Object.fromEntries(files)) as Uint8Array<ArrayBuffer>;
}
