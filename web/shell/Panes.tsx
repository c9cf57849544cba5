import { SourcePane } from "../source/SourcePane";
import { paneShare, Splitter } from "./Splitter";
import { ViewPane } from "./ViewPane";
import { moduleView, moduleViews, outputView, outputViews } from "./views";

// Each is the percentage that goes to the pane before a splitter.
const sourceWidth = paneShare("source-width", window.innerWidth < 1200 ? 56 : 42);
const moduleWidth = paneShare("module-width", 54);
const moduleHeight = paneShare("module-height", 50);

/** Three columns on a wide screen, two on a middling one, and one on a phone: see shell.css. */
export function Panes() {
  const shares = {
    "--source-width": `${sourceWidth.value}%`,
    "--module-width": `${moduleWidth.value}%`,
    "--module-height": `${moduleHeight.value}%`,
  };
  return (
    <main class="panes" style={shares}>
      <SourcePane />
      <Splitter label="Width of the source" axis="x" share={sourceWidth} />
      <div class="panes-derived">
        <ViewPane name="module" label="Module" views={moduleViews} chosen={moduleView} />
        <Splitter label="Width of the module" axis="x" share={moduleWidth} />
        <Splitter label="Height of the module" axis="y" share={moduleHeight} />
        <ViewPane name="output" label="Output" views={outputViews} chosen={outputView} />
      </div>
    </main>
  );
}
