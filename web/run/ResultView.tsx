import "./run.css";
import { NoOutput } from "../compiler/NoOutput";
import { Console } from "../console/Console";
import { duration } from "../ui/format";
import { CallForm } from "./CallForm";
import { OutcomeView } from "./OutcomeView";
import { type Call, isRunning, isRunStale, type Outcome, plan, printed, shownRun } from "./state";

export function ResultView() {
  const shown = shownRun.value;
  const isStale = shown !== null && isRunStale.value;
  return (
    <>
      <CallForm />
      <div class="result" data-stale={isStale}>
        <div data-testid="result" aria-live="polite">
          {shown ? (
            <OutcomeView {...shown} />
          ) : (
            <NoOutput what="result" failure={plan.answer.value?.failure} />
          )}
        </div>
        {shown && <Timing {...shown} />}
      </div>
      <Console printed={printed.value} isGrowing={isRunning.value && !isStale} isStale={isStale} />
    </>
  );
}

function Timing({ call, outcome }: { call: Call; outcome: Outcome }) {
  if (outcome.kind !== "returned" || !call.entry) return null;
  return <p class="result-time">Ran in {duration(outcome.ms)}</p>;
}
