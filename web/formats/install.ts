/** Files, conversions, Format, and the views of WAT and of the bytes. */

import { effect } from "@preact/signals";
import { currentlyCompiled } from "../compiler/state";
import { shortcuts } from "../shell/actions";
import { wasm } from "../source/languages";
import { parts, tools } from "../source/SourcePane";
import { BinaryPanel } from "./BinaryPanel";
import { command } from "./command";
import { DropZone } from "./DropZone";
import { FileTools, pickFile } from "./FileTools";
import { Progress } from "./Progress";

export function installFormats(): void {
  tools.unshift(FileTools);
  parts.unshift(Progress, BinaryPanel, DropZone);

  const format = () => command((commands) => commands.formatSource());
  // On a Mac, Option changes the letter.
  shortcuts.push({ keys: "Alt-Shift-F", run: format }, { keys: "Alt-Shift-Ï", run: format });
  shortcuts.push({ keys: "Mod-o", run: pickFile });

  effect(() => {
    const latest = currentlyCompiled.value;
    const isUnread = latest?.size === null && latest.counts.error === 0;
    if (isUnread && latest.input.language === wasm.id) command((commands) => commands.readBinary());
  });
}
