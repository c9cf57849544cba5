import type { ComponentType } from "preact";
import { isCompilerWanted } from "../embed/mode";
import { ExampleMenu } from "../examples/ExampleMenu";
import { ShareButton } from "../links/ShareButton";
import { runNow, stopRun } from "../run/controller";
import { PresentButton } from "./Presenter";
import { ThemeButton } from "./ThemeButton";

/** The toolbar's controls: those beside the name, and those at the far end. */
export const leadingActions: ComponentType[] = [ExampleMenu];
export const trailingActions: ComponentType[] = [ShareButton, PresentButton, ThemeButton];

interface Shortcut {
  /** As `KeyboardEvent.key`, after any of "Mod-" (Ctrl or Cmd), "Alt-" and "Shift-". */
  keys: string;
  run(): void;
}

/** Keys that work wherever the focus is. */
export const shortcuts: Shortcut[] = [
  { keys: "Mod-Enter", run: runNow },
  { keys: "Mod-.", run: stopRun },
];

export function startShortcuts(): void {
  const onKey = (event: KeyboardEvent) => {
    const keys = [
      event.ctrlKey || event.metaKey ? "Mod-" : "",
      event.altKey ? "Alt-" : "",
      event.shiftKey ? "Shift-" : "",
      event.key,
    ].join("");
    const shortcut = shortcuts.find((candidate) => candidate.keys === keys);
    if (!shortcut) return;
    event.preventDefault();
    event.stopPropagation();
    isCompilerWanted.value = true;
    shortcut.run();
  };
  window.addEventListener("keydown", onKey, { capture: true });
}
