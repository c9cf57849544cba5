import { preview } from "../core/compiler/state";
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
    // A preview runs by itself, and wakes the compiler for whatever it lacks.
    if (!preview.peek()) isCompilerWanted.value = true;
    shortcut.run();
  };
  window.addEventListener("keydown", onKey, { capture: true });
}
