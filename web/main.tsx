import "./ui/styles/tokens.css";
import "./ui/styles/base.css";
import "./ui/styles/controls.css";
import "./ui/styles/layout.css";
import { startCompiler } from "./core/compiler/client";
import { whenAwake } from "./core/compiler/early-panes";
import { startLinks } from "./core/navigation/address";
import { isCompilerWanted, isEmbedded } from "./core/page/embed";
import { changeListeners, startEditor } from "./core/project/editor";
import { startRunning } from "./core/run/controller";
import { pageState } from "./core/run/page-state";
import { installDefines } from "./features/defines/install";
import { installDrafts } from "./features/drafts/install";
import { installEditor } from "./features/editor/install";
import { firstExample } from "./features/examples/examples";
import { installExamples } from "./features/examples/install";
import { installFiles } from "./features/files/install";
import { installLessons } from "./features/lessons/page/install";
import { installOffline } from "./features/offline/install";
import { installOptimised } from "./features/optimised/install";
import { installOutline } from "./features/outline/install";
import { installProblems } from "./features/problems/install";
import { installProfile } from "./features/profile/install";
import { installReference } from "./features/reference/install";
import { installResult } from "./features/result/install";
import { installShare } from "./features/share/install";
import { installStepper } from "./features/stepper/install";
import { installViews } from "./features/views/install";
import { installWast } from "./features/wast/install";
import { drawPage } from "./shell/draw";
import { startShortcuts } from "./shell/shortcuts";
import { startTheme } from "./shell/theme";

// In each pane, what the features register appears in this order.
const features = [
  installFiles,
  installOutline,
  installDefines,
  installEditor,
  installProblems,
  installViews,
  installOptimised,
  installProfile,
  installResult,
  installStepper,
  installWast,
  installExamples,
  installShare,
  installLessons,
  installReference,
  ...(isEmbedded ? [] : [installDrafts, installOffline]),
];
for (const install of features) install();

changeListeners.push(() => {
  isCompilerWanted.value = true;
});
// The compiler comes first: its download is the longest wait.
startCompiler(() => pageState.value === "ready");
startTheme();
startLinks(firstExample);
startEditor();
startShortcuts();
whenAwake(startRunning);

const root = document.getElementById("app");
if (root) drawPage(root);
