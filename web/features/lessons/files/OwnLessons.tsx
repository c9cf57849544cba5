import { useEffect, useRef } from "preact/hooks";
import { isPresenting } from "../../../core/page/layout";
import { ownFileId } from "../../../core/page/lesson";
import { showNotice } from "../../../core/page/notices";
import { whileWorking } from "../../../core/page/work";
import { Button } from "../../../ui/Button";
import { download } from "../../../ui/download";
import {
  findOwnFiles,
  forgetOwnFile,
  keep,
  type OwnFile,
  ownFile,
  ownFiles,
  readingOf,
} from "../own-file";
import { withoutPrivate } from "../private";
import { writeLesson } from "../writing/open";
import { openFiles, openKept } from "./open";

/** The end of the contents: the way to a teacher's own files. */
export function OwnLessons() {
  useEffect(() => void whileWorking(findOwnFiles()), []);
  // The rest names other files, and leads to the editor of lessons.
  if (isPresenting.value) return <OpenLessonFile />;
  return (
    <>
      {ownFile.value && <Downloads file={ownFile.value} />}
      <h3>Your own lessons</h3>
      {ownFiles.value.length === 0 && (
        <p>A lesson is a Markdown file. Share puts it in a link, without its private parts.</p>
      )}
      {ownFiles.value.length > 0 && (
        <section aria-label="Lesson files in this browser">
          {ownFiles.value.map((file) => (
            <KeptFile key={file.id} file={file} />
          ))}
        </section>
      )}
      <div class="lesson-buttons">
        <Button icon="plus" onClick={() => writeLesson()}>
          Write a lesson
        </Button>
        <OpenLessonFile />
      </div>
    </>
  );
}

function Downloads({ file }: { file: OwnFile }) {
  const forStudents = file.name.replace(/(\.\w+)?$/, "-students.md");
  return (
    <>
      <h3>Download this course</h3>
      <div class="lesson-buttons">
        <Button icon="file" onClick={() => download(file.text, file.name, "text/markdown")}>
          Your whole file
        </Button>
        <Button
          icon="file"
          title="Without its private blocks, to put on a host or to send"
          disabled={readingOf(file).packed === undefined}
          onClick={() => download(withoutPrivate(file.text), forStudents, "text/markdown")}
        >
          The students' file
        </Button>
      </div>
    </>
  );
}

function KeptFile({ file }: { file: OwnFile }) {
  const forget = () => {
    whileWorking(forgetOwnFile(file));
    const action = { label: "Undo", run: () => void keep(file) };
    showNotice("lesson-file", {
      tone: "info",
      about: "page",
      text: `This browser no longer keeps “${file.name}”.`,
      action,
    });
  };
  const when = new Date(file.savedAt).toLocaleString("en", {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return (
    <div class="row">
      <Button
        class="plain contents-row"
        aria-current={file.id === ownFileId.value}
        onClick={() => openKept(file)}
      >
        <span class="contents-title">
          {file.name}
          <br />
          <span class="remark">{when}</span>
        </span>
      </Button>
      <Button
        icon="close"
        class="quiet"
        aria-label={`Forget ${file.name}`}
        title="Remove it from this browser"
        onClick={forget}
      />
    </div>
  );
}

export function OpenLessonFile() {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <div class="lesson-buttons">
      <Button
        icon="book"
        title="Choose its pictures with it"
        onClick={() => picker.current?.click()}
      >
        Open a lesson file…
      </Button>
      <input
        ref={picker}
        type="file"
        hidden
        multiple
        accept=".md,.markdown,.txt,image/*"
        data-testid="lesson-file"
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          if (files.length > 0) whileWorking(openFiles(files));
          currentTarget.value = "";
        }}
      />
    </div>
  );
}
