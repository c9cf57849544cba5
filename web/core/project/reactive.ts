/** Ways for an editor extension to follow signals. */

import { Compartment, type Extension, type TransactionSpec } from "@codemirror/state";
import { type EditorView, ViewPlugin } from "@codemirror/view";
import { computed } from "@preact/signals";

/** Dispatches a transaction whenever what `read` gives changes. */
export function following<T>(
  read: () => T,
  update: (value: T, view: EditorView) => TransactionSpec | null,
): Extension {
  const value = computed(read);
  return ViewPlugin.define((view) => ({
    // The signal may change while the editor is updating, when it takes no transactions.
    destroy: value.subscribe(() =>
      queueMicrotask(() => {
        const transaction = update(value.peek(), view);
        if (transaction) view.dispatch(transaction);
      }),
    ),
  }));
}

/** An extension that is replaced whenever what `read` gives changes. */
export function reactive(read: () => Extension): Extension {
  const compartment = new Compartment();
  const replace = (extension: Extension, { state }: EditorView) =>
    isEmpty(extension) && isEmpty(compartment.get(state))
      ? null // Most are empty most of the time, and any reconfiguration is slow.
      : { effects: compartment.reconfigure(extension) };
  return [compartment.of([]), following(read, replace)];
}

const isEmpty = (extension?: Extension) => Array.isArray(extension) && extension.length === 0;
