import { batch } from "@preact/signals";
import { Icon } from "../ui/Icon";
import { Tokens } from "../ui/Tokens";
import { pickRow, toggleRow } from "./navigation";
import type { Row } from "./state";

/** Deeper rows are indented no further, so that they stay in reach. */
const MAX_INDENT = 40;

interface Props {
  row: Row;
  index: number;
  isSelected: boolean;
}

export function TreeRow({ row, index, isSelected }: Props) {
  const onClick = ({ target, detail: clicks }: MouseEvent) =>
    batch(() => {
      const isOnTwisty = (target as Element).closest(".tree-twisty") !== null;
      pickRow(index);
      if (isOnTwisty || row.depth === 0 || clicks === 2) toggleRow(row);
    });
  return (
    // biome-ignore lint/a11y: the tree holds the focus and takes the keys for its rows
    <div
      id={`tree-row-${index}`}
      class={row.depth === 0 ? "tree-row tree-section" : "tree-row"}
      role="treeitem"
      aria-level={row.depth + 1}
      aria-expanded={row.open ?? undefined}
      aria-selected={isSelected}
      style={{ "--depth": Math.min(row.depth, MAX_INDENT) }}
      onClick={onClick}
    >
      <span class="tree-twisty">{row.open !== null && <Icon name="chevron" />}</span>
      <span class="tree-label">
        <Tokens tokens={row.tokens} />
      </span>
      {row.detail && <span class="tree-detail"> {row.detail} </span>}
    </div>
  );
}
