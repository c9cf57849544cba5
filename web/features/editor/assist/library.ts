/** Folds away the library that follows the user's own code in a whole program. */

import { reactive } from "../../../core/project/reactive";
import { language } from "../../../core/project/state";
import { foldedLibrary } from "../../../ui/folded-library";

const folded = foldedLibrary(({ doc }) => {
  const start = language.peek().libraryStart;
  const from = start ? doc.toString().search(start) : -1;
  return from > 0 ? [{ from, to: doc.length }] : [];
});

export const libraryFolding = reactive(() => (language.value.libraryStart ? folded : []));
