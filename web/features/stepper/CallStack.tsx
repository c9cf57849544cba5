import { useLayoutEffect } from "preact/hooks";
import { Button } from "../../ui/Button";
import { counted } from "../../ui/format";
import type { FrameView, PageScene } from "../../workers/protocols/requests.generated";
import { look, pickFrame } from "./controller";
import { fiberName } from "./Fibers";
import { lineOf } from "./Narration";
import { Panel, reveal } from "./Panel";

const MOST_WAITING = 3;

/** The calls under way, innermost first, and those that wait in continuations. */
export function CallStack({ scene, chosen }: { scene: PageScene; chosen?: FrameView }) {
  const { depth, firstFrame, frames } = scene;
  useLayoutEffect(
    () => reveal(document.querySelector(".step-calls [aria-pressed=true]")),
    [chosen],
  );
  const outer = depth - firstFrame - frames.length;
  const beginsFiber = (some: FrameView[], index: number) =>
    some[index].fiber !== some[index - 1]?.fiber &&
    some.some(({ fiber }) => fiber !== some.at(-1)?.fiber);
  const list = (some: FrameView[]) => (
    <ol>
      {some.map((frame, index) => (
        <li key={index} data-fiber={beginsFiber(some, index) ? fiberName(frame.fiber) : undefined}>
          <Button
            class="plain"
            aria-pressed={frame === chosen}
            onClick={() => pickFrame(scene, frame)}
          >
            <code>
              <span class="syntax-function">{frame.name}</span>(
              {frame.locals
                .slice(0, frame.params)
                .map((slot) => slot.text)
                .join(", ")}
              )
              {frame !== chosen &&
                frame.stack.slice(-MOST_WAITING).map((slot, at) => (
                  <span key={at} class="step-waiting" title="Waiting on this call’s operand stack">
                    {slot.text}
                  </span>
                ))}
            </code>{" "}
            <span class="remark">{lineOf(scene, frame)}</span>
          </Button>
          {frame.calledBy !== undefined && (
            <p class="remark step-script-frame">
              <code>{frame.calledBy}</code> in the script
            </p>
          )}
        </li>
      ))}
    </ol>
  );
  const more = (label: string, first: number) => (
    <Button class="small quiet" onClick={() => look({ first_frame: first })}>
      {label}
    </Button>
  );
  const remark = depth > 1 && <span class="remark">{depth.toLocaleString("en")} deep</span>;
  return (
    <Panel name="calls" title="Call stack" tools={remark}>
      {depth === 0 && <p class="remark">Empty</p>}
      {firstFrame > 0 && more(counted(firstFrame, "inner call"), 0)}
      <div data-testid="step-frames">{list(frames)}</div>
      {outer > 0 && more(counted(outer, "outer call"), firstFrame + frames.length)}
      <div data-testid="step-continuations">
        {scene.continuations.map(({ id, fiber, state, name, frames: waiting }) => (
          <div key={id} class="step-continuation">
            <h4>
              {fiberName(fiber)} {state === "fresh" ? "will start" : "waits"} in{" "}
              <code class="step-value-ref">continuation#{id}</code>
            </h4>
            {state === "fresh" ? (
              <code class="syntax-function step-unstarted">{name}</code>
            ) : (
              list(waiting)
            )}
          </div>
        ))}
      </div>
    </Panel>
  );
}
