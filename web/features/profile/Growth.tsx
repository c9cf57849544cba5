import { signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";
import { AUTOMATIC_RUN_MS } from "../../core/limits";
import { whileWorking } from "../../core/page/work";
import { argumentName } from "../../core/run/arguments";
import { lastPress } from "../../core/run/state";
import { toggling } from "../../ui/Button";
import { type Counted, isCurrent } from "./controller";
import { type Curve, drawCurves, MOST_INSTRUCTIONS, variedIn, wholeArguments } from "./curves";
import { compact, exact } from "./figures";
import { Plot } from "./Plot";
import type { Pinned } from "./pin";

/** Curves that take longer are drawn this often as they grow. */
const REDRAW_MS = 700;

const chosenArgument = signal(0);
const isLogarithmic = signal(false);

/** The count against one argument, from 0 to its typed value. */
export function Growth({ now, pinned }: { now: Counted; pinned: Pinned | null }) {
  const params = now.of.call?.entry?.params ?? [];
  const nameOf = (at: number) => argumentName(params[at], at);
  const [choices, index] = [wholeArguments(now), variedIn(now, chosenArgument.value) ?? 0];
  const [shown, setShown] = useState<{ curves: Curve[]; name: string; key: unknown[] }>();
  const key = [now, pinned, index, isCurrent.value];
  useLayoutEffect(() => {
    if (!isCurrent.peek()) return;
    const curves: Curve[] = [];
    const stopper = new AbortController();
    const show = () => setShown({ curves: [...curves], name: nameOf(index), key });
    const redraw = setInterval(show, REDRAW_MS);
    const earlier = lastPress.peek();
    const unwatch = lastPress.subscribe((press) => {
      if (press !== earlier && press?.button === "stop") end(true);
    });
    function end(isShown: boolean): void {
      if (isShown && !stopper.signal.aborted) show();
      stopper.abort();
      clearInterval(redraw);
      unwatch();
    }
    const drawing = drawCurves(pinned ? [pinned, now] : [now], index, curves, stopper.signal);
    whileWorking(drawing.finally(() => end(true)));
    return () => end(false);
  }, key);

  const isStale = isCurrent.value && key.some((part, at) => part !== shown?.key[at]);
  return (
    <>
      <div class="row remark profile-plot-tools">
        <span>
          Instructions as{" "}
          {choices.length > 1 ? (
            <select
              class="small"
              aria-label="The argument that grows"
              value={index}
              onChange={({ currentTarget }) => {
                chosenArgument.value = Number(currentTarget.value);
              }}
            >
              {choices.map((at) => (
                <option key={at} value={at}>
                  {nameOf(at)}
                </option>
              ))}
            </select>
          ) : (
            <code>{nameOf(index)}</code>
          )}{" "}
          grows
        </span>
        <label class="row">
          <input type="checkbox" checked={isLogarithmic.value} onChange={toggling(isLogarithmic)} />
          Log scale
        </label>
      </div>
      <div class="profile-growth" data-stale={isStale}>
        <Plot curves={shown?.curves ?? []} name={shown?.name ?? ""} isLog={isLogarithmic.value} />
        {shown?.curves.map((curve, at) => (
          <Remarks key={at} curve={curve} argument={shown.name} />
        ))}
      </div>
    </>
  );
}

function Remarks({ curve, argument }: { curve: Curve; argument: string }) {
  const { name, isPinned, end, skipped } = curve;
  if (!end && skipped.length === 0) return null;
  const limit = end?.isOverBudget
    ? `${compact(MOST_INSTRUCTIONS)} instructions`
    : `${AUTOMATIC_RUN_MS / 1000} s`;
  const others = skipped.length > 1 ? ` and ${skipped.length - 1} more` : "";
  const remarks = [
    skipped.length > 0 && `does not return for ${argument} = ${exact(skipped[0])}${others}`,
    end && `takes over ${limit} at ${argument} = ${exact(end.at)}, so its curve ends there`,
  ];
  return (
    <p class="remark">
      {isPinned && "The pinned "}
      <code>{name}</code> {remarks.filter(Boolean).join(", and ")}.
    </p>
  );
}
