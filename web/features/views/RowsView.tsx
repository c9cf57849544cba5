import type { Reply } from "../../workers/protocols/compiler";
import "./tree.css";
import { batch } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { NoOutput } from "../../core/compiler/NoOutput";
import { useQuery } from "../../core/compiler/query";
import { helpLink, helpTopic, isLookUpKey } from "../../core/page/help";
import { focus, modules, project } from "../../core/project/state";
import { rowGutter } from "../../core/run/stepping";
import { Icon } from "../../ui/Icon";
import { Placeholder } from "../../ui/Placeholder";
import { useRowHeight, useVirtualRows } from "../../ui/virtual-rows";
import type { Place } from "../../workers/protocols/requests.generated";
import type { Listing, Row, RowList } from "./row-list";

/** Deeper rows are indented no further, so that they stay in reach. */
const MAX_INDENT = 40;

interface Props<M extends Listing> {
  list: RowList<M>;
  /** Its test id, and the stem of its rows' ids. */
  name: string;
  label: string;
  /** What to call it in a sentence. */
  noun: string;
  /** Whether a row is a heading, which any click opens or closes. */
  isHeading?(row: Row<M>): boolean;
  /** The places that a row shows, if the list can have breakpoints. */
  placesOf?(row: Row<M>): (Place | null)[];
  /** The mnemonic of a row that is an instruction, which then leads to the reference. */
  instructionOf?(row: Row<M>): string | undefined;
  children(row: Row<M>, index: number): ComponentChildren;
}

/** A list that draws only the rows in sight, follows the focus and takes a tree's keys. */
export function RowsView<M extends Listing>(props: Props<M>) {
  const { list, name } = props;
  const fetched = useQuery(list.query);
  const scroller = useRef<HTMLDivElement>(null);
  // An error takes the rows away but not their room, so that the list comes back where it was.
  const total = useRef(0);
  total.current = fetched?.total ?? total.current;
  const rowHeight = useRowHeight();
  const viewport = useVirtualRows(scroller, rowHeight, list.window);

  useLayoutEffect(() => void scroller.current?.scrollTo(0, 0), [project.value]);

  const isPicked = list.picked.value?.focus === focus.value;
  const selected = (isPicked ? list.picked.value?.index : fetched?.focused) ?? null;
  const isStale = list.query.isStale.value;
  useLayoutEffect(() => {
    if (selected === null || (isStale && !isPicked)) return;
    const { startIndex, endIndex } = viewport.range;
    if (startIndex < selected && selected < endIndex) return; // Scrolling would force a layout.
    const isFar = !isPicked && (selected < startIndex || selected > endIndex);
    viewport.scrollToIndex(selected, { align: isFar ? "center" : "auto" });
  }, [selected, focus.value, isStale, rowHeight]);
  useLayoutEffect(() => {
    if (fetched?.opened.length) list.setOpen(fetched.opened, true);
    list.finishPicking();
  }, [fetched]);

  // A keystroke makes the list stale at once, which must not draw every row again.
  const drawnRows = useMemo(
    () => fetched && <DrawnRows view={props} fetched={fetched} selected={selected} />,
    [props, fetched, selected],
  );
  const selectedRow = selected === null ? undefined : fetched?.rows[selected - fetched.first];
  const instruction = selectedRow && props.instructionOf?.(selectedRow);
  const gutter = props.placesOf && rowGutter.value;
  return (
    <div class={`tree rows-of-${name}`} data-testid={name} data-stale={fetched !== null && isStale}>
      <div
        class={gutter ? "tree-scroller has-gutter" : "tree-scroller"}
        ref={scroller}
        role="tree"
        aria-label={props.label}
        aria-hidden={!fetched?.total}
        aria-activedescendant={selectedRow ? `${name}-row-${selected}` : undefined}
        tabIndex={fetched?.total ? 0 : -1}
        aria-keyshortcuts={instruction && "Shift+F1"}
        onKeyDown={(event) => {
          if (instruction && isLookUpKey(event)) {
            event.preventDefault();
            helpTopic.value = instruction;
          }
          const isToggle = gutter && event.key === "F9";
          if (isToggle && selectedRow) gutter.toggle(instructionsOn(props, selectedRow));
          if (isToggle || list.handleKey(event.key, selected, total.current))
            event.preventDefault();
        }}
      >
        <div
          class="tree-rows"
          style={{
            height: `${total.current * rowHeight}px`,
            paddingTop: `${(fetched?.first ?? 0) * rowHeight}px`,
          }}
        >
          {drawnRows}
        </div>
      </div>
      {!fetched && <NoOutput what={props.noun} failure={list.query.answer.value?.failure} />}
      {fetched?.total === 0 && (
        <Placeholder>
          {modules.value.length > 0 ? "The module is empty." : "This project has no module."}
        </Placeholder>
      )}
    </div>
  );
}

function DrawnRows<M extends Listing>(props: {
  view: Props<M>;
  fetched: Reply<M>;
  selected: number | null;
}) {
  const { view, fetched, selected } = props;
  return fetched.rows.map((row, offset) => {
    const index = fetched.first + offset;
    return drawRow(view, row, index, index === selected);
  });
}

/** A function's heading stands for its first instruction. */
function instructionsOn<M extends Listing>({ placesOf }: Props<M>, row: Row<M>): Place[] {
  const places = (placesOf?.(row) ?? []).filter((place) => place?.[0] === "func") as Place[];
  const instructions = places.filter(([, , ordinal]) => ordinal !== null);
  if (instructions.length > 0 || row.open === null) return instructions;
  return places.slice(0, 1).map(([part, number]) => [part, number, 0]);
}

function GutterCell({ places }: { places: Place[] }) {
  const gutter = rowGutter.value;
  if (!gutter || places.length === 0) return null;
  const onClick = (event: MouseEvent) => {
    event.stopPropagation();
    gutter.toggle(places);
  };
  // biome-ignore lint/a11y: F9 does the same for the selected row
  return <span class={gutter.classOf(places)} title="Breakpoint (F9)" onClick={onClick} />;
}

function LookUp({ instruction }: { instruction: string | undefined }) {
  if (!instruction) return null;
  const title = `Look up ${instruction} (Shift+F1)`;
  return (
    <a
      class="tree-look-up"
      href={helpLink(instruction)}
      title={title}
      aria-label={title}
      tabIndex={-1}
    >
      <Icon name="help" />
    </a>
  );
}

function drawRow<M extends Listing>(
  view: Props<M>,
  row: Row<M>,
  index: number,
  isSelected: boolean,
) {
  const [{ list, name, isHeading, children }, { depth }] = [view, row];
  const onClick = ({ target, detail: clicks, defaultPrevented }: MouseEvent) =>
    batch(() => {
      const isOnTwisty = (target as Element).closest(".tree-twisty") !== null;
      if (!defaultPrevented) list.pick(index);
      if (isOnTwisty || isHeading?.(row) || clicks === 2) list.toggle(row);
    });
  return (
    // biome-ignore lint/a11y: the list holds the focus and takes the keys for its rows
    <div
      key={index}
      id={`${name}-row-${index}`}
      class={isHeading?.(row) ? "tree-row tree-section" : "tree-row"}
      role="treeitem"
      aria-level={depth + 1}
      aria-expanded={row.open ?? undefined}
      aria-selected={isSelected}
      style={{ "--depth": Math.min(depth, MAX_INDENT) }}
      onClick={onClick}
    >
      {view.placesOf && rowGutter.value && <GutterCell places={instructionsOn(view, row)} />}
      <span class="tree-twisty">{row.open !== null && <Icon name="chevron" />}</span>
      {children(row, index)}
      {isSelected && <LookUp instruction={view.instructionOf?.(row)} />}
    </div>
  );
}
