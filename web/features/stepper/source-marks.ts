/** Shows in the editor what has just run, what is next, and the breakpoints. */

import { computed, effect, signal } from "@preact/signals";
import { scriptModule } from "../../core/compiler/state";
import { editor, extendEditor, showDocument } from "../../core/project/editor";
import { following, reactive } from "../../core/project/reactive";
import {
  binary,
  documents,
  focus,
  isModuleShown,
  language,
  moduleDocument,
  shownDocument,
} from "../../core/project/state";
import { type SteppedPlace, steppedPlaces } from "../../core/run/stepping";
import { reveal } from "../../ui/folded-library";
import { breakpointLines, toggleLine } from "./breakpoints";
import { codeMarks, scrollToMarks, setMarks } from "./code-marks";
import { shown } from "./controller";
import { type Located, marksBy, originalMarks, places } from "./places";
import { isByLine } from "./playing";

/** The project's files that are the sources of its binaries. */
const originalFiles = computed(() => {
  const names = shown.value?.scene?.original?.files ?? [];
  return documents.value.filter(({ name }) => names.includes(name.value));
});

/** Whether the text in the editor can have breakpoints. */
export const hasGutter = computed(() =>
  isModuleShown.value ? !binary.value : originalFiles.value.includes(shownDocument.value),
);

const shownMarks = computed(() => {
  const document = shownDocument.value;
  if (!document.isModule) return originalMarks(document.name.value, document.text.value);
  return marksBy((at) => (at.document === document ? at.span : null));
});

/** After an edit nothing is kept in sight, since the editor is the user's. */
const isFollowed = () => shown.peek()?.isAskedFor || places.peek()?.picked;

export function scrollToPlaces(): void {
  if (!isFollowed()) return;
  const { ran, next } = shownMarks.peek();
  if (language.peek().libraryStart) {
    editor.dispatch({ effects: [ran, next].flatMap((span) => (span ? reveal.of(span.from) : [])) });
  }
  scrollToMarks(editor, shownMarks.peek());
}

const showPlaces = following(
  () => shownMarks.value,
  (now) => {
    scrollToPlaces();
    return { effects: setMarks.of(now) };
  },
);

/** A step by line shows a binary's source. A step by instruction leaves the choice to the user. */
function showTextOf({ document, original }: Located): void {
  if (!document) return;
  const files = originalFiles.peek();
  const isInFile = files.includes(shownDocument.peek()) && moduleDocument.peek() === document;
  const scene = shown.peek()?.scene;
  const file =
    files.find(({ name }) => name.peek() === original?.source) ??
    (scene?.step === 0 && !isInFile ? files[0] : undefined);
  if (!isInFile || (!file && (scene?.atBreakpoint || original?.source))) showDocument(document);
  if (file && (isInFile || isByLine.peek())) showDocument(file);
}

/** The tree and the WAT follow the focus. The selection stays, so typing destroys nothing. */
function focusOnPlace(): void {
  const { ran, leading } = places.peek() ?? {};
  if (!leading || !isFollowed()) return;
  showTextOf(leading);
  const isSameModule =
    ran?.document === leading.document && ran?.scriptModule === leading.scriptModule;
  const { span, place } = ran && isSameModule ? ran : leading;
  const { from, to } = span ?? focus.peek();
  focus.value = { from, to, place };
}

/** The views of a test script may be showing another of its modules. */
function publishPlaces(): void {
  const [now, module] = [places.value, scriptModule.value];
  const [ran, next] = [now?.ran, now?.next].map((at): SteppedPlace | null =>
    at?.document && (at.scriptModule ?? module) === module
      ? { document: at.document, place: at.place }
      : null,
  );
  steppedPlaces.value = now && { ran, next, isTrap: now.isTrap };
}

const isMarking = signal(false);
const marking = [codeMarks(breakpointLines, toggleLine), showPlaces];
extendEditor(reactive(() => (isMarking.value && hasGutter.value ? marking : [])));

/** Gives the function that takes the marks and the gutter away again. */
export function startMarking(): () => void {
  isMarking.value = true;
  const stops = [
    effect(publishPlaces),
    computed(() => [places.value, isByLine.value]).subscribe(focusOnPlace),
  ];
  return () => {
    for (const stop of stops) stop();
    steppedPlaces.value = null;
    isMarking.value = false;
  };
}
