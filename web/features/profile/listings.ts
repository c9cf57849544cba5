/** The texts that a profile has counts by line for. */

import type { Text } from "@codemirror/state";
import { documents } from "../../core/project/state";
import type { Profile, ProfiledFile } from "../../workers/protocols/requests.generated";

export interface Listing extends ProfiledFile {
  /** What its lines and spans belong to. */
  text: Text;
}

/** Notes the project's texts as they are now, for a profile that comes later. */
export function listingsOfNow(): (profile: Profile) => Listing[] {
  const held = documents
    .peek()
    .map(({ id, name, text }) => ({ document: id, name: name.peek(), text: text.peek() }));
  return ({ files, originals }) =>
    held.flatMap(({ document, name, text }) => {
      const module = files.find((file) => file.document === document);
      if (module) return { ...module, text };
      // A binary's source may be shorter than the one that it was compiled from.
      const lines = originals
        .find((original) => original.name === name)
        ?.lines.filter(([number]) => number <= text.lines);
      if (!lines) return [];
      const unrun = lines.flatMap(([number, count]) => (count ? [] : codeOn(text, number)));
      return { document, name, text, lines, unrun };
    });
}

/** A line, less its indentation. */
export function codeOn(text: Text, number: number) {
  const line = text.line(number);
  return { from: line.to - line.text.trimStart().length, to: line.to };
}
