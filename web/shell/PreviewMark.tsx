import "./preview-mark.css";
import { preview } from "../core/compiler/state";
import { isCompilerWanted } from "../core/page/embed";
import { STEP_VIEW } from "../core/run/stepping";

/** Says that a view shows what the link has brought. */
export function PreviewMark({ view }: { view: string }) {
  const isOfRun = view === "result" || view === STEP_VIEW;
  if (!preview.value || !(isOfRun || (view === "tree" && preview.value.claimed.rows.length > 0)))
    return null;
  const wake = () => {
    isCompilerWanted.value = true;
  };
  return (
    <p class="row remark preview-mark">
      <span
        data-testid={isOfRun ? "preview" : undefined}
        title="This came with the link, and the compiler has not yet checked it against the code"
      >
        Preview
      </span>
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
