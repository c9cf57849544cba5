import "./view-bar.css";
import type { ComponentChildren } from "preact";

/** A strip above a view, for its own controls and a remark. */
export function ViewBar({ children }: { children: ComponentChildren }) {
  return <div class="view-bar">{children}</div>;
}

interface ChoiceProps {
  labels: [off: string, on: string];
  value: boolean;
  choose(value: boolean): void;
}

/** Two ways to show one thing. */
export function Choice({ labels, value, choose }: ChoiceProps) {
  return (
    <div class="choice">
      {[false, true].map((option) => (
        <button
          key={option}
          type="button"
          class="small quiet"
          aria-pressed={option === value}
          onClick={() => choose(option)}
        >
          {labels[Number(option)]}
        </button>
      ))}
    </div>
  );
}
