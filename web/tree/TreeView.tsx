import "./tree.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { NoOutput } from "../compiler/NoOutput";
import { useQuery } from "../compiler/query";
import { focus, programsLoaded } from "../source/state";
import { Placeholder } from "../ui/Placeholder";
import { useRowHeight, useVirtualRows } from "../ui/virtual-rows";
import { handleTreeKey } from "./navigation";
import { picked, rowWindow, setOpen, tree } from "./state";
import { TreeRow } from "./TreeRow";

export function TreeView() {
  const fetched = useQuery(tree);
  const scroller = useRef<HTMLDivElement>(null);
  // An error takes the rows away but not their room, so that the tree comes back where it was.
  const total = useRef(0);
  total.current = fetched?.total ?? total.current;
  const rowHeight = useRowHeight();
  const virtualizer = useVirtualRows(scroller, total.current, rowHeight, rowWindow);

  useLayoutEffect(() => void scroller.current?.scrollTo(0, 0), [programsLoaded.value]);

  const isPicked = picked.value?.focus === focus.value;
  const selected = (isPicked ? picked.value?.index : fetched?.focused) ?? null;
  useLayoutEffect(() => {
    if (selected === null) return;
    const { startIndex = 0, endIndex = 0 } = virtualizer.range ?? {};
    const isFar = !isPicked && (selected < startIndex || selected > endIndex);
    virtualizer.scrollToIndex(selected, { align: isFar ? "center" : "auto" });
  }, [selected, focus.value]);
  useLayoutEffect(() => {
    if (fetched?.opened.length) setOpen(fetched.opened, true);
  }, [fetched]);

  const isDrawn = selected !== null && fetched?.rows[selected - fetched.first];
  return (
    <div class="tree" data-testid="tree" data-stale={fetched !== null && tree.isStale.value}>
      <div
        class="tree-scroller"
        ref={scroller}
        role="tree"
        aria-label="The module"
        aria-hidden={!fetched?.total}
        aria-activedescendant={isDrawn ? `tree-row-${selected}` : undefined}
        tabIndex={fetched?.total ? 0 : -1}
        onKeyDown={(event) => {
          if (handleTreeKey(event.key, selected, total.current)) event.preventDefault();
        }}
      >
        <div
          class="tree-rows"
          style={{
            height: `${total.current * rowHeight}px`,
            paddingTop: `${(fetched?.first ?? 0) * rowHeight}px`,
          }}
        >
          {fetched?.rows.map((row, offset) => {
            const index = fetched.first + offset;
            return <TreeRow key={index} row={row} index={index} isSelected={index === selected} />;
          })}
        </div>
      </div>
      {!fetched && <NoOutput what="tree" failure={tree.answer.value?.failure} />}
      {fetched?.total === 0 && <Placeholder>The module is empty.</Placeholder>}
    </div>
  );
}
