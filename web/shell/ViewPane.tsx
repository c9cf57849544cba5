import type { Signal } from "@preact/signals";
import type { View } from "../core/page/registries";
import { Tabs } from "../ui/Tabs";
import { PreviewMark } from "./PreviewMark";

interface Props {
  name: string;
  label: string;
  views: View[];
  chosen: Signal<string | undefined>;
}

/** A pane that shows one of several views, with a tab for each. */
export function ViewPane({ name, label, views, chosen }: Props) {
  const offered = views.filter((view) => view.isOffered?.() ?? true);
  const shown = offered.find((view) => view.id === chosen.value) ?? offered[0];
  if (!shown) return null;

  const choose = (id: string) => {
    chosen.value = id === views[0].id ? undefined : id;
  };
  return (
    <section class={`column pane pane-${name}`} aria-label={label}>
      <div class="pane-header">
        <Tabs
          label={label}
          panel={`panel-${name}`}
          tabs={offered}
          shown={shown.id}
          choose={choose}
        />
        <div class="pane-tools">{shown.Tools && <shown.Tools />}</div>
      </div>
      <PreviewMark view={shown.id} />
      <div
        class="column pane-body"
        role="tabpanel"
        id={`panel-${name}`}
        aria-labelledby={`tab-${shown.id}`}
      >
        <shown.Content key={shown.id} />
      </div>
    </section>
  );
}
