import "./fibers.css";
import { useLayoutEffect } from "preact/hooks";
import { Button } from "../../ui/Button";
import type { FrameView, PageScene } from "../../workers/protocols/requests.generated";
import { CommandButton } from "./Controls";
import { commands } from "./commands";
import { innermostInText, pickFrame } from "./controller";
import { lineOf } from "./Narration";
import { Panel, reveal } from "./Panel";

interface Fiber {
  number: number;
  state: "running" | "waiting" | "suspended" | "not started";
  /** Innermost first. */
  frames: FrameView[];
}

export const fiberName = (number: number) => (number ? `Fiber ${number}` : "Main stack");

/** By number, so that each keeps its place while they take turns. */
function fibersOf({ frames, firstFrame, continuations }: PageScene): Fiber[] {
  const found = new Map<number, Fiber>();
  const add = (number: number, state: Fiber["state"]) =>
    found.get(number) ?? (found.set(number, { number, state, frames: [] }).get(number) as Fiber);
  for (const frame of frames) {
    add(frame.fiber, found.size || firstFrame ? "waiting" : "running").frames.push(frame);
  }
  for (const each of continuations) {
    add(each.fiber, each.state === "fresh" ? "not started" : "suspended");
    for (const frame of each.frames) add(frame.fiber, "suspended").frames.push(frame);
  }
  return [...found.values()].sort((a, b) => a.number - b.number);
}

/** Which stack runs, and where each of the others will go on. */
export function Fibers({ scene, chosen }: { scene: PageScene; chosen?: FrameView }) {
  useLayoutEffect(
    () => reveal(document.querySelector(".step-fibers [aria-pressed=true]")),
    [chosen],
  );
  const tools = (
    <>
      <CommandButton label="Earlier switch" command={commands.earlierSwitch} />
      <CommandButton label="Next switch" command={commands.nextSwitch} />
    </>
  );
  return (
    <Panel name="fibers" title="Fibers" tools={tools}>
      <ul>
        {fibersOf(scene).map(({ number, state, frames }) => {
          const at: FrameView | undefined = innermostInText(scene, frames) ?? frames[0];
          return (
            <li key={number}>
              <Button
                class="plain"
                data-state={state}
                aria-pressed={chosen?.fiber === number}
                title="Show its place and its values"
                onClick={() => at && pickFrame(scene, at)}
              >
                <span>
                  <strong>{fiberName(number)}</strong> {state}
                </span>{" "}
                <span class="remark">
                  {at && (
                    <>
                      <code>{at.name}</code> {lineOf(scene, at)}
                    </>
                  )}
                </span>
              </Button>
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
