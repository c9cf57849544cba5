import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { isTestScript } from "../../core/project/state";
import { plan } from "../../core/run/state";
import { Button } from "../../ui/Button";
import { type Command, commands, go, keyName } from "./commands";
import { currentScene, hasTrapAhead, isMoving, progress, shown } from "./controller";
import { isPlaying, SPEEDS, speed } from "./playing";

/** Strokes on a 16 by 16 grid. */
const GLYPHS = {
  start: "M3.5 3.5v9M12 3.5 7 8l5 4.5",
  end: "M12.5 3.5v9M4 3.5 9 8l-5 4.5",
  runBack: "M7.5 3.5 3 8l4.5 4.5M13 3.5 8.5 8l4.5 4.5",
  run: "M8.5 3.5 13 8l-4.5 4.5M3 3.5 7.5 8 3 12.5",
  back: "M13 8H3m4-4L3 8l4 4",
  step: "M3 8h10M9 4l4 4-4 4",
  over: "M2 9a6 6 0 0 1 11.5-1.5M14 3.8l-.3 4-3.9-.6M8 12v.1",
  out: "M8 10V2.5M4.5 6 8 2.5 11.5 6M8 13.5v.1",
  play: "M4.5 3v10l8-5z",
  pause: "M5.5 3.5v9m5-9v9",
  stop: "M4 4h8v8H4z",
};

interface Props {
  command: Command;
  glyph: keyof typeof GLYPHS;
  label?: string;
  isOff: boolean;
}

/** A button that is off keeps the focus, so that the keys go on working. */
function Control({ command, glyph, label, isOff }: Props) {
  return (
    <Button
      class={glyph === "step" ? "primary" : undefined}
      data-command={glyph}
      title={`${command.title} (${keyName(command.keys[0] ?? "")})`}
      aria-label={label ?? command.title}
      aria-disabled={isOff}
      onClick={() => (!isOff || isMoving()) && command.run()}
    >
      <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
        <path d={GLYPHS[glyph]} />
      </svg>
      {label && <span>{label}</span>}
    </Button>
  );
}

export function CommandButton({ label, command }: { label: string; command: Command }) {
  const { title, keys, run } = command;
  return (
    <Button class="small quiet" title={`${title} (${keyName(keys[0])})`} onClick={run}>
      {label}
    </Button>
  );
}

export function Controls() {
  const scene = currentScene.value;
  const atStart = !scene?.step;
  const atEnd = scene?.status !== "paused";
  return (
    <div class="step-controls">
      <div class="step-buttons">
        <div class="step-group">
          <Control command={commands.start} glyph="start" isOff={atStart} />
          <Control command={commands.runBack} glyph="runBack" isOff={atStart} />
          <Control command={commands.back} glyph="back" label="Back" isOff={atStart} />
        </div>
        <div class="step-group">
          <Control command={commands.step} glyph="step" label="Step" isOff={atEnd} />
          <Control command={commands.over} glyph="over" label="Over" isOff={atEnd} />
          <Control command={commands.out} glyph="out" label="Out" isOff={atEnd} />
        </div>
        <div class="step-group">
          {progress.value === null ? (
            <Control command={commands.run} glyph="run" label="Continue" isOff={atEnd} />
          ) : (
            <Control command={commands.stop} glyph="stop" label="Stop" isOff={false} />
          )}
          <Control command={commands.end} glyph="end" isOff={atEnd} />
        </div>
        {hasTrapAhead.value && (
          <Button class="step-to-trap" aria-disabled={atEnd} onClick={commands.end.run}>
            <span>Run to the trap</span>
          </Button>
        )}
      </div>
      <Timeline />
    </div>
  );
}

function Player() {
  return (
    <div class="step-group">
      <Control
        command={commands.play}
        glyph={isPlaying.value ? "pause" : "play"}
        label={isPlaying.value ? "Pause" : "Play"}
        isOff={!currentScene.value}
      />
      <select
        aria-label="Speed"
        value={speed.value}
        onChange={(event) => {
          speed.value = Number(event.currentTarget.value);
        }}
      >
        {SPEEDS.map((each) => (
          <option key={each} value={each}>
            {each} / s
          </option>
        ))}
      </select>
    </div>
  );
}

function Timeline() {
  const scene = currentScene.value;
  // The thumb stays under the pointer while the picture catches up.
  const dragged = useSignal<number | null>(null);
  useLayoutEffect(() => {
    if (!isMoving() || scene?.step === dragged.peek()) dragged.value = null;
  }, [scene, dragged]);
  const {
    step = 0,
    furthest = 0,
    end = null,
  } = ((isTestScript.value || plan.answer.value?.value) && shown.value?.scene) || {};
  const now = progress.value ?? step;
  const length = end ?? Math.max(furthest, now);
  const value = dragged.value ?? now;
  return (
    <div class="row step-timeline">
      <Player />
      <input
        type="range"
        class="step-slider"
        aria-label="Timeline"
        disabled={length === 0}
        min={0}
        max={length}
        value={value}
        style={{ "--done": `${(100 * value) / (length || 1)}%` }}
        onInput={(event) => {
          dragged.value = event.currentTarget.valueAsNumber;
          go({ kind: "seek", step: dragged.value });
        }}
      />
      <p
        data-testid="step-count"
        data-stale={!scene && progress.value === null}
        style={{ minWidth: `${9 + 2 * number(length).length}ch` }}
      >
        Step <strong>{number(now)}</strong> of {number(length)}
        {end === null && length > 0 && "+"}
      </p>
    </div>
  );
}

function number(count: number): string {
  return count.toLocaleString("en");
}
