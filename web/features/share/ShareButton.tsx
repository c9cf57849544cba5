import "./share.css";
import { useSignal } from "@preact/signals";
import type { ComponentType } from "preact";
import { handoutLink, usableLink } from "../../core/links/program";
import { writeAddress } from "../../core/navigation/address";
import { isHandoutStale, isLessonOpen } from "../../core/page/lesson";
import { dismissNotice, showNotice } from "../../core/page/notices";
import { whileWorking } from "../../core/page/work";
import { useCopying } from "../../ui/copying";
import { Icon } from "../../ui/Icon";
import { withPreview } from "./preview";
import type { DialogProps } from "./ShareDialog";

/** Beside a lesson the editor may hold its solution, so the code goes only if that is asked for. */
function linkToShare(): string | null {
  if (isHandoutStale.peek()) {
    const text = "The lesson file has a fault, so it cannot be shared yet.";
    showNotice("share", { tone: "warning", text, isOutdated: () => !isHandoutStale.value });
    return null;
  }
  const link = isLessonOpen.peek() ? handoutLink() : usableLink();
  if (link) return link;
  const text = isLessonOpen.peek()
    ? "This course is too long for a link. Download the students' file from its contents, and hand that out."
    : "This program is too long for a link. Download it as a file instead.";
  showNotice("share", { tone: "warning", text });
  return null;
}

export function ShareButton() {
  const { isCopied, copy } = useCopying();
  const dialog = useSignal<ComponentType<DialogProps> | null>(null);
  const previewedLink = useSignal<string | null>(null);

  async function share(): Promise<void> {
    const link = linkToShare();
    if (!link) return;
    writeAddress();
    const previewed = isLessonOpen.peek() ? link : withPreview(link);
    if (await copy(link, previewed)) return dismissNotice("share");
    const text = "The browser did not allow the clipboard. Copy the link from here:";
    showNotice("share", { tone: "warning", text, copyable: await previewed });
  }

  async function openDialog(): Promise<void> {
    if (!linkToShare()) return;
    const link = usableLink();
    previewedLink.value = link && (await withPreview(link));
    try {
      dialog.value = (await import("./ShareDialog")).ShareDialog;
      dismissNotice("share");
    } catch {
      const text = "The other ways to share could not be downloaded.";
      showNotice("share", { tone: "error", text, action: { label: "Retry", run: openDialog } });
    }
  }

  const close = () => {
    dialog.value = null;
  };
  return (
    <div class="share-buttons">
      <button
        type="button"
        title={`Copy a link to this ${isLessonOpen.value ? "lesson, without your code" : "program"}`}
        aria-live="polite"
        onClick={share}
      >
        <Icon name={isCopied ? "check" : "link"} />
        <span class="wide-only">{isCopied ? "Link copied" : "Share"}</span>
      </button>
      <button
        type="button"
        aria-haspopup="dialog"
        aria-label="QR code, embed or bug report"
        title="QR code, embed or bug report"
        onClick={() => whileWorking(openDialog())}
      >
        <Icon name="down" />
      </button>
      {dialog.value && <dialog.value previewedLink={previewedLink.value} onClose={close} />}
    </div>
  );
}
