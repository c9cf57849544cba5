import type { RenderableProps } from "preact";
import { compiled, currentlyCompiled } from "../../core/compiler/state";
import { isModuleShown, moduleDocument, modules } from "../../core/project/state";
import { byteSize } from "../../ui/format";

export function ModuleSize({ spell = byteSize }: RenderableProps<{ spell?: typeof byteSize }>) {
  const size = compiled.value?.size;
  // The views go on showing a module whose tab is no longer the chosen one.
  if (!isModuleShown.value && modules.value.length > 1) {
    return <bdi class="remark pane-remark">{moduleDocument.value.name.value}</bdi>;
  }
  if (size == null || modules.value.length === 0) return null;
  return (
    <span
      class="remark pane-remark"
      title="The size of the binary"
      data-stale={!currentlyCompiled.value}
    >
      {spell(size)}
    </span>
  );
}
