import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";

const CONFIRMATION_MS = 2000;

/** `copy` says whether the browser allowed it; only then is `isCopied` true, for a moment. */
export function useCopying() {
  const isCopied = useSignal(false);
  const confirmation = useRef(0);
  /** Safari allows the clipboard only at once, so a `better` text that takes time comes second. */
  async function copy(text: string, better?: Promise<string> | string): Promise<boolean> {
    clearTimeout(confirmation.current);
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      isCopied.value = false;
      return false;
    }
    const second = (await better) ?? text;
    if (second !== text) await navigator.clipboard.writeText(second).catch(() => {});
    isCopied.value = true;
    confirmation.current = window.setTimeout(() => {
      isCopied.value = false;
    }, CONFIRMATION_MS);
    return true;
  }
  return { isCopied: isCopied.value, copy };
}
