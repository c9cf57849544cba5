import { linkKeys } from "../../core/links/keys";
import { lazyView } from "../../core/page/lazy";
import { moduleViews } from "../../core/page/registries";
import { moduleLanguage } from "../../core/project/state";
import { ModuleSize } from "./ModuleSize";
import { isFlat } from "./state";
import { TreeView } from "./TreeView";
export function installViews(): void {
  moduleViews.push(
    { id: "tree", prefix: "Wasm", label: "tree", Content: TreeView, Tools: ModuleSize },
    {
      id: "wax",
      label: "Wax",
      Content: lazyView(async () => (await import("./WaxView")).WaxView),
      isOffered: () => !!moduleLanguage.value.isTranslated,
    },
    { id: "wat", label: "WAT", Content: lazyView(async () => (await import("./WatView")).WatView) },
    {
      id: "bytes",
      label: "Bytes",
      Content: lazyView(async () => (await import("./BytesView")).BytesView),
    },
  );
  linkKeys.push({
    name: "flat",
    read(value) {
      isFlat.value = value === "1";
    },
    write: () => (isFlat.value ? "1" : undefined),
  });
}
