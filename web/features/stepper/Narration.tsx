import { useLayoutEffect, useRef } from "preact/hooks";
import { typeScale } from "../../core/page/layout";
import { hasFiles } from "../../core/project/state";
import type { FrameView, PageScene, ValueView } from "../../workers/protocols/requests.generated";
import { documentOf, nextInText, originalOf, shown, spanOf } from "./controller";
import { Value } from "./Values";

const MOST_CHIPS = 5;

/** What the last step did, in a sentence and as values in and out, and what comes next. */
export function Narration({ scene }: { scene: PageScene }) {
  const { last } = scene;
  const box = useGreatestHeight(scene);
  return (
    <div class="step-narration" ref={box} data-status={scene.status}>
      <p class="step-sentence" data-testid="step-sentence" aria-live="polite">
        {last?.sentence ?? "Nothing has run yet."}
      </p>
      <div class="row step-flow">
        {last ? (
          <div class="row step-effect" data-testid="step-effect">
            <Chips slots={last.popped} fate={scene.status === "trapped" ? "operands" : "popped"} />
            <code class="step-instruction">{last.instruction}</code>
            <Chips slots={last.pushed} fate="pushed" />
          </div>
        ) : (
          <p class="remark">
            Press <kbd>→</kbd> to step and <kbd>←</kbd> to go back.
          </p>
        )}
        <p class="step-next" data-testid="step-next">
          <Next scene={scene} />
        </p>
      </div>
    </div>
  );
}

/** Some steps take more lines to tell. The box keeps that room, so the panels below stay still. */
function useGreatestHeight(scene: PageScene) {
  const box = useRef<HTMLDivElement>(null);
  const measuredFor = useRef<unknown[]>([]);
  const scale = typeScale.value;
  useLayoutEffect(() => {
    if (!box.current) return;
    const { style, offsetWidth } = box.current;
    const now = [shown.peek()?.subject.key[0], offsetWidth, scale];
    if (now.some((each, at) => each !== measuredFor.current[at])) style.minHeight = "";
    measuredFor.current = now;
    if (scene.status === "paused") style.minHeight = getComputedStyle(box.current).height;
  }, [scene, scale]);
  return box;
}

function Chips({ slots, fate }: { slots: ValueView[]; fate: "operands" | "popped" | "pushed" }) {
  if (slots.length === 0) return null;
  return (
    <span class={`row step-chips step-${fate}`} data-testid={`step-${fate}`}>
      <span class="remark">{fate}</span>
      {slots.length > MOST_CHIPS && "…"}
      {slots.slice(-MOST_CHIPS).map((slot, index) => (
        <span key={index} class="step-chip" title={slot.type}>
          <Value slot={slot} />
        </span>
      ))}
    </span>
  );
}

function Next({ scene }: { scene: PageScene }) {
  const [top] = scene.frames;
  if (scene.status === "trapped") {
    const own = scene.frames.find(({ activation }) => activation === scene.original?.inSource);
    const at = (own ?? top) && originalOf(scene, own ?? top);
    const where = at ? `, on line ${at.line} of ${at.name}` : "";
    return <>The run ends here{where}. Click a variable to see where it came from.</>;
  }
  if (!top || scene.status === "exited") {
    const results = scene.results.join(", ");
    return (
      <>
        Finished
        {results && (
          <>
            {" "}
            with <code title={results}>{results}</code>
          </>
        )}
      </>
    );
  }
  if (scene.firstFrame > 0) return null;
  const inText = nextInText(scene);
  return (
    <>
      {scene.atBreakpoint ? "Breakpoint. Next:" : "Next:"} <code>{top.instruction}</code>
      {inText && inText !== top && ` in ${top.name}, from a call`}
      {inText && ` ${hasFiles.value ? "in" : "on"} ${lineOf(scene, inText)}`}
      {originalOf(scene, top) && ` at ${lineOf(scene, top)}`}
    </>
  );
}

export function lineOf(scene: PageScene, at: FrameView): string {
  const original = originalOf(scene, at);
  if (original) return `${original.name}:${original.line}`;
  const [document, span] = [documentOf(scene, at), spanOf(scene, at)];
  const source = document?.text.peek();
  const line = source && span && `line ${source.lineAt(Math.min(span.from, source.length)).number}`;
  return [hasFiles.peek() && document?.name.peek(), line].filter(Boolean).join(", ");
}
