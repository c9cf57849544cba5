/** The drafts in IndexedDB, which unlike localStorage has room for them and writes at once. */

import { type DBSchema, type IDBPDatabase, openDB } from "idb";

export const MAX_DRAFTS = 100;
const MAX_CHARACTERS = 20_000_000;

/** What the list shows of a draft. Its text is stored apart, so that listing reads none. */
export interface Summary {
  id: string;
  /** Milliseconds since 1970. */
  savedAt: number;
  title: string;
  /** The line that was edited last, which tells versions of one program apart. */
  excerpt: string;
  lines: number;
  characters: number;
}

export interface Content {
  text: string;
  /** As in a link: "&name=value" for each key. */
  settings: string;
}

export interface Draft {
  summary: Summary;
  content: Content;
}

interface Schema extends DBSchema {
  summaries: { key: string; value: Summary };
  contents: { key: string; value: Content };
}

/** A new version needs a step in `upgrade`, and a frozen sample in tests/browser/frozen/. */
const VERSION = 1;
const STORES = ["summaries", "contents"] as const;

let opened: Promise<IDBPDatabase<Schema>> | null = null;

function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= openDB<Schema>("waxpad-drafts", VERSION, {
    upgrade(created) {
      created.createObjectStore("summaries", { keyPath: "id" });
      created.createObjectStore("contents");
    },
    // Another tab wants to upgrade or delete the database.
    blocking: (_current, _wanted, event) => {
      (event.target as IDBDatabase).close();
      opened = null;
    },
    terminated() {
      opened = null;
    },
  }).catch((error) => {
    opened = null;
    throw error;
  });
  return opened;
}

/** The newest first. */
export async function listDrafts(): Promise<Summary[]> {
  const summaries = await (await database()).getAll("summaries");
  return summaries.sort((a, b) => b.savedAt - a.savedAt);
}

export async function readContent(id: string): Promise<Content | undefined> {
  return (await database()).get("contents", id);
}

export async function writeDraft({ summary, content }: Draft): Promise<void> {
  const writing = (await database()).transaction(STORES, "readwrite");
  // A full disk fails the requests too, but only the transaction's error says why.
  const ignore = () => {};
  writing.objectStore("contents").put(content, summary.id).catch(ignore);
  writing.objectStore("summaries").put(summary).catch(ignore);
  // Committing now lets the write finish even if the tab is closing.
  writing.commit();
  await writing.done;
}

/** Gives what it deleted, for undoing. */
export async function deleteDrafts(summaries: Summary[]): Promise<Draft[]> {
  const deleting = (await database()).transaction(STORES, "readwrite");
  const contents = deleting.objectStore("contents");
  const deletions = summaries.map(async (summary) => {
    const [content] = await Promise.all([
      contents.get(summary.id),
      contents.delete(summary.id),
      deleting.objectStore("summaries").delete(summary.id),
    ]);
    return content ? [{ summary, content }] : [];
  });
  const [deleted] = await Promise.all([Promise.all(deletions), deleting.done]);
  return deleted.flat();
}

/** Drops the oldest drafts past the limits. Large drafts make room only among themselves. */
export async function pruneDrafts(): Promise<void> {
  let large = 0;
  const surplus = (await listDrafts()).filter(({ characters }, index) => {
    const isLarge = characters > MAX_CHARACTERS / 2 / MAX_DRAFTS;
    if (isLarge) large += characters;
    return index >= MAX_DRAFTS || (index > 0 && isLarge && large > MAX_CHARACTERS / 2);
  });
  if (surplus.length > 0) await deleteDrafts(surplus);
}
