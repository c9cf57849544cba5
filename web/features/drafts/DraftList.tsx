import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { findDraft, reportStorageFault, saveDraft } from "../../core/drafts/keeper";
import {
  type Draft,
  deleteDrafts,
  listDrafts,
  readContent,
  type Summary,
  writeDraft,
} from "../../core/drafts/store";
import { parseFragment } from "../../core/links/fragment";
import { openAsWritten } from "../../core/navigation/address";
import { findProject } from "../../core/navigation/projects";
import { isPresenting } from "../../core/page/layout";
import { ownFileId } from "../../core/page/lesson";
import { whileWorking } from "../../core/page/work";
import { project } from "../../core/project/state";
import { download } from "../../ui/download";
import { counted } from "../../ui/format";
import { archive } from "./archive";

const ARROW_STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

export function DraftList({ close }: { close(): void }) {
  const summaries = useSignal<Summary[] | "unavailable" | null>(null);
  const deleted = useSignal<Draft[]>([]);
  const list = useRef<HTMLUListElement>(null);
  const undoButton = useRef<HTMLButtonElement>(null);
  const rows = () => [...(list.current?.querySelectorAll<HTMLElement>(".draft") ?? [])];

  async function listAfter(change: Promise<unknown>): Promise<void> {
    try {
      await change;
      const all = await listDrafts();
      summaries.value = isPresenting.peek() ? await withoutPrivate(all) : all;
    } catch (error) {
      summaries.value = "unavailable";
      reportStorageFault(error);
    }
  }
  async function remove(unwanted: Summary[]): Promise<void> {
    const drafts = await deleteDrafts(unwanted);
    deleted.value = [...deleted.value, ...drafts];
  }
  async function undo(): Promise<void> {
    await Promise.all(deleted.value.map((draft) => writeDraft(draft, "if-missing")));
    deleted.value = [];
  }
  async function restore(id: string): Promise<void> {
    const open = findProject(({ draft }) => draft.peek()?.id === id && !!draft.peek()?.isOwn);
    const draft = open ?? (await findDraft(id));
    // Another tab has deleted it.
    if (!draft) return listAfter(Promise.resolve());
    close();
    openAsWritten(draft);
  }
  async function downloadAll(all: Summary[]): Promise<void> {
    const contents = await Promise.all(all.map(({ id }) => readContent(id)));
    const drafts = contents.flatMap((content, at) =>
      content ? { summary: all[at], content } : [],
    );
    download(archive(drafts), "waxpad-drafts.zip", "application/zip");
  }
  function onKeyDown(event: KeyboardEvent): void {
    const step = ARROW_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const all = rows();
    all.at((all.indexOf(event.target as HTMLElement) + step) % all.length)?.focus();
  }

  useLayoutEffect(() => void listAfter(saveDraft()), []);
  // Whatever had the keyboard may just have been deleted.
  useLayoutEffect(() => (undoButton.current ?? rows().at(0))?.focus(), [summaries.value]);

  const shown = summaries.value;
  if (shown === null) return <p class="drafts-note">Looking for drafts…</p>;
  if (shown === "unavailable") {
    return <p class="drafts-note">Drafts need storage, which this browser does not give.</p>;
  }
  return (
    <>
      <p class="drafts-note">
        {shown.length === 0
          ? "No drafts yet. Whatever you write is kept here, in this browser."
          : "Drafts are kept in this browser alone. Download them to be safe."}
      </p>
      {shown.length > 0 && (
        <ul ref={list}>
          {shown.map((summary) => (
            <li key={summary.id}>
              <button
                type="button"
                class="plain quiet draft"
                onClick={() => whileWorking(restore(summary.id))}
                onKeyDown={onKeyDown}
              >
                <Description summary={summary} />
              </button>
              <button
                type="button"
                class="small quiet"
                aria-label={`Delete ${summary.title}`}
                title="Delete this draft"
                onClick={() => listAfter(remove([summary]))}
              >
                <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
                  <path d="M2.8 4.3h10.4M6.2 4.3V2.5h3.6v1.8M4.2 4.3l.6 9.2h6.4l.6-9.2" />
                </svg>
              </button>
            </li>
          ))}
        </ul>
      )}
      <div class="drafts-end">
        {deleted.value.length > 0 && (
          <button ref={undoButton} type="button" class="small" onClick={() => listAfter(undo())}>
            Undo deleting {counted(deleted.value.length, "draft")}
          </button>
        )}
        {shown.length > 0 && (
          <button type="button" class="small quiet" onClick={() => listAfter(downloadAll(shown))}>
            Download all
          </button>
        )}
        {shown.length > 1 && (
          <button type="button" class="small quiet" onClick={() => listAfter(remove(shown))}>
            Delete all
          </button>
        )}
      </div>
    </>
  );
}

async function withoutPrivate(all: Summary[]): Promise<Summary[]> {
  const contents = await Promise.all(all.map(({ id }) => readContent(id)));
  return all.filter((_, at) => {
    const settings = parseFragment(contents[at]?.settings ?? "");
    // A teacher may have solved the exercise through the students' link, which marks nothing.
    const isAnswer = settings.part === "exercise" && settings.course && !settings.own;
    return !settings.private && !(isAnswer && ownFileId.peek());
  });
}

function Description({ summary }: { summary: Summary }) {
  const { id, title, excerpt, lines, savedAt } = summary;
  const facts = [when(savedAt), counted(lines, "line")];
  if (id === project.value.draft.value?.id) facts.push("in the editor");
  return (
    <>
      <strong>{title || "Untitled"}</strong>
      {excerpt.length > 1 && !excerpt.endsWith(title) && <code>{excerpt}</code>}
      <span>{facts.join(" · ")}</span>
    </>
  );
}

function when(time: number): string {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  const clock = date.toLocaleTimeString(undefined, { timeStyle: "short" });
  return `${isToday ? "Today" : date.toLocaleDateString(undefined, { dateStyle: "medium" })}, ${clock}`;
}
