import { useSignal } from "@preact/signals";
import { dismissNotice, showNotice } from "../notices/state";
import { Icon } from "../ui/Icon";
import { currentLink } from "./program";

const CONFIRMATION_MS = 2000;

export function ShareButton() {
  const isCopied = useSignal(false);

  async function share(): Promise<void> {
    const link = currentLink();
    history.replaceState(null, "", link);
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      const text = "The browser did not allow the clipboard. Copy the link from here:";
      showNotice("share", { tone: "warning", text, copyable: link });
      return;
    }
    dismissNotice("share");
    isCopied.value = true;
    setTimeout(() => {
      isCopied.value = false;
    }, CONFIRMATION_MS);
  }

  return (
    <button type="button" title="Copy a link to this program" aria-live="polite" onClick={share}>
      <Icon name={isCopied.value ? "check" : "link"} />
      {isCopied.value ? "Link copied" : "Share"}
    </button>
  );
}
