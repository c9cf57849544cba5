import { batch } from "@preact/signals";
import { selectSource } from "../source/commands";
import { focus } from "../source/state";
import { picked, type Row, setOpen, tree } from "./state";

const PAGE_ROWS = 15;

/** The row with this index, if it is among those fetched. */
export function rowAt(index: number): Row | undefined {
  const fetched = tree.answer.peek()?.value;
  return fetched?.rows[index - fetched.first];
}

/** Highlights a row and selects its source. */
export function pickRow(index: number): void {
  const row = rowAt(index);
  batch(() => {
    if (row?.span && !tree.isStale.peek()) selectSource(row.span, row.place);
    picked.value = { index, focus: focus.peek() };
  });
}

export function toggleRow(row: Row): void {
  if (row.open !== null) setOpen([row.id], !row.open);
}

/** Does what a key means in a tree, and says whether it meant anything. */
export function handleTreeKey(key: string, index: number | null, total: number): boolean {
  const at = index ?? -1;
  const row = rowAt(at);
  const move = (to: number) => pickRow(Math.min(Math.max(to, 0), total - 1));
  const toggle = () => {
    move(at);
    if (row) toggleRow(row);
  };
  const actions: Record<string, () => void> = {
    ArrowDown: () => move(at + 1),
    ArrowUp: () => move(at - 1),
    PageDown: () => move(at + PAGE_ROWS),
    PageUp: () => move(at - PAGE_ROWS),
    Home: () => move(0),
    End: () => move(total),
    ArrowRight: () => (row?.open === false ? toggle() : move(row?.open ? at + 1 : at)),
    ArrowLeft: () => (row?.open ? toggle() : move(row?.parent ?? at)),
    Enter: toggle,
    " ": toggle,
  };
  const action = actions[key];
  if (action) batch(action);
  return action !== undefined;
}
