/** What has just run and what is next, for every view to mark. */

import type { Text } from "@codemirror/state";
import { computed } from "@preact/signals";
import type { Document } from "../../core/project/document";
import type { PageSpan, Place, SteppedLine } from "../../workers/protocols/requests.generated";
import { type Marks, spanOfLine } from "./code-marks";
import {
  currentScene,
  documentOf,
  isInLibrary,
  nextInText,
  originalOf,
  pickedFrame,
  spanOf,
  traced,
} from "./controller";

export interface Located {
  document?: Document;
  /** In a test script, the index of the directive that holds its module. */
  scriptModule?: number;
  place: Place;
  span?: PageSpan;
  original?: SteppedLine;
}

export const places = computed(() => {
  const scene = currentScene.value;
  if (!scene) return null;
  const picked = pickedFrame.value;
  const isTrap = scene.status === "trapped";
  const top = scene.status !== "paused" || scene.firstFrame > 0 ? undefined : scene.frames[0];
  // The user's own call stands for the trap or the write that happened inside it.
  const isCause =
    picked?.activation === scene.original?.inSource &&
    (isTrap || traced.value?.answer === "written");
  // Code that is in no text is marked at the call that led to it, once the last step is in none either.
  const standIn = top && !(scene.last && spanOf(scene, scene.last)) && nextInText(scene);
  // Back in the user's own code, the library stays folded away.
  const last =
    isInLibrary(scene, scene.last) && top && !isInLibrary(scene, top) ? null : scene.last;
  const pair = !picked ? [last, top] : isCause ? [picked, null] : [null, picked];
  const [ran, next] = pair.map((at): Located | null =>
    at
      ? {
          document: documentOf(scene, at),
          scriptModule: scene.scriptModules[at.module],
          place: ["func", at.function, at.ordinal],
          span: spanOf(scene, (at === top && standIn) || at),
          original: originalOf(scene, at),
        }
      : null,
  );
  return { ran, next, isTrap, picked, leading: next ?? ran };
});

/** Those of them that `spanOf` finds in one text. */
export function marksBy(spanOf: (at: Located) => PageSpan | null | undefined): Marks {
  const { ran, next, isTrap } = places.value ?? {};
  return { ran: ran && spanOf(ran), next: next && spanOf(next), isTrap };
}

/** In the text of a binary's source. */
export function originalMarks(source: string, text: Text): Marks {
  return marksBy(({ original }) =>
    original?.source === source ? spanOfLine(text, original.line) : null,
  );
}
