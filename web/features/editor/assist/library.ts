/** Folds away the library that follows the user's own code in a whole program. */

import { reactive } from "../../../core/project/reactive";
import { language } from "../../../core/project/state";
import { foldedAway } from "../../../ui/folded-away";

const folded = foldedAway(({ doc }) => {
  const start = language.peek().libraryStart;
  const from = start ? doc.toString().search(start) : -1;
  return from > 0 ? [{ from, to: doc.length, what: "the library" }] : [];
});

export const libraryFolding = reactive(() => (language.value.libraryStart ? folded : []));
