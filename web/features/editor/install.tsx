import { isDrawn } from "../../core/page/layout";
import { sourceParts, sourceTools } from "../../core/page/registries";
import { whileWorking } from "../../core/page/work";
import { editor, extendEditor } from "../../core/project/editor";
import { language } from "../../core/project/state";
import { Button } from "../../ui/Button";
import { Editor } from "./Editor";
import { extensions } from "./extensions";
import { LanguageMenu } from "./LanguageMenu";
import { UndoButton } from "./UndoButton";

let loading: Promise<typeof import("./assist") | null> | null = null;

/** If the download fails the editor still edits, and the Commands button tries again. */
function assistance() {
  loading ??= import("./assist").then(
    (loaded) => {
      extendEditor(loaded.assistance);
      return loaded;
    },
    () => (loading = null),
  );
  return loading;
}

function CommandsButton() {
  if (language.value.isBinary) return null;
  return (
    <Button
      icon="search"
      class="quiet"
      aria-label="Editor commands"
      title="Outline, search, rename and other editor commands (F1)"
      onClick={async () => (await assistance())?.showCommands(editor)}
    />
  );
}

export function installEditor(): void {
  extendEditor(extensions);
  sourceParts.push(Editor);
  sourceTools.unshift(UndoButton, CommandsButton);
  sourceTools.push(LanguageMenu);
  // A timer, since a tab in the background gets no frames.
  const painted = new Promise((done) => isDrawn.subscribe((is) => is && setTimeout(done, 50)));
  void whileWorking(painted.then(assistance));
}
