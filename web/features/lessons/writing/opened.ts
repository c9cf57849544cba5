/** What a teacher is told of a file that has just been opened. */

import { showNotice } from "../../../core/page/notices";
import { readLessonFile } from "../format";
import { ownFile } from "../own-file";
import { type LessonText, projectedProblem, writeLesson } from "./open";
import { review } from "./review";

export async function tellOfProblems(file: LessonText): Promise<void> {
  const isOutdated = () => ownFile.value?.text !== file.text;
  const outdated = new AbortController();
  const unwatch = ownFile.subscribe(() => isOutdated() && outdated.abort());
  const reviewed = await review(readLessonFile(file.text), outdated.signal).finally(unwatch);
  const [first, ...others] = reviewed?.problems ?? [];
  if (!first) return;
  const count = others.length > 0 ? `${others.length + 1} problems` : "a problem";
  showNotice("lesson", {
    tone: "warning",
    about: "page",
    text: `${file.name} has ${count}. Line ${first.line}: ${first.message}`,
    projected: projectedProblem(file.name),
    action: { label: "Edit", run: () => writeLesson(file, first.line) },
    isOutdated,
  });
}
