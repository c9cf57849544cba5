import type { Signal } from "@preact/signals";
import type { View } from "./views";

interface Props {
  name: string;
  label: string;
  views: View[];
  chosen: Signal<string | undefined>;
}

const ARROW_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** A pane that shows one of several views, with a tab for each. */
export function ViewPane({ name, label, views, chosen }: Props) {
  const offered = views.filter((view) => view.isOffered?.() ?? true);
  const shown = offered.find((view) => view.id === chosen.value) ?? offered[0];
  if (!shown) return null;

  const choose = (view: View) => {
    chosen.value = view === views[0] ? undefined : view.id;
    document.getElementById(`tab-${view.id}`)?.focus();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = ARROW_STEPS[event.key];
    const next = step && offered.at((offered.indexOf(shown) + step) % offered.length);
    if (next) choose(next);
  };

  return (
    <section class={`pane pane-${name}`} aria-label={label}>
      <div class="pane-header">
        <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
          {offered.map((view) => (
            <button
              key={view.id}
              type="button"
              role="tab"
              id={`tab-${view.id}`}
              aria-selected={view === shown}
              aria-controls={`panel-${name}`}
              tabIndex={view === shown ? 0 : -1}
              onClick={() => choose(view)}
            >
              {view.label}
            </button>
          ))}
        </div>
        <div class="pane-tools">{shown.Tools && <shown.Tools />}</div>
      </div>
      <div
        class="pane-body"
        role="tabpanel"
        id={`panel-${name}`}
        aria-labelledby={`tab-${shown.id}`}
      >
        <shown.Content key={shown.id} />
      </div>
    </section>
  );
}
