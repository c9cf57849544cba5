import { earlyPanes } from "../core/compiler/early-panes";
import { isCompilerWanted } from "../core/page/embed";
import { shortcuts } from "../core/page/registries";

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
    // Panes that run with no compiler wake it themselves, for whatever they lack.
    if (!earlyPanes.peek()) isCompilerWanted.value = true;
    shortcut.run();
  };
  window.addEventListener("keydown", onKey, { capture: true });
}
