import { useSignal } from "@preact/signals";
import { Button, toggling } from "../../ui/Button";
import { adoptCode, isOwnCode } from "./answers";
import { PrivateMark } from "./CheckList";
import { ListedFiles } from "./CodeBlock";
import { Corrections } from "./Corrections";
import { isLecture, progressKey } from "./course";
import type { Exercise, Lesson } from "./format";
import { Markdown } from "./Markdown";
import { goTo } from "./session";

export function Task({ lesson, exercise }: { lesson: Lesson; exercise: Exercise }) {
  const { task, hints, solution } = exercise;
  const hintsShown = useSignal(0);
  const isSolutionShown = useSignal(false);
  const hasMoreHints = hintsShown.value < hints.length;
  return (
    <>
      <Markdown tokens={task} />
      {isOwnCode.value && !isLecture.value && <Corrections lesson={lesson} exercise={exercise} />}
      {!isOwnCode.value && (
        <div class="lesson-aside">
          <p>The editor holds other code than the answer that is kept for you.</p>
          <div class="lesson-buttons">
            <Button class="small" onClick={() => goTo(lesson, "exercise")}>
              Back to my code
            </Button>
            <Button class="small" onClick={() => adoptCode(progressKey(lesson))}>
              Keep this instead
            </Button>
          </div>
        </div>
      )}
      <div class="lesson-hints" aria-live="polite">
        {hints.slice(0, hintsShown.value).map((hint, index) => (
          <div key={index} class="lesson-aside">
            <Markdown tokens={hint} />
          </div>
        ))}
      </div>
      <div class="lesson-buttons">
        {hints.length > 0 && (
          <Button
            class="small"
            onClick={() => {
              hintsShown.value = hasMoreHints ? hintsShown.value + 1 : 0;
            }}
          >
            {hintsShown.value === 0 ? "Show a hint" : hasMoreHints ? "Another hint" : "Hide hints"}
          </Button>
        )}
        {solution && (
          <Button class="small" onClick={toggling(isSolutionShown)}>
            {isSolutionShown.value ? "Hide" : "Show"} the solution
          </Button>
        )}
        {solution?.isPrivate && <PrivateMark />}
      </div>
      {solution && isSolutionShown.value && (
        <div class="program-card" data-testid="solution">
          <ListedFiles files={solution.files} />
        </div>
      )}
    </>
  );
}
