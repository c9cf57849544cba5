import type { Signal } from "@preact/signals";
import {
  elementScroll,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
} from "@tanstack/virtual-core";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";

/** The rows that a view should fetch and draw. */
export interface RowWindow {
  first: number;
  count: number;
}

export const FIRST_WINDOW: RowWindow = { first: 0, count: 48 };

/** Windows start and end on multiples of this, so that most scrolling needs no new rows. */
const STEP = 8;

/** Keeps `rowWindow` on the visible part of a scroller whose rows have one height. */
export function useVirtualRows(
  scroller: RefObject<HTMLElement | null>,
  total: number,
  rowHeight: number,
  rowWindow: Signal<RowWindow>,
): Virtualizer<HTMLElement, HTMLElement> {
  const options = {
    count: total,
    estimateSize: () => rowHeight,
    getScrollElement: () => scroller.current,
    scrollToFn: elementScroll,
    observeElementRect,
    observeElementOffset,
    onChange: updateWindow,
  };
  const virtualizer = useMemo(() => new Virtualizer<HTMLElement, HTMLElement>(options), []);
  virtualizer.setOptions(options);

  function updateWindow(): void {
    const range = virtualizer.calculateRange();
    if (!range) return;
    const first = Math.max(Math.floor(range.startIndex / STEP) - 1, 0) * STEP;
    const last = (Math.ceil(range.endIndex / STEP) + 1) * STEP;
    const count = Math.max(last - first, FIRST_WINDOW.count);
    const known = rowWindow.peek();
    if (first !== known.first || count !== known.count) rowWindow.value = { first, count };
  }

  useLayoutEffect(() => virtualizer._didMount(), [virtualizer]);
  useLayoutEffect(() => virtualizer.measure(), [virtualizer, rowHeight]);
  useLayoutEffect(() => {
    virtualizer._willUpdate();
    updateWindow();
  });
  return virtualizer;
}

/** The design token `--row-height`, in pixels. It follows the size of the page's type. */
export function useRowHeight(): number {
  const [height, setHeight] = useState(24);
  useLayoutEffect(() => {
    const ruler = document.createElement("div");
    ruler.className = "row-ruler";
    document.body.append(ruler);
    const observer = new ResizeObserver(() => setHeight(ruler.getBoundingClientRect().height));
    observer.observe(ruler);
    return () => {
      observer.disconnect();
      ruler.remove();
    };
  }, []);
  return height;
}
