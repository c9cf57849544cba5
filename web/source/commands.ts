import { isolateHistory } from "@codemirror/commands";
import { Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch } from "@preact/signals";
import { editor, focus, language, type Place, readAs, type Span } from "./state";

export interface Edit extends Span {
  insert: string;
}

/** Replaces the whole text, as one step that Undo takes back. */
export function replaceText(insert: string, itsLanguage = language.peek()): void {
  const { length } = editor.state.doc;
  editor.dispatch({
    changes: { from: 0, to: length, insert },
    selection: { anchor: 0 },
    effects: readAs.of(itsLanguage),
    scrollIntoView: true,
    annotations: [isolateHistory.of("full"), Transaction.addToHistory.of(length > 0)],
  });
}

export function applyEdits(changes: Edit[]): void {
  editor.dispatch({ changes, annotations: isolateHistory.of("full") });
  editor.focus();
}

/**
 * Selects a span and scrolls to it. `place` tells apart instructions that share the span, and
 * moves the views even where there is no source, as in a binary.
 */
export function selectSource(span: Span | null, place?: Place | null): void {
  if (!span) {
    const { head } = editor.state.selection.main;
    batch(() => {
      editor.dispatch({ selection: { anchor: head } });
      focus.value = { from: head, to: head, place };
    });
    return;
  }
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
