import "./embed.css";
import { useLayoutEffect } from "preact/hooks";
import { currentLink } from "../links/program";
import { Glyph } from "../shell/Glyph";
import { programsLoaded, text } from "../source/state";
import { fullPageLink, isCompilerWanted } from "./mode";

export function EmbedBar() {
  useLayoutEffect(wakeOnEdit, []);
  // The link is made again when it is about to be used, not on each keystroke.
  const refresh = ({ currentTarget }: { currentTarget: HTMLAnchorElement }) => {
    currentTarget.href = fullPageLink(currentLink());
  };
  return (
    <footer class="embed-bar">
      <a
        href={fullPageLink(location.href)}
        target="_blank"
        rel="noopener"
        onFocus={refresh}
        onPointerDown={refresh}
        onClick={refresh}
      >
        <img src="icon.svg" alt="" width="16" height="16" />
        Open in Waxpad
        <Glyph name="out" />
      </a>
    </footer>
  );
}

/** An edit asks for the compiler. Opening another program, as a lesson does, does not. */
function wakeOnEdit(): () => void {
  let loads = -1;
  return text.subscribe(() => {
    if (loads === programsLoaded.peek()) isCompilerWanted.value = true;
    loads = programsLoaded.peek();
  });
}
