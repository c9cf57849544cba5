import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import { render } from "preact";
import { startCompiler } from "./compiler/client";
import { startEditor } from "./editor/extensions";
import { startLinks } from "./links/address";
import { startRunning } from "./run/controller";
import { App } from "./shell/App";
import { startShortcuts } from "./shell/actions";
import { startTheme } from "./shell/theme";

// The compiler comes first: its download is the longest wait.
const services = [startCompiler, startTheme, startEditor, startLinks, startRunning, startShortcuts];
for (const start of services) start();

const root = document.getElementById("app");
if (root) {
  root.replaceChildren();
  render(<App />, root);
}
