/** A lesson file beside its preview, over the whole page. */

import "../lessons.css";
import "./writing.css";
import { useSignal } from "@preact/signals";
import { render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import template from "../../../../static/lessons/template.md";
import { dismissNotice, notices, showNotice } from "../../../core/page/notices";
import { whileWorking } from "../../../core/page/work";
import { Button } from "../../../ui/Button";
import { findOwnFiles } from "../own-file";
import { readCourse } from "../read";
import { openCourse } from "../session";
import { Desk } from "./desk";
import { LessonProblems } from "./LessonProblems";
import { Manuscript, type Resumed } from "./manuscript";
import { type LessonText, projectedProblem } from "./open";
import { lessonAtCursor, Preview } from "./Preview";
import { goToLine } from "./source-view";

const holder = document.body.appendChild(document.createElement("div"));

export function showEditor(
  file: LessonText = { name: "lesson.md", text: template },
  line?: number,
) {
  render(null, holder);
  mount(new Manuscript(file), line);
}

export async function resumeEditor({ changedAt, ...file }: Resumed): Promise<void> {
  await findOwnFiles();
  const manuscript = new Manuscript(file);
  if (changedAt > (manuscript.held()?.savedAt ?? 0)) manuscript.change(file.text);
  mount(manuscript);
}

function mount(manuscript: Manuscript, line?: number): void {
  dismissNotice("lesson");
  const desk = new Desk(manuscript);
  render(<LessonEditor desk={desk} />, holder);
  if (line) goToLine(desk.view, line);
}

const close = () => render(null, holder);

/** Closes the editor, and leaves a way back to it. */
function setAside({ manuscript }: Desk, fault?: string): void {
  close();
  const file = manuscript.held();
  if (!file) return;
  showNotice("lesson", {
    tone: fault ? "warning" : "info",
    about: "page",
    text: `${file.name} is kept in this browser${fault ? `, but cannot be opened yet. ${fault}` : "."}`,
    projected: fault ? projectedProblem(file.name) : `${file.name} is kept in this browser.`,
    action: { label: "Edit", run: () => showEditor(file) },
  });
}

function finish(desk: Desk): void {
  const { manuscript } = desk;
  const lessonId = lessonAtCursor(desk)?.id;
  manuscript.save();
  const text = manuscript.held()?.text ?? manuscript.whole();
  const course = readCourse(text);
  if (typeof course === "string") {
    setAside(desk, course);
    return;
  }
  close();
  whileWorking(openCourse(manuscript.name.peek(), text, lessonId, manuscript.id));
}

function LessonEditor({ desk }: { desk: Desk }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const source = useRef<HTMLDivElement>(null);
  const shown = useSignal<"source" | "preview">("source");
  useLayoutEffect(() => {
    dialog.current?.showModal();
    source.current?.append(desk.view.dom);
    desk.view.focus();
    const leave = () => setAside(desk);
    addEventListener("popstate", leave);
    return () => {
      removeEventListener("popstate", leave);
      desk.close();
    };
  }, []);
  // The page's own notices are out of sight behind this.
  const refusal = notices.value["lesson-file"];
  const complaint = desk.complaint.value ?? (refusal?.tone === "warning" && refusal.text);
  return (
    <dialog
      ref={dialog}
      class="writing"
      aria-label="Write a lesson"
      data-shown={shown.value}
      onClose={() => finish(desk)}
      onKeyDown={(event) => {
        event.stopPropagation(); // The page behind has keys of its own.
        // In the text, Escape is the way to let Tab leave.
        if (event.key === "Escape" && desk.view.hasFocus) event.preventDefault();
      }}
    >
      <header class="row writing-bar">
        <Controls desk={desk} />
        <div class="toggles writing-toggles">
          {(["source", "preview"] as const).map((pane) => (
            <Button
              key={pane}
              aria-pressed={shown.value === pane}
              onClick={() => {
                shown.value = pane;
              }}
            >
              {pane === "source" ? "Text" : "Preview"}
            </Button>
          ))}
        </div>
      </header>
      {complaint && (
        <p class="writing-complaint tone-error" role="alert">
          {complaint}
        </p>
      )}
      <div class="writing-panes">
        <section class="column pane writing-source" aria-label="Text">
          <div ref={source} class="writing-text" data-testid="lesson-source" />
          <LessonProblems desk={desk} />
        </section>
        <Preview desk={desk} />
      </div>
    </dialog>
  );
}

function Controls({ desk }: { desk: Desk }) {
  const { manuscript } = desk;
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <input
        type="text"
        aria-label="File name"
        maxLength={100}
        value={manuscript.name.value}
        onChange={({ currentTarget }) => {
          manuscript.name.value = currentTarget.value.trim() || "lesson.md";
          manuscript.change(manuscript.text.peek());
        }}
      />
      <span class="remark writing-kept">Kept in this browser as you type</span>
      <Button icon="plus" onClick={() => picker.current?.click()}>
        Picture
      </Button>
      <Button
        icon="file"
        title="The whole file, with its private blocks and pictures (Ctrl+S)"
        onClick={() => desk.download()}
      >
        Download
      </Button>
      <Button class="primary writing-done" title="Open the lesson" onClick={() => finish(desk)}>
        Done
      </Button>
      <input
        ref={picker}
        type="file"
        hidden
        multiple
        accept="image/*"
        data-testid="lesson-pictures"
        onChange={({ currentTarget }) => {
          whileWorking(desk.addPictures([...(currentTarget.files ?? [])]));
          currentTarget.value = "";
        }}
      />
    </>
  );
}
