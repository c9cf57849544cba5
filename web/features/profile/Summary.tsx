import { join } from "shlex";
import { AUTOMATIC_RUN_MS } from "../../core/limits";
import { recipe } from "../../core/optimiser/recipe";
import { runNow } from "../../core/run/controller";
import { isKeeping } from "../../core/run/state";
import { Button } from "../../ui/Button";
import { type Counted, isCurrent, isCut } from "./controller";
import { change, exact } from "./figures";
import { type Pinned, pin, pinned, unpin } from "./pin";
import { describeCall, describeRecipe, isOptimised } from "./subject";

/** The total, and how it compares with the pinned one. */
export function Summary({ now }: { now: Counted }) {
  const { profile } = now;
  const kept = pinned.value;
  return (
    <header class="profile-summary">
      <div role="status" data-stale={!isCurrent.value}>
        {profile && (
          <p class="profile-total">
            <b>{exact(profile.total)}</b> instruction{profile.total !== 1 && "s"}
            {isCut(now) && " or more"}
          </p>
        )}
        <p class="remark">
          {profile ? (
            <>
              in <Call {...now} />
              {describeEnding(now)}
              {isKeeping.value && ", on a fresh instance"}
            </>
          ) : isCut(now) ? (
            "No instruction had been reported when it was stopped."
          ) : (
            now.reason
          )}
        </p>
      </div>
      {(profile || kept) && (
        <Button
          class="small"
          title={kept ? undefined : "Keep this profile, and compare the next ones with it"}
          aria-disabled={!kept && !isCurrent.value}
          onClick={() => (kept ? unpin() : isCurrent.peek() && pin())}
        >
          {kept ? "Unpin" : "Pin"}
        </Button>
      )}
      {isCut(now) && (
        <p>
          <Button class="small" onClick={runNow}>
            Count with no time limit
          </Button>
        </p>
      )}
      {kept && <Comparison now={now} kept={kept} />}
    </header>
  );
}

function Call({ of }: Counted) {
  const invocation = of.call?.invocation;
  const words = typeof invocation === "object" ? invocation?.arguments.slice(1) : undefined;
  return (
    <>
      <code>{describeCall(of)}</code>
      {!!words?.length && (
        <>
          {" with "}
          <code>{join(words)}</code>
        </>
      )}
      {of.recipe && ` after Binaryen's ${describeRecipe(of.recipe)}`}
    </>
  );
}

function describeEnding({ outcome, reason }: Counted): string {
  if (outcome === "returned") return "";
  if (outcome === "stopped") return ", until it was stopped";
  if (outcome === "timed-out") return `, until it was stopped after ${AUTOMATIC_RUN_MS / 1000} s`;
  if (reason.startsWith("exit status")) return `, which ended with ${reason}`;
  return `, until it ${outcome === "trapped" ? "trapped" : "failed"}: ${reason}`;
}

function Comparison({ now, kept }: { now: Counted; kept: Pinned }) {
  const [before, after] = [kept.profile.total, now.profile?.total];
  // A run that was cut short, or that failed where the other did not, is not the quicker for it.
  const isComparable = after !== undefined && !isCut(now) && now.outcome === kept.outcome;
  return (
    <div class="remark profile-comparison">
      {now.of === kept.of ? (
        <p role="status">Pinned. Edit the code or make another call, and see what changes.</p>
      ) : (
        <p role="status">
          {isComparable && (
            <>
              <strong data-change={Math.sign(after - before)}>{change(before, after)}</strong>{" "}
              {before === after ? "as" : "than"}{" "}
            </>
          )}
          {isComparable ? "the pinned " : "Pinned: "}
          <b>{exact(before)}</b>
          {isCut(kept) && " or more"} in <Call {...kept} />
          {describeEnding(kept)}
        </p>
      )}
      {now.of.call && (
        <label class="row" title="Count the module as the Optimised view makes it">
          <input
            type="checkbox"
            checked={isOptimised.value}
            onChange={({ currentTarget }) => {
              isOptimised.value = currentTarget.checked;
            }}
          />
          Optimise with Binaryen ({describeRecipe(recipe.value)})
        </label>
      )}
    </div>
  );
}
