import { signal } from "@preact/signals";
import { Query } from "../compiler/query";
import { type Focus, focus, type Place, programsLoaded, type Span } from "../source/state";
import type { Token } from "../ui/Tokens";
import { FIRST_WINDOW } from "../ui/virtual-rows";

export interface Row {
  /** Made of names where there are any, so that it outlasts edits. */
  id: string;
  depth: number;
  tokens: Token[];
  /** The types that an instruction leaves, or a remark on the row. */
  detail: string;
  /** Null for a row with nothing under it. */
  open: boolean | null;
  /** The index of the row that it is under. */
  parent: number | null;
  span: Span | null;
  place: Place | null;
}

export interface Rows {
  total: number;
  first: number;
  rows: Row[];
  /** The index of the row for the focus. */
  focused: number | null;
  /** The rows that were opened to show it. */
  opened: string[];
}

/** The rows that are not as they would be by default. The page keeps this, not the worker. */
export const toggled = signal<Record<string, boolean>>({});
export const rowWindow = signal(FIRST_WINDOW);

/** The row that the user chose in the tree. It stands until the focus moves. */
export const picked = signal<{ index: number; focus: Focus } | null>(null);

export const tree = new Query<Rows>("tree.rows", () => ({
  ...rowWindow.value,
  toggled: toggled.value,
  focus: picked.value?.focus === focus.value ? null : focus.value,
}));

programsLoaded.subscribe(() => {
  toggled.value = {};
  rowWindow.value = FIRST_WINDOW;
});

export function setOpen(ids: string[], isOpen: boolean): void {
  toggled.value = { ...toggled.peek(), ...Object.fromEntries(ids.map((id) => [id, isOpen])) };
}
