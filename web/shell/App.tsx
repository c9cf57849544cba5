import "./shell.css";
import { useLayoutEffect } from "preact/hooks";
import { isCompilerWanted, isEmbedded } from "../core/page/embed";
import { isPresenting, layout } from "../core/page/layout";
import { isLessonOpen, privateMark } from "../core/page/lesson";
import { EmbedBar } from "./EmbedBar";
import { Notices } from "./Notices";
import { Panes } from "./Panes";
import { PageState } from "./status";
import { Credits, Toolbar } from "./Toolbar";

export function App() {
  return (
    <>
      <AppClasses />
      {!isEmbedded && <Toolbar />}
      <Notices />
      <Panes />
      {isEmbedded && <EmbedBar />}
      {!isEmbedded && layout.value === "page" && (
        <footer>
          <Credits />
        </footer>
      )}
      <PageState />
    </>
  );
}

/** It comes first, so that the panes measure and scroll with these styles in place. */
function AppClasses() {
  useAppClass("app-embedded", isEmbedded);
  useAppClass("app-asleep", !isCompilerWanted.value);
  // The lessons take such code away, but they may still be on their way.
  useAppClass("app-withheld", isPresenting.value && isLessonOpen.value && !!privateMark.value);
  useAppClass("app-scrolling", layout.value === "page");
  return null;
}

/** `:has()` on an ancestor of the editor would restyle much of the page at every keystroke. */
function useAppClass(name: string, isOn: boolean): void {
  useLayoutEffect(() => void document.getElementById("app")?.classList.toggle(name, isOn), [isOn]);
}
