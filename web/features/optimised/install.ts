/** The view of what Binaryen makes of the module. */

import { linkKeys, textKey } from "../../core/links/keys";
import { recipeText } from "../../core/optimiser/state";
import { lazyView } from "../../core/page/lazy";
import { moduleViews } from "../../core/page/registries";

export function installOptimised(): void {
  moduleViews.push({
    id: "optimised",
    label: "Optimised",
    Content: lazyView(async () => (await import("./OptimisedView")).OptimisedView),
  });
  linkKeys.push(textKey("opt", recipeText));
}
