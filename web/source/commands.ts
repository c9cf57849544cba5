import { isolateHistory } from "@codemirror/commands";
import { Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch } from "@preact/signals";
import { editor, focus, type Place, type Span } from "./state";

export interface Edit extends Span {
  insert: string;
}

/** Replaces the whole text, as one step that Undo takes back. */
export function replaceText(insert: string): void {
  const { length } = editor.state.doc;
  editor.dispatch({
    changes: { from: 0, to: length, insert },
    selection: { anchor: 0 },
    scrollIntoView: true,
    annotations: [isolateHistory.of("full"), Transaction.addToHistory.of(length > 0)],
  });
}

export function applyEdits(changes: Edit[]): void {
  editor.dispatch({ changes, annotations: isolateHistory.of("full") });
  editor.focus();
}

/** Selects a span and scrolls to it. `place` tells apart instructions that share the span. */
export function selectSource(span: Span, place?: Place | null): void {
  const { length } = editor.state.doc;
  const [from, to] = [Math.min(span.from, length), Math.min(span.to, length)];
  batch(() => {
    editor.dispatch({
      selection: { anchor: to, head: from },
      effects: EditorView.scrollIntoView(from, { y: "nearest", yMargin: 48 }),
    });
    focus.value = { from, to, place };
  });
}

/** Selects a span, and moves the keyboard there. */
export function goToSource(span: Span): void {
  selectSource(span);
  editor.focus();
}
