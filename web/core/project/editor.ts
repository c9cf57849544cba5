/** The one editor view. It shows each document with that document's own state. */

import "./adopt-styles";
import { type Extension, StateEffect, type Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch } from "@preact/signals";
import { type Document, documentExtensions, setKind } from "./document";
import { focus, moduleDocument, project, shownDocument } from "./state";

/** Called with each transaction that changes the content, before the signals have it. */
export const changeListeners: ((transaction: Transaction) => void)[] = [];

/** Called once the signals have a keystroke, but before the editor spends its time on drawing it. */
export const keystrokeListeners: (() => void)[] = [];

const extensions: Extension[] = [documentExtensions];
let attached = shownDocument.peek();
let isStarted = false;

const isKeystroke = (transaction: Transaction) =>
  transaction.isUserEvent("input.type") || transaction.isUserEvent("delete");

export const editor = new EditorView({
  state: attached.state,
  dispatchTransactions(transactions, view) {
    // Effects wait for the end of the batch, and so find the editor up to date.
    batch(() => {
      transactions.forEach(updateSignals);
      if (transactions.every(isKeystroke)) for (const listener of keystrokeListeners) listener();
      view.update(transactions);
    });
  },
});

/** Adds to the editor, for every document. */
export function extendEditor(extension: Extension): void {
  extensions.push(extension);
  if (isStarted) editor.dispatch({ effects: StateEffect.reconfigure.of(extensions) });
}

/** Until the first document is attached, extensions are only collected, which is quicker. */
export function startEditor(): void {
  if (!isStarted) attachEditor(attached);
}

/** Call this in the batch that changes `shownDocument`. */
export function attachEditor(document: Document): void {
  isStarted = true;
  attached.state = editor.state;
  attached = document;
  editor.setState(document.state.update({ effects: StateEffect.reconfigure.of(extensions) }).state);
  const { from, to, head } = editor.state.selection.main;
  editor.dispatch({ effects: EditorView.scrollIntoView(head) });
  if (document.isModule) focus.value = { from, to };
}

/** Puts another document of the project in the editor. */
export function showDocument(document: Document): void {
  if (document === attached || !project.peek().documents.peek().includes(document)) return;
  // A binary has no cursor to go back to, so the views stay where its source left them.
  const kept = document === moduleDocument.peek() && document.kind.peek().binary && focus.peek();
  batch(() => {
    project.peek().lastModule.value = moduleDocument.peek();
    project.peek().shown.value = document;
    attachEditor(document);
    if (kept) focus.value = kept;
  });
}

function updateSignals(transaction: Transaction): void {
  const kind = transaction.effects.find((effect) => effect.is(setKind))?.value;
  if (kind || transaction.docChanged) {
    for (const listener of changeListeners) listener(transaction);
    attached.text.value = transaction.newDoc;
    if (kind) attached.kind.value = kind;
  }
  if (attached.isModule && (transaction.docChanged || transaction.selection)) {
    const { from, to } = transaction.newSelection.main;
    focus.value = { from, to };
  }
}
