import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { layout } from "../../core/page/layout";
import { counted as inWords } from "../../ui/format";
import type { Profile } from "../../workers/protocols/requests.generated";
import { exact, heatOf, percentage } from "./figures";
import { type Flame, layOut, pathTo } from "./flames";
import { goToPart, keysOf, labelOf, PartName } from "./Part";

/** Each function stands under its caller, as wide as its share of the instructions. */
export function FlameGraph({ profile }: { profile: Profile }) {
  const { tree, functions, total } = profile;
  const functionOf = (frame: number) => functions[tree[frame].function];
  const keys = useMemo(() => keysOf(profile, functions), [profile]);
  const namesTo = (frame: number) => pathTo(tree, frame).map((at) => keys[tree[at].function]);
  // The choice goes by names, so that it outlasts an edit.
  const [chosen, setChosen] = useState<string[]>([]);
  const zoom = useMemo(() => find(tree, keys, chosen), [profile, chosen]);
  const flames = useMemo(() => layOut(tree, zoom), [tree, zoom]);
  const [moved, setMoved] = useState<number | null>(null);
  const active = flames.find(({ frame }) => frame === (moved ?? zoom)) ?? flames.at(0);
  const graph = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!graph.current?.matches(":focus-visible")) return;
    graph.current.querySelector('[aria-selected="true"]')?.scrollIntoView({ block: "nearest" });
  }, [active]);
  if (!active) return null;

  const choose = (frame: number) => {
    setChosen(frame === zoom ? [] : namesTo(frame));
    setMoved(frame);
    // On a phone that would scroll the graph away from under the finger.
    if (layout.peek() !== "page") goToPart(functionOf(frame));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const row = flames.filter(({ depth }) => depth === active.depth);
    const moves: Record<string, Flame | undefined> = {
      ArrowLeft: row[row.indexOf(active) - 1],
      ArrowRight: row[row.indexOf(active) + 1],
      ArrowUp: flames.find(({ frame }) => frame === tree[active.frame].parent),
      ArrowDown: flames.find(({ frame }) => tree[frame].parent === active.frame),
      Home: flames[0],
    };
    if (event.key in moves) setMoved((moves[event.key] ?? active).frame);
    else if (event.key === "Enter" || event.key === " ") choose(active.frame);
    else if (event.key === "Escape" && zoom !== null) setChosen([]);
    else return;
    event.preventDefault();
  };
  const describe = (frame: number) => {
    const { total: within, calls } = tree[frame];
    const share = percentage(within, total);
    return `${inWords(within, "instruction")} (${share}) in ${inWords(calls, "call")}`;
  };
  const mostOwn = Math.max(...tree.map(({ own }) => own));
  return (
    <>
      <div
        ref={graph}
        class="profile-flames"
        role="tree"
        aria-label="Flame graph"
        aria-activedescendant={`flame-${active.frame}`}
        tabIndex={0}
        style={{ "--rows": 1 + Math.max(...flames.map(({ depth }) => depth)) }}
        onKeyDown={onKeyDown}
      >
        {flames.map(({ frame, depth, left, width, isOuter }) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree has the keys
          <div
            key={frame}
            id={`flame-${frame}`}
            role="treeitem"
            aria-level={depth + 1}
            aria-selected={frame === active.frame}
            aria-label={`${functionOf(frame).name}: ${describe(frame)}`}
            title={`${functionOf(frame).name}: ${describe(frame)}`}
            data-is-outer={isOuter}
            style={{
              "--depth": depth,
              "--heat": heatOf(tree[frame].own, mostOwn),
              left: `${100 * left}%`,
              width: `${100 * width}%`,
            }}
            onClick={() => choose(frame)}
          >
            {labelOf(functionOf(frame))}
          </div>
        ))}
      </div>
      <p class="row remark profile-under">
        <PartName part={functionOf(active.frame)} />
        <span>
          {describe(active.frame)}, {exact(tree[active.frame].own)} its own
        </span>
      </p>
    </>
  );
}

/** The frame that these calls lead to, if there is one. */
function find(tree: Profile["tree"], keys: string[], names: string[]): number | null {
  let found: number | null = null;
  for (const name of names) {
    found = tree.findIndex((one) => one.parent === found && keys[one.function] === name);
    if (found < 0) return null;
  }
  return found;
}
