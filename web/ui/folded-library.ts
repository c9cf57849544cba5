/** Hides the lines of a library behind a button, until it is pressed or something leads into them. */

import "./folded-library.css";
import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";

interface Hidden {
  from: number;
  to: number;
}

/** Shows the lines around this position. */
export const reveal = StateEffect.define<number>();

class ShowButton extends WidgetType {
  constructor(private readonly label: string) {
    super();
  }

  override toDOM(view: EditorView): HTMLElement {
    const button = document.createElement("button");
    button.className = "folded-library";
    button.textContent = this.label;
    button.onclick = () => {
      view.dispatch({ effects: reveal.of(view.posAtDOM(button)) });
      view.focus();
    };
    // The editor would take Enter for itself.
    button.onkeydown = (event) => event.stopPropagation();
    return button;
  }
}

function hide(state: EditorState, parts: Hidden[]): DecorationSet {
  const ranges = parts.map(({ from, to }) => {
    const [first, last] = [state.doc.lineAt(from), state.doc.lineAt(to)];
    const lines = (last.number - first.number + 1).toLocaleString("en");
    const widget = new ShowButton(`Show the library (${lines} lines)`);
    return Decoration.replace({ widget, block: true }).range(first.from, last.to);
  });
  return Decoration.set(ranges);
}

/** `find` is asked whenever the whole text is new. */
export function foldedLibrary(find: (state: EditorState) => Hidden[]): Extension {
  const field = StateField.define<DecorationSet>({
    create: (state) => hide(state, find(state)),
    update(hidden, transaction) {
      const { changes, effects, selection, startState } = transaction;
      let isNew = false;
      changes.iterChangedRanges((from, to) => {
        isNew ||= to - from === startState.doc.length;
      });
      if (isNew) return hide(transaction.state, find(transaction.state));
      const places = effects.flatMap((effect) => (effect.is(reveal) ? [effect.value] : []));
      if (selection) places.push(selection.main.head);
      // What is edited must be seen.
      return hidden
        .update({ filter: (from, to) => !changes.touchesRange(from, to) })
        .map(changes)
        .update({ filter: (from, to) => !places.some((at) => from <= at && at <= to) });
    },
    provide: (self) => EditorView.decorations.from(self),
  });
  const revealOnScroll = EditorView.scrollHandler.of((view, { head }) => {
    let isHidden = false;
    view.state.field(field).between(head, head, () => {
      isHidden = true;
    });
    if (!isHidden) return false;
    const effects = [reveal.of(head), EditorView.scrollIntoView(head, { y: "center" })];
    queueMicrotask(() => view.dispatch({ effects })); // It takes no transaction while it scrolls.
    return true;
  });
  return [field, revealOnScroll];
}
