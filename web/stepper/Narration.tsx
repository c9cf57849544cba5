import { text } from "../source/state";
import type { Located, Scene, Slot } from "./scene";
import { Value } from "./Values";

const MOST_CHIPS = 5;

/** What the last step did, in a sentence and as values in and out, and what comes next. */
export function Narration({ scene }: { scene: Scene }) {
  const { last } = scene;
  return (
    <div class="step-narration" data-status={scene.status}>
      <p class="step-sentence" data-testid="step-sentence" aria-live="polite">
        {last?.sentence ?? "Nothing has run yet."}
      </p>
      <div class="step-flow">
        {last ? (
          <div class="step-effect" data-testid="step-effect">
            <Chips slots={last.popped} fate={scene.status === "trapped" ? "operands" : "popped"} />
            <code class="step-instruction">{last.instruction}</code>
            <Chips slots={last.pushed} fate="pushed" />
          </div>
        ) : (
          <p class="step-note">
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

function Chips({ slots, fate }: { slots: Slot[]; fate: "operands" | "popped" | "pushed" }) {
  if (slots.length === 0) return null;
  return (
    <span class={`step-chips step-${fate}`} data-testid={`step-${fate}`}>
      <span class="step-note">{fate}</span>
      {slots.length > MOST_CHIPS && "…"}
      {slots.slice(-MOST_CHIPS).map((slot, index) => (
        <span key={index} class="step-chip" title={slot.type}>
          <Value slot={slot} />
        </span>
      ))}
    </span>
  );
}

function Next({ scene }: { scene: Scene }) {
  const [top] = scene.frames;
  if (scene.status === "trapped") return <>The run ends here. Step back to see why.</>;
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
  return (
    <>
      {scene.atBreakpoint ? "Breakpoint. Next:" : "Next:"} <code>{top.instruction}</code>
      {top.span && ` on ${lineOf(top)}`}
    </>
  );
}

export function lineOf({ span }: Located): string {
  const source = text.peek();
  return span ? `line ${source.lineAt(Math.min(span.from, source.length)).number}` : "";
}
