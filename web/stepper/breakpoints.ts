/** Lines to stop at. They follow edits, and outlast the view. */

import { type ChangeDesc, StateEffect, StateField, type Text } from "@codemirror/state";
import { editor, programsLoaded } from "../source/state";

const setBreakpoints = StateEffect.define<number[]>();

/** The offsets of the lines' starts. */
export const breakpoints = StateField.define<number[]>({
  create: () => [],
  update(starts, { effects, docChanged, changes, startState, newDoc }) {
    for (const effect of effects) if (effect.is(setBreakpoints)) return effect.value;
    if (!docChanged || starts.length === 0) return starts;
    return [...new Set(starts.flatMap((at) => follow(at, changes, startState.doc, newDoc)))];
  },
});

/** A breakpoint goes where its line's first word goes, and is deleted with its line. */
function follow(start: number, changes: ChangeDesc, before: Text, after: Text): number[] {
  const line = before.lineAt(start);
  const word = line.from + Math.max(line.text.search(/\S/), 0);
  const isDeleted = word < line.to && changes.mapPos(word, 1) >= changes.mapPos(line.to, -1);
  return isDeleted ? [] : [after.lineAt(changes.mapPos(word, 1)).from];
}

editor.dispatch({ effects: StateEffect.appendConfig.of(breakpoints) });
programsLoaded.subscribe(() => editor.dispatch({ effects: setBreakpoints.of([]) }));

export function breakpointLines(): number[] {
  return editor.state.field(breakpoints).map((at) => editor.state.doc.lineAt(at).number);
}

export function toggleBreakpoint(offset: number): void {
  const { from } = editor.state.doc.lineAt(offset);
  const starts = editor.state.field(breakpoints);
  const others = starts.filter((at) => at !== from);
  editor.dispatch({
    effects: setBreakpoints.of(others.length < starts.length ? others : [...starts, from]),
  });
}
