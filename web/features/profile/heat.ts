/** In the editor: each line's count in the margin, and the code that never ran, dimmed. */

import { RangeSet, type Text } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";
import { computed, signal } from "@preact/signals";
import { extendEditor } from "../../core/project/editor";
import { following, reactive } from "../../core/project/reactive";
import { binary, isModuleShown, isTestScript, shownDocument } from "../../core/project/state";
import { decorationField, settableField } from "../../ui/codemirror";
import { counted as inWords } from "../../ui/format";
import type { ProfiledFile } from "../../workers/protocols/requests.generated";
import { counted, isCurrent } from "./controller";
import { compact, heatOf } from "./figures";

class Heat extends GutterMarker {
  constructor(
    private readonly count: number,
    private readonly heat: number,
  ) {
    super();
  }

  override eq(other: Heat): boolean {
    return this.count === other.count && this.heat === other.heat;
  }

  override toDOM(): Node {
    const mark = document.createElement("div");
    mark.className = "profile-heat";
    mark.style.setProperty("--heat", `${this.heat}`);
    mark.title = inWords(this.count, "instruction");
    mark.textContent = compact(this.count);
    return mark;
  }
}

function heatOfLines(text: Text, lines: ProfiledFile["lines"]): RangeSet<Heat> {
  const most = lines.reduce((found, [, count]) => Math.max(found, count), 0);
  const ran = lines.filter(([, count]) => count > 0);
  return RangeSet.of(
    ran.map(([line, count]) => new Heat(count, heatOf(count, most)).range(text.line(line).from)),
  );
}

const [heat, setHeat] = settableField<RangeSet<Heat>>(RangeSet.empty, (shown, { changes }) =>
  shown.map(changes),
);
const [unrunCode, setUnrun] = decorationField();
const dimmed = Decoration.mark({ class: "profile-unrun" });
const stale = EditorView.editorAttributes.of({ class: "profile-is-stale" });

const marks = [
  heat,
  unrunCode,
  reactive(() => (isCurrent.value ? [] : stale)),
  gutter({ class: "profile-gutter", markers: ({ state }) => state.field(heat) }),
  following(
    () => [counted.value, shownDocument.value.id] as const,
    ([now, id], { state }) => {
      const file = now?.listings.find(({ document }) => document === id);
      // The marks of an earlier text have moved with the edits, and stay until the next come.
      if (file && file.text !== state.doc) return null;
      const spans = file?.unrun.filter(({ from, to }) => from < to) ?? [];
      const unrun = spans.map(({ from, to }) => dimmed.range(from, to));
      const lines = heatOfLines(state.doc, file?.lines ?? []);
      return { effects: [setHeat.of(lines), setUnrun.of(Decoration.set(unrun, true))] };
    },
  ),
];

const isMarking = signal(false);
const hasLines = computed(() =>
  isModuleShown.value
    ? !binary.value && !isTestScript.value
    : counted.value?.listings.some(({ document }) => document === shownDocument.value.id),
);
extendEditor(reactive(() => (isMarking.value && hasLines.value ? marks : [])));

/** Gives the function that takes the marks away again. */
export function startMarking(): () => void {
  isMarking.value = true;
  return () => {
    isMarking.value = false;
  };
}
