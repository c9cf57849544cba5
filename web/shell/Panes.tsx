import { SourcePane } from "../source/SourcePane";
import { paneShare, Splitter } from "./Splitter";
import { ViewPane } from "./ViewPane";
import { moduleView, moduleViews, outputView, outputViews } from "./views";

// Each is the percentage that goes to the pane before a splitter.
const sourceWidth = paneShare("source-width", 42);
const sourceWidthOfTwo = paneShare("source-width-of-two", 57);
const moduleWidth = paneShare("module-width", 54);
const moduleHeight = paneShare("module-height", 50);

/** Three columns on a wide screen, two on a middling one, and one on a phone: see shell.css. */
export function Panes() {
  const shares = {
    "--source-width": `${sourceWidth.value}%`,
    "--source-width-of-two": `${sourceWidthOfTwo.value}%`,
    "--module-width": `${moduleWidth.value}%`,
    "--module-height": `${moduleHeight.value}%`,
  };
  return (
    <main class="panes" style={shares}>
      <SourcePane />
      <Splitter label="Width of the source" axis="x" columns={3} share={sourceWidth} />
      <Splitter label="Width of the source" axis="x" columns={2} share={sourceWidthOfTwo} />
      <div class="panes-derived">
        <ViewPane name="module" label="Module" views={moduleViews} chosen={moduleView} />
        <Splitter label="Width of the module" axis="x" columns={3} share={moduleWidth} />
        <Splitter label="Height of the module" axis="y" columns={2} share={moduleHeight} />
        <ViewPane name="output" label="Output" views={outputViews} chosen={outputView} />
      </div>
    </main>
  );
}
