import type { ComponentChildren } from "preact";
import { AUTOMATIC_RUN_MS } from "../limits";
import { goToSource } from "../source/commands";
import { language } from "../source/state";
import { Icon } from "../ui/Icon";
import { Placeholder } from "../ui/Placeholder";
import { runNow } from "./controller";
import type { Value } from "./protocol";
import type { Call, Frame, Outcome } from "./state";

export function OutcomeView({ call, outcome }: { call: Call; outcome: Outcome }) {
  switch (outcome.kind) {
    case "returned":
      return call.entry ? <Values values={outcome.values} /> : <NothingExported />;
    case "running":
      return <p class="result-plain result-running">Running…</p>;
    case "stopped":
      return <p class="result-plain">Stopped.</p>;
    case "timed-out":
      return (
        <Callout tone="warning" title={`Stopped after ${AUTOMATIC_RUN_MS / 1000} s`}>
          <p>A run that starts by itself has a time limit, in case it never ends.</p>
          <button
            type="button"
            class="callout-action"
            title="Run it again with no time limit"
            onClick={runNow}
          >
            Keep running
          </button>
        </Callout>
      );
    case "trapped":
      return (
        <Callout tone="error" title={`The program hit a trap: ${outcome.reason}`}>
          <Frames frames={outcome.frames} />
        </Callout>
      );
    case "refused":
      return (
        <Callout tone="warning" title="This browser's engine cannot run the module">
          <p>{outcome.reason}</p>
        </Callout>
      );
    case "failed":
      return (
        <Callout tone="warning" title="Not run">
          <p>{outcome.reason}</p>
        </Callout>
      );
  }
}

function Values({ values }: { values: Value[] }) {
  if (values.length === 0) return <p class="result-plain">Finished, with no result.</p>;
  return (
    <ul class="result-values">
      {values.map(({ text, type }, index) => (
        // The type is drawn by CSS, so that selecting a result copies the value alone.
        <li key={index} data-type={type} data-long={text.length > 12}>
          {index > 0 ? ` ${text}` : text}
        </li>
      ))}
    </ul>
  );
}

function NothingExported() {
  const { exporting } = language.value;
  return (
    <Placeholder>
      Nothing to call.{" "}
      {exporting && (
        <>
          Give a function <code>{exporting}</code> to run it here.
        </>
      )}
    </Placeholder>
  );
}

function Frames({ frames }: { frames: Frame[] }) {
  return (
    <ol class="frames">
      {frames.map(({ name, line, span, repeats }, index) => (
        <li key={index}>
          <button type="button" class="plain" onClick={() => span && goToSource(span)}>
            in <code>{name}</code>
            {line !== null && `, line ${line}`}
            {repeats > 1 && ` (${repeats} times)`}
          </button>{" "}
        </li>
      ))}
    </ol>
  );
}

interface CalloutProps {
  tone: "warning" | "error";
  title: string;
  children: ComponentChildren;
}

function Callout({ tone, title, children }: CalloutProps) {
  return (
    <div class={`callout tone-${tone}`}>
      <Icon name={tone} />
      <div>
        <strong>{title}</strong> {children}
      </div>
    </div>
  );
}
