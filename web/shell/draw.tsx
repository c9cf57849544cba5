/** Draws the page for the first time. */

import { render } from "preact";
import { preview } from "../core/compiler/state";
import { isDrawn } from "../core/page/layout";
import { mainScript } from "../core/project/state";
import { shownRun } from "../core/run/state";
import { App } from "./App";

/** Most calls have ended by then. */
const RESULT_PATIENCE_MS = 60;

export function drawPage(root: HTMLElement): void {
  let isBegun = false;
  const draw = () => {
    if (isBegun) return;
    isBegun = true;
    try {
      root.replaceChildren();
      render(<App />, root);
      isDrawn.value = true;
    } catch (error) {
      dispatchEvent(new Event("drawingfailed")); // for guard.ts
      throw error;
    }
  };
  const isFrontPage = location.hash === "";
  // The sandbox is not heard during a drawing, so an early result would need a second one.
  if (isFrontPage || (preview.peek() && !mainScript.peek())) {
    setTimeout(draw, RESULT_PATIENCE_MS);
    shownRun.subscribe((run) => run && queueMicrotask(draw));
  } else {
    draw();
  }
  root.dataset.started = ""; // for guard.ts
}
