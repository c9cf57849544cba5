import { stepToTheTrap } from "../../core/run/stepping";
import "./result.css";
import { signal } from "@preact/signals";
import { NoOutput } from "../../core/compiler/NoOutput";
import { stemOf } from "../../core/languages";
import { lazyView } from "../../core/page/lazy";
import { isTestScript, mainScript, modules } from "../../core/project/state";
import { CallForm } from "../../core/run/CallForm";
import { setKeeping } from "../../core/run/controller";
import {
  isKeeping,
  isRunStale,
  plan,
  type ShownRun,
  shownRun,
  testControls,
} from "../../core/run/state";
import { duration } from "../../ui/format";
import type { Plan } from "../../workers/protocols/requests.generated";
import { Answer, isStatus } from "./Answer";
import { details, loadDetails } from "./expandable";
import { OutcomeView } from "./OutcomeView";

const MOST_STAND_INS_NAMED = 8;
const showsMemory = signal(false);

const ScriptResult = lazyView(async () => (await import("./ScriptResult")).ScriptResult);

export function ResultView() {
  const Tests = testControls.value?.Result;
  if (isTestScript.value) return Tests ? <Tests /> : null;
  return mainScript.value ? <ScriptResult /> : <CallResult />;
}

function CallResult() {
  const shown = shownRun.value;
  const isStale = shown !== null && isRunStale.value;
  const outcome = (
    <>
      {shown && isKeeping.value && <EarlierCall shown={shown} />}
      <div data-testid="result" aria-live="polite">
        {shown ? (
          <OutcomeView {...shown} />
        ) : (
          <NoOutput what="result" failure={plan.answer.value?.failure} />
        )}
      </div>
    </>
  );
  return (
    <Answer
      outcome={outcome}
      isStatus={shown !== null && givesNoValue(shown)}
      products={shown && <Products shown={shown} />}
      isStale={isStale}
    >
      <CallForm />
      <div class="result-details" data-stale={isStale}>
        {shown && <Details shown={shown} />}
      </div>
    </Answer>
  );
}

function givesNoValue({ call, outcome }: ShownRun): boolean {
  return !call.entry?.results.length && (outcome.kind === "returned" || isStatus(outcome.kind));
}

function Products({ shown }: { shown: ShownRun }) {
  const { CanvasView, WrittenFiles } = details.value ?? {};
  const readsKeys = () => shown.call.plan.imports.some(({ name }) => name === "key_down");
  return (
    <>
      {CanvasView && <CanvasView run={shown.instance} readsKeys={readsKeys} />}
      {WrittenFiles && <WrittenFiles />}
    </>
  );
}

/** A kept instance is called only by Run, so the form can be ahead of the result. */
function EarlierCall({ shown }: { shown: ShownRun }) {
  const [made, chosen] = [shown.call.entry, plan.answer.value?.value?.entry];
  if (!made || !chosen || made.name === chosen.name) return null;
  return (
    <p class="result-note">
      Press Run to call <code>{chosen.name}</code>. This came from <code>{made.name}</code>:
    </p>
  );
}

function Details({ shown }: { shown: ShownRun }) {
  const { call, outcome, instance } = shown;
  const { History, MemoryView } = details.value ?? {};
  const hasMemory = call.plan.memories.length > 0;
  const hasEnded = instance && !instance.isClosed && outcome.kind !== "running";
  return (
    <>
      <div class="result-footer">
        {outcome.kind === "returned" && call.entry && (
          <p>{Number.isNaN(outcome.ms) ? "A recorded run" : `Ran in ${duration(outcome.ms)}`}</p>
        )}
        {outcome.kind === "trapped" && (
          <button
            type="button"
            class="quiet small"
            onClick={() => stepToTheTrap((instance?.log.length ?? 0) > 1)}
          >
            Step to the trap
          </button>
        )}
        {hasMemory && (hasEnded || showsMemory.value) && (
          <Toggle
            label="Memory"
            title="Show the linear memory as the call left it"
            isOn={showsMemory.value}
            set={(isOn) => {
              showsMemory.value = isOn;
            }}
          />
        )}
        {(isKeeping.value || (hasEnded && isWorthKeeping(call.plan))) && (
          <Toggle
            label="Keep instance"
            title="Make the next calls on this instance, and pass them its results"
            isOn={isKeeping.value}
            set={setKeeping}
          />
        )}
      </div>
      <Notes {...shown} />
      {History && isKeeping.value && <History />}
      {MemoryView && hasMemory && showsMemory.value && <MemoryView shown={shown} />}
    </>
  );
}

function isWorthKeeping({ entry, hasState, exports }: Plan): boolean {
  return (
    entry !== null && (hasState || exports.length > 1 || entry.results.some((slot) => slot.top))
  );
}

interface ToggleProps {
  label: string;
  title: string;
  isOn: boolean;
  set(isOn: boolean): void;
}

function Toggle({ label, title, isOn, set }: ToggleProps) {
  const toggle = () => {
    set(!isOn);
    loadDetails();
  };
  return (
    <button type="button" class="quiet small" title={title} aria-pressed={isOn} onClick={toggle}>
      {label}
    </button>
  );
}

/** Whatever made this run other than the program asked for. */
function Notes({ call, instance }: ShownRun) {
  const standIns = call.plan.imports.filter(({ by }) => by === "stand-in");
  const names = standIns
    .slice(0, MOST_STAND_INS_NAMED)
    .map((each) => `${each.module}.${each.name}`);
  const bare = (name: string) => stemOf(name.replace(/^\.\//, "")).toLowerCase();
  const meant = modules.value.find(
    (each) =>
      each !== call.input.document &&
      standIns.some(({ module }) => bare(module) === bare(each.name.value)),
  )?.name.value;
  const more = standIns.length - names.length;
  return (
    <div data-testid="run-notes">
      {instance?.whyInterpreted && (
        <p class="result-note">
          On Waxpad's interpreter, which is far slower, because {instance.whyInterpreted}.
        </p>
      )}
      {names.length > 0 && !call.plan.fault && (
        <p class="result-note">
          With stand-ins for imports that Waxpad does not provide: <code>{names.join(", ")}</code>
          {more > 0 && ` and ${more} more`}.
          {meant && ` To import from ${meant}, call the module "${stemOf(meant)}".`}
        </p>
      )}
    </div>
  );
}
