/** The view of what Binaryen makes of the module. */

import { linkKeys, textKey } from "../links/keys";
import { lazyView } from "../shell/lazy-view";
import { moduleViews } from "../shell/views";
import { recipeText } from "./state";

export function installOptimised(): void {
  moduleViews.push({
    id: "optimised",
    label: "Optimised",
    Content: lazyView(async () => (await import("./OptimisedView")).OptimisedView),
  });
  linkKeys.push(textKey("opt", recipeText));
}
