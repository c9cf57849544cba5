/**
 * Python's memory just after it has started, kept for later visits. It is taken before Python has
 * seen any text, and used only by the same version and only if its digest still matches.
 */

import { version } from "waxpad:python";
import { withEmptyPages, withoutEmptyPages } from "./sparse";

const CACHE = `waxpad snapshot ${new URL("..", import.meta.url)}`;
const ADDRESS = new URL(`snapshot-${version}`, import.meta.url);
/** The first compile goes first. */
const STORE_AFTER_MS = 1500;
/** It must never be the reason why a draft cannot be saved. */
const MIN_FREE_BYTES = 200e6;

export async function keptSnapshot(): Promise<Uint8Array | null> {
  try {
    const kept = await caches.match(ADDRESS, { cacheName: CACHE });
    const bytes = await kept?.arrayBuffer();
    if (!bytes) return null;
    const [digest, snapshot] = [digestOf(bytes), withEmptyPages(bytes)]; // on two threads
    return kept?.headers.get("digest") === (await digest) ? snapshot : null;
  } catch {
    return null; // Storage is denied, or what it holds is damaged.
  }
}

export function keepSnapshot(take: () => Uint8Array): void {
  try {
    const bytes = take();
    setTimeout(() => store(withoutEmptyPages(bytes)).catch(() => {}), STORE_AFTER_MS);
  } catch {
    // The next visit starts Python afresh, as this one did.
  }
}

export async function forgetSnapshot(): Promise<void> {
  await caches.delete(CACHE).catch(() => {});
}

async function store(bytes: Uint8Array<ArrayBuffer>): Promise<void> {
  await forgetSnapshot();
  const { quota = 0, usage = 0 } = await navigator.storage.estimate();
  if (quota - usage < MIN_FREE_BYTES) return;
  const response = new Response(bytes, { headers: { digest: await digestOf(bytes) } });
  await (await caches.open(CACHE)).put(ADDRESS, response);
}

async function digestOf(bytes: BufferSource): Promise<string> {
  return new Uint32Array(await crypto.subtle.digest("SHA-256", bytes)).join("-");
}
