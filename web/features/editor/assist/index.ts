/** All that helps with writing. It is loaded after the first paint. */

import "./assist.css";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { type Extension, Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { searchPanel } from "../../../ui/search-panel";
import { commands, showCommands } from "./commands";
import { completion } from "./completion";
import { folding } from "./folding";
import { hover } from "./hover";
import { indentation } from "./indentation";
import { inlayHints } from "./inlays";
import { keepCursorInSight } from "./keep-in-sight";
import { libraryFolding } from "./library";
import { navigation } from "./navigation";
import { prompts } from "./prompt";
import { signatureHelp } from "./signature";
import { typing } from "./typing";

export { showCommands };

const bindings = commands.flatMap(({ keys, run }) =>
  keys.map((key) => ({ key, run, preventDefault: true })),
);

export const assistance: Extension = [
  completion,
  Prec.high(keymap.of([...searchKeymap, ...bindings, { key: "F1", run: showCommands }])),
  searchPanel,
  highlightSelectionMatches({ minSelectionLength: 2 }),
  typing,
  indentation,
  folding,
  libraryFolding,
  hover,
  inlayHints,
  signatureHelp,
  navigation,
  prompts,
  keepCursorInSight,
];
