import "./profile.css";
import { type Signal, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { NoOutput } from "../../core/compiler/NoOutput";
import { isTestScript } from "../../core/project/state";
import { stopRun } from "../../core/run/controller";
import { isRunning, plan } from "../../core/run/state";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { Placeholder } from "../../ui/Placeholder";
import type { Profile } from "../../workers/protocols/requests.generated";
import { type Counted, counted, isCurrent, keepCounting, progress } from "./controller";
import { wholeArguments } from "./curves";
import { FlameGraph } from "./FlameGraph";
import { Growth } from "./Growth";
import { startMarking } from "./heat";
import { pinned } from "./pin";
import { Summary } from "./Summary";
import { shownOutcome, wanted } from "./subject";
import { Allocations, Functions, Lines } from "./Tables";

const showsGrowth = signal(false);
const showsLines = signal(false);

export function ProfileView() {
  useLayoutEffect(keepCounting, []);
  useLayoutEffect(startMarking, []);
  const now = counted.value;
  return (
    <div class="profile" data-testid="profile">
      {now && !isIdle(now) ? <Summary now={now} /> : <NoProfile />}
      {now?.profile && now.profile.total > 0 && <Details now={now} profile={now.profile} />}
      <Progress />
    </div>
  );
}

/** Whether the module has neither an export to call nor a start function. */
const isIdle = ({ of, outcome, profile }: Counted) =>
  of.call && !of.call.entry && outcome === "returned" && profile?.total === 0;

/** It floats, so that the counts stay where they are. */
function Progress() {
  if (!progress.value) return null;
  return (
    <div class="profile-progress">
      <p class="row remark floating">
        {progress.value}…
        <Button class="small" aria-label="Stop counting" onClick={stopRun}>
          Stop
        </Button>
      </p>
    </div>
  );
}

function NoProfile() {
  if (isTestScript.value) {
    return <Placeholder>A test script has no one call to profile.</Placeholder>;
  }
  if (shownOutcome.value === "held") {
    return <Placeholder>The profile will appear once you press Run.</Placeholder>;
  }
  if (counted.value) {
    return <Placeholder>The profile will appear once a function is exported.</Placeholder>;
  }
  if (wanted.value) return <Placeholder>Counting…</Placeholder>;
  if (isRunning.value) {
    return <Placeholder>The profile will appear once the run has ended.</Placeholder>;
  }
  return <NoOutput what="profile" failure={plan.answer.value?.failure} />;
}

function Details({ now, profile }: { now: Counted; profile: Profile }) {
  const other = pinned.value?.of === now.of ? null : pinned.value;
  const compared = { profile, pinned: other?.profile };
  return (
    <div class="profile-details" data-stale={!isCurrent.value}>
      <section>
        <Functions {...compared} />
        {profile.isTreeCut && (
          <p class="remark">
            There were too many chains of calls to follow, so the totals may be too low.
          </p>
        )}
      </section>
      {profile.tree.length > 1 && (
        <section>
          <h2>Flame graph</h2>
          <FlameGraph profile={profile} />
        </section>
      )}
      {(profile.allocations.length > 0 || !!other?.profile.allocations.length) && (
        <section>
          <h2>Allocations</h2>
          <Allocations {...compared} />
        </section>
      )}
      {wholeArguments(now).length > 0 && (
        <Folded title="Growth" isOpen={showsGrowth}>
          <Growth now={now} pinned={other} />
        </Folded>
      )}
      {now.listings.some(({ lines }) => lines.length > 0) && (
        <Folded title="Busiest lines" isOpen={showsLines}>
          <Lines listings={now.listings} total={profile.total} />
        </Folded>
      )}
    </div>
  );
}

/** Its content costs nothing until it is opened. */
function Folded(props: { title: string; isOpen: Signal<boolean>; children: ComponentChildren }) {
  const { title, isOpen, children } = props;
  const toggle = ({ currentTarget }: Event) => {
    isOpen.value = !isOpen.peek();
    const section = (currentTarget as Element).closest("section");
    requestAnimationFrame(() => section?.scrollIntoView({ block: "nearest" }));
  };
  return (
    <section class="profile-folded">
      <h2>
        <button type="button" class="plain" aria-expanded={isOpen.value} onClick={toggle}>
          <Icon name={isOpen.value ? "down" : "chevron"} />
          {title}
        </button>
      </h2>
      {isOpen.value && children}
    </section>
  );
}
