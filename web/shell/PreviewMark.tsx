import { preview } from "../core/compiler/state";
import { isCompilerWanted } from "../core/page/embed";

/** Says that a pane shows what the link has brought. */
export function PreviewMark({ pane }: { pane: "module" | "output" }) {
  const open = preview.value;
  if (!open || (pane === "module" && !open.showsTree)) return null;
  const wake = () => {
    isCompilerWanted.value = true;
  };
  const isResult = pane === "output";
  return (
    <p class="row remark preview-mark" data-testid={isResult ? "preview" : undefined}>
      {isResult ? "Preview from the link, not yet checked." : "Preview of the first rows."}
      {!isCompilerWanted.value && (
        <button
          type="button"
          class="quiet small"
          title="Download the compiler, and check this against the code"
          onClick={wake}
        >
          Compile
        </button>
      )}
    </p>
  );
}
