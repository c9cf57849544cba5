import { Button } from "./Button";

interface Props {
  label: string;
  /** The id of the element that shows the chosen tab's content. */
  panel: string;
  tabs: { id: string; label: string; prefix?: string }[];
  shown: string;
  choose(id: string): void;
}

export function Tabs({ label, panel, tabs, shown, choose }: Props) {
  const go = (id: string) => {
    if (id !== shown) choose(id);
    document.getElementById(`tab-${id}`)?.focus();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const at = tabs.findIndex(({ id }) => id === shown);
    const index = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    const next = index !== undefined && tabs.at(index % tabs.length);
    if (!next) return;
    event.preventDefault();
    go(next.id);
  };
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {tabs.map((tab) => (
        <Button
          key={tab.id}
          role="tab"
          id={`tab-${tab.id}`}
          aria-selected={tab.id === shown}
          aria-controls={panel}
          tabIndex={tab.id === shown ? 0 : -1}
          onClick={() => go(tab.id)}
        >
          {tab.prefix ? (
            <span class="tab-name">
              <span>{tab.prefix} </span>
              {tab.label}
            </span>
          ) : (
            tab.label
          )}
        </Button>
      ))}
    </div>
  );
}
