import "../lessons.css";
import "./header.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isEmbedded } from "../../../core/page/embed";
import { isPresenting } from "../../../core/page/layout";
import { lazyView } from "../../../core/page/lazy";
import { packedCourse } from "../../../core/page/lesson";
import { Button } from "../../../ui/Button";
import { Placeholder } from "../../../ui/Placeholder";
import { Tabs } from "../../../ui/Tabs";
import { Checks } from "../Checks";
import {
  chapters,
  exercise,
  isCourseLoading,
  isLecture,
  isMarking,
  lesson,
  lessons,
  mayBeStudent,
} from "../course";
import type { Lesson } from "../format";
import { fetchHostedFile, hostedPath } from "../hosted";
import { Title } from "../Markdown";
import { HandIn } from "../marking/HandIn";
import { ownFile } from "../own-file";
import { Reading } from "../Reading";
import { closeLesson, cover, goTo, toggleContents } from "../session";
import { Task } from "../Task";
import { writeLesson } from "../writing/open";
import { Contents, isSolved } from "./Contents";
import { useClicker } from "./clicker";

const Marking = lazyView(async () => (await import("../marking/Marking")).Marking);
const MarkedAnswer = lazyView(async () => (await import("../marking/Marking")).MarkedAnswer, {
  isQuiet: true,
});

export function LessonPanes() {
  const open = cover.value ? undefined : lesson.value;
  const task = open && exercise.value;
  const part = isMarking.value ? "marking" : task ? "exercise" : "reading";
  const page = useTurnedPage(`${open?.id} ${open?.title} ${part} ${cover.value}`);
  useClicker(turn);
  const tabs = open ? tabsOf(open) : [];
  const hasTabs = open && tabs.length > 1;
  return (
    <>
      <section class="column pane pane-lesson" aria-label="Lesson" data-testid="lesson">
        <div
          class={
            packedCourse.value && !isPresenting.value ? "pane-header has-course" : "pane-header"
          }
        >
          {lesson.value && <ContentsButton open={lesson.value} />}
          {hasTabs && (
            <Tabs
              label="Parts of the lesson"
              panel="panel-lesson"
              tabs={tabs}
              shown={part}
              choose={(id) => goTo(open, id === "exercise" || id === "marking" ? id : undefined)}
            />
          )}
          <div class="pane-tools">{!isEmbedded && <Tools />}</div>
        </div>
        <div
          class="column pane-body prose"
          ref={page}
          id="panel-lesson"
          {...(hasTabs && { role: "tabpanel", "aria-label": open.title })}
        >
          <Page open={open} />
        </div>
      </section>
      {open && task && <Checks lesson={open} exercise={task} />}
      {open && isMarking.value && <MarkedAnswer />}
    </>
  );
}

const hasExercises = () => lessons.value.some((each) => each.exercise);

function tabsOf(open: Lesson): { id: string; label: string }[] {
  const isMarkable = isMarking.value || (ownFile.value && hasExercises() && !isPresenting.value);
  return [
    { id: "reading", label: "Lesson" },
    ...(open.exercise
      ? [{ id: "exercise", label: isSolved(open) ? "Exercise ✓" : "Exercise" }]
      : []),
    ...(isMarkable ? [{ id: "marking", label: "Marks" }] : []),
  ];
}

function Tools() {
  const file = ownFile.value;
  const isHandingIn = cover.value === "hand-in";
  const toggleHandIn = () => {
    cover.value = isHandingIn ? undefined : "hand-in";
  };
  return (
    <>
      {file && !isPresenting.value && (
        <Button class="quiet" title={`Edit ${file.name}`} onClick={() => writeLesson(file)}>
          Edit
        </Button>
      )}
      {mayBeStudent.value && !isPresenting.value && packedCourse.value && hasExercises() && (
        <Button class="quiet" aria-expanded={isHandingIn} onClick={toggleHandIn}>
          Hand in
        </Button>
      )}
      <Button icon="close" class="quiet" aria-label="Close the lesson" onClick={closeLesson} />
    </>
  );
}

function Page({ open }: { open: Lesson | undefined }) {
  if (isCourseLoading.value) return <Placeholder>Loading…</Placeholder>;
  if (typeof chapters.value === "string") {
    return (
      <>
        <h2 tabIndex={-1}>This lesson cannot be opened</h2>
        <p role="alert">{chapters.value}</p>
        {hostedPath.value && (
          <div class="lesson-buttons">
            <Button onClick={fetchHostedFile}>Retry</Button>
          </div>
        )}
      </>
    );
  }
  if (cover.value === "hand-in") return <HandIn />;
  if (!open) return <Contents chapters={chapters.value} />;
  if (isMarking.value) return <Marking />;
  return (
    <>
      <h2 tabIndex={-1}>
        <Title text={open.title} />
      </h2>
      {exercise.value ? (
        // A lecture closes a solution that was open, since it may be private.
        <Task key={`${open.id} ${isLecture.value}`} lesson={open} exercise={exercise.value} />
      ) : (
        <>
          <Reading lesson={open} />
          <Onward open={open} />
        </>
      )}
    </>
  );
}

function ContentsButton({ open }: { open: Lesson }) {
  return (
    <Button
      icon="list"
      class="quiet"
      title="Contents"
      aria-expanded={cover.value === "contents"}
      onClick={toggleContents}
    >
      <span class="visually-hidden">Contents, lesson </span>
      {lessons.value.indexOf(open) + 1} of {lessons.value.length}
    </Button>
  );
}

function neighbour(step: number): Lesson | undefined {
  return lesson.value && lessons.value[lessons.value.indexOf(lesson.value) + step];
}

function turn(direction: number): boolean {
  const wanted = neighbour(direction);
  if (wanted) goTo(wanted);
  return wanted !== undefined;
}

function Onward({ open }: { open: Lesson }) {
  const [previous, next] = [neighbour(-1), neighbour(1)];
  return (
    <nav class="lesson-onward" aria-label="Lessons">
      {open.exercise && (
        <Button class="primary" onClick={() => goTo(open, "exercise")}>
          Do the exercise
        </Button>
      )}
      <span />
      {previous && (
        <Button icon="back" aria-label="Previous lesson" onClick={() => goTo(previous)} />
      )}
      {next && <Button icon="chevron" aria-label="Next lesson" onClick={() => goTo(next)} />}
    </nav>
  );
}

/** A new page starts at its top, and takes the focus if the button that had it is gone. */
function useTurnedPage(name: string) {
  const page = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    page.current?.scrollTo(0, 0);
    if (isEmbedded) return;
    window.scrollTo(0, 0);
    if (document.activeElement === document.body) {
      page.current?.querySelector("h2")?.focus({ preventScroll: true });
    }
  }, [name]);
  return page;
}
