import "./shell.css";
import { EmbedBar } from "../embed/EmbedBar";
import { isEmbedded } from "../embed/mode";
import { Notices } from "../notices/Notices";
import { layout } from "./layout";
import { Panes } from "./Panes";
import { PageState } from "./status";
import { Credits, Toolbar } from "./Toolbar";

export function App() {
  return (
    <>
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
