import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { earlyPanes } from "../core/compiler/early-panes";
import { isCompilerWanted } from "../core/page/embed";
import { layout, type PaneName, shownPanes } from "../core/page/layout";
import {
  lessonParts,
  moduleView,
  moduleViews,
  outputView,
  outputViews,
} from "../core/page/registries";
import { projectSignal } from "../core/project/state";
import { picture } from "../core/run/state";
import { Asleep } from "./Asleep";
import { SourcePane } from "./SourcePane";
import { paneShare, Splitter } from "./Splitter";
import { ViewPane } from "./ViewPane";

interface Division {
  label: string;
  axis: "x" | "y";
  /** The percentage that goes to the first side. */
  share: Signal<number>;
}

const across = (what: string, name: string, initial: number): Division => ({
  label: `Width of the ${what}`,
  axis: "x",
  share: paneShare(name, initial),
});
const down = (what: string, name: string, initial: number): Division => ({
  label: `Height of the ${what}`,
  axis: "y",
  share: paneShare(name, initial),
});

const lessonWidth = across("lesson", "lesson-width", 30);
const lessonWidthOfStacked = across("lesson", "lesson-width-of-stacked", 35);
const moduleWidth = across("module", "module-width", 54);
const threeColumns = [across("source", "source-width", 42), moduleWidth];

/** For each layout, how the source is divided from the rest, and the module from the output. */
const DIVISIONS = {
  three: threeColumns,
  two: [across("source", "source-width-of-two", 57), down("module", "module-height", 50)],
  stacked: [down("source", "source-height", 56), across("module", "module-width-of-stacked", 50)],
  page: threeColumns,
  tall: [across("source", "source-width-of-tall", 44), down("source", "source-height-of-tall", 60)],
};

const sourceWidthOfFour = across("source", "source-width-of-tall-beside-lesson", 49);
const moduleHeightOverCanvas = down("module", "module-height-over-canvas", 24);
/** A program that has drawn keeps its room, so that the panes stay still while it is edited. */
const hasDrawn = projectSignal(false);
picture.subscribe((drawn) => {
  if (drawn) hasDrawn.value = true;
});

export function Panes() {
  const shows = (name: PaneName) => shownPanes.value.includes(name);
  // The Step view needs a whole column, so the module goes under the source.
  const hasAll = shows("source") && shows("module") && shows("result");
  const isTall = hasAll && layout.value !== "page" && outputView.value === "step";
  const arrangement = isTall ? "tall" : layout.value;
  const [usualOuter, usualInner] = DIVISIONS[arrangement];
  const outer = isTall && shows("lesson") ? sourceWidthOfFour : usualOuter;
  const inner = arrangement === "two" && hasDrawn.value ? moduleHeightOverCanvas : usualInner;
  const module =
    shows("module") &&
    (isCompilerWanted.value || earlyPanes.value?.hasTree ? (
      <ViewPane name="module" label="Module" views={moduleViews} chosen={moduleView} />
    ) : (
      <Asleep name="module" label="Module" action="Compile" />
    ));
  const output =
    shows("result") &&
    (isCompilerWanted.value || earlyPanes.value ? (
      <ViewPane name="output" label="Output" views={outputViews} chosen={outputView} />
    ) : (
      <Asleep name="output" label="Result" action="Run" />
    ));
  const derived = (module || output) && <Split by={inner} first={module} second={output} />;
  const source = shows("source") && <SourcePane />;
  return (
    <main
      class="panes"
      data-layout={arrangement}
      data-has-lesson={shows("lesson")}
      style={{ "--inner-share": `${inner.share.value}%` }}
    >
      <Split
        by={arrangement === "stacked" ? lessonWidthOfStacked : lessonWidth}
        first={shows("lesson") && lessonParts.map((Part, index) => <Part key={index} />)}
        second={
          (source || derived) && (
            <Split by={outer} first={source} second={derived} hasSource={!!source} />
          )
        }
      />
    </main>
  );
}

/** Two sides with a splitter between them. A side that is false leaves all the room to the other. */
function Split(props: {
  by: Division;
  first: ComponentChildren;
  second: ComponentChildren;
  hasSource?: boolean;
}) {
  const { by, first, second, hasSource } = props;
  return (
    <div
      class={`split split-${by.axis}${hasSource ? " split-source" : ""}`}
      style={{ "--share": `${by.share.value}%` }}
    >
      {first && <div class="split-side">{first}</div>}
      {first && second && <Splitter {...by} />}
      {second && <div class="split-side">{second}</div>}
    </div>
  );
}
