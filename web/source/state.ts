/** The program being edited. Offsets everywhere in the page count UTF-16 units. */

import "../editor/adopt-styles";
import { invertedEffects } from "@codemirror/commands";
import { type ChangeSet, StateEffect, Text, type Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch, signal } from "@preact/signals";
import { type Language, wax } from "./languages";

export interface Span {
  from: number;
  to: number;
}

/** A part of the module, or one instruction of a function. */
export type Place = [part: string, index: number, ordinal: number | null];

/** What every view highlights: the cursor, or the exact place that was picked in a view. */
export interface Focus extends Span {
  place?: Place | null;
}

export const text = signal(Text.empty);
export const language = signal(wax);
/** The `#[if]` variables that the user has set, spelled as for `-D`. */
export const defines = signal<Record<string, string>>({});
export const focus = signal<Focus>({ from: 0, to: 0 });
/** Counts the links, examples and files that have been opened, for state that must start afresh. */
export const programsLoaded = signal(0);

/** Called with each change, before `text` is updated. */
export const changeListeners: ((changes: ChangeSet) => void)[] = [];

/** Called once the signals have a keystroke, but before the editor spends its time on drawing it. */
export const keystrokeListeners: (() => void)[] = [];

const isKeystroke = (transaction: Transaction) =>
  transaction.isUserEvent("input.type") || transaction.isUserEvent("delete");

/** Goes with a change of the whole text, so that Undo brings back the language with the text. */
export const readAs = StateEffect.define<Language>();

/** The one editor. It holds the text even while no pane shows it. */
export const editor = new EditorView({
  extensions: invertedEffects.of(({ effects }) =>
    effects.some((effect) => effect.is(readAs)) ? [readAs.of(language.peek())] : [],
  ),
  dispatchTransactions(transactions, view) {
    // Effects wait for the end of the batch, and so find the editor up to date.
    batch(() => {
      if (transactions.every(isKeystroke)) {
        transactions.forEach(updateSignals);
        for (const listener of keystrokeListeners) listener();
        view.update(transactions);
      } else {
        // The history must see the language that these replace.
        view.update(transactions);
        transactions.forEach(updateSignals);
      }
    });
  },
});

function updateSignals(transaction: Transaction): void {
  for (const effect of transaction.effects) {
    if (effect.is(readAs)) language.value = effect.value;
  }
  if (transaction.docChanged) {
    for (const listener of changeListeners) listener(transaction.changes);
    text.value = transaction.newDoc;
  }
  if (transaction.docChanged || transaction.selection) {
    const { from, to } = transaction.newSelection.main;
    focus.value = { from, to };
  }
}
