import { lazyView } from "../../core/page/lazy";
import { moduleViews } from "../../core/page/registries";

export function installProfile(): void {
  moduleViews.push({
    id: "profile",
    label: "Profile",
    Content: lazyView(async () => (await import("./ProfileView")).ProfileView),
  });
}
