import "./stepper.css";
import "./machine.css";
import "./source-marks.css";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { NoOutput } from "../../core/compiler/NoOutput";
import { isTestScript, mainScript } from "../../core/project/state";
import { CallForm } from "../../core/run/CallForm";
import { Console } from "../../core/run/Console";
import { shownScript } from "../../core/run/script-run";
import { isRunning, plan } from "../../core/run/state";
import { STEP_VIEW } from "../../core/run/stepping";
import { Placeholder } from "../../ui/Placeholder";
import { useRowHeight } from "../../ui/virtual-rows";
import type { PageScene } from "../../workers/protocols/requests.generated";
import { CallList } from "./CallList";
import { CallStack } from "./CallStack";
import { Canvas } from "./Canvas";
import { Controls } from "./Controls";
import { callLog } from "./calls";
import { startListening } from "./commands";
import {
  callsDone,
  isStale,
  missedTrap,
  pickedFrame,
  progress,
  shown,
  startStepping,
} from "./controller";
import { Fibers } from "./Fibers";
import { Heap } from "./Heap";
import { Memory } from "./Memory";
import { Narration } from "./Narration";
import { startPlayer } from "./playing";
import { startRowBreakpoints } from "./row-breakpoints";
import { scrollToPlaces, startMarking } from "./source-marks";
import { OperandStack, Variables } from "./Values";
import { WriteStrip } from "./WriteStrip";

export { EmbeddedSource } from "./EmbeddedSource";
export { Settings } from "./Settings";

export function StepView() {
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const stops = [
      startStepping(),
      startPlayer(),
      startMarking(),
      startRowBreakpoints(),
      startListening(),
    ];
    // After a click on the tab, the arrow keys should step rather than choose another tab.
    if (document.activeElement?.matches(`#tab-${STEP_VIEW}:not(:focus-visible)`)) {
      root.current?.focus({ preventScroll: true });
    }
    return () => {
      for (const stop of stops) stop();
    };
  }, []);
  // Larger type moves the source's lines.
  useEffect(scrollToPlaces, [useRowHeight()]);

  return (
    <div class="column stepper" data-testid="stepper" ref={root} tabIndex={-1}>
      <div class="step-call">
        {!mainScript.value && !isTestScript.value && <CallForm />}
        {callLog.value && callLog.value.length > 0 && <CallList log={callLog.value} />}
      </div>
      <Controls />
      <Content />
    </div>
  );
}

function Content() {
  const planned = plan.answer.value;
  const { scene, fault } = shown.value ?? {};
  const log = callLog.value;
  if (isTestScript.value) {
    if (!log && !scene) return <NoOutput what="machine" />;
    if (log?.length === 0) {
      return (
        <Placeholder>
          There is nothing to step through: no directive invokes a function.
        </Placeholder>
      );
    }
  } else if (mainScript.value ? shownScript.value === null : !planned?.value) {
    return <NoOutput what="machine" failure={planned?.failure} />;
  }
  if (log?.length === 0 && !isRunning.value) {
    const why = log.whyCut
      ? `nothing was recorded, because ${log.whyCut}`
      : "main.js made no call into Wasm";
    return <Placeholder>There is nothing to step through: {why}.</Placeholder>;
  }
  if (callsDone.value !== null) {
    return (
      <Placeholder>
        Replaying the earlier calls: {callsDone.value.toLocaleString("en")} done…
      </Placeholder>
    );
  }
  if (fault && !isStale.value) {
    return <Placeholder icon="error">This call cannot be stepped: {fault}.</Placeholder>;
  }
  if (!scene) return <Placeholder>Starting the machine…</Placeholder>;
  if (scene.end === 0 && !log && !planned?.value?.entry) {
    return <Placeholder>There is nothing to step through. Export a function.</Placeholder>;
  }
  return <Machine scene={scene} isOld={isStale.value || progress.value !== null} />;
}

function Machine({ scene, isOld }: { scene: PageScene; isOld: boolean }) {
  const frame = pickedFrame.value ?? scene.frames[0];
  const printed = { text: scene.output, isCut: scene.isOutputCut };
  return (
    <div class="column step-machine" data-stale={isOld} inert={isOld}>
      {missedTrap.value && (
        <p class="callout tone-warning step-missed-trap" data-testid="step-missed-trap">
          {missedTrap.value}
        </p>
      )}
      <Narration scene={scene} />
      {scene.hasFibers && <Fibers scene={scene} chosen={frame} />}
      <WriteStrip />
      <div class="step-state">
        <div class="step-columns" data-alone={!scene.hasHeap && !scene.window && !scene.canvas}>
          <OperandStack frame={frame} />
          <Variables scene={scene} frame={frame} />
          <CallStack scene={scene} chosen={frame} />
        </div>
        {scene.canvas && <Canvas picture={scene.canvas} />}
        {scene.hasHeap && <Heap scene={scene} frame={frame} />}
        {scene.window && <Memory scene={scene} window={scene.window} />}
      </div>
      {scene.hasImports && <Console printed={printed} />}
    </div>
  );
}
