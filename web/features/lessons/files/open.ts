/** Opens a teacher's lesson file, from the disk or from this browser. */

import { showNotice } from "../../../core/page/notices";
import { holdFile, type OwnFile, readingOf } from "../own-file";
import { isPicture, lessonText } from "../pictures";
import { showOwnFile } from "../session";
import { projectedProblem, reviewOpened, writeLesson } from "../writing/open";

export const isLessonFile = ({ name }: File) => /\.(?:md|markdown)$/i.test(name);

/** A lesson file, and the pictures that were chosen with it. */
export async function openFiles(files: File[]): Promise<void> {
  const { name } = files.find((file) => !isPicture(file)) ?? files[0];
  let text: string;
  try {
    text = await lessonText(files);
  } catch (error) {
    return showNotice("lesson", { tone: "error", text: (error as Error).message });
  }
  // A file with a fault does not take the place of its last version.
  const { course } = readingOf({ name, text });
  if (typeof course === "string") {
    const action = { label: "Edit it", run: () => writeLesson({ name, text }) };
    const refusal = `${name} is not a lesson file. ${course}`;
    return showNotice("lesson", {
      tone: "error",
      text: refusal,
      projected: projectedProblem(name),
      action,
    });
  }
  const file = await holdFile({ name, text });
  showOwnFile(file);
  reviewOpened(file);
}

/** One with a fault opens in the editor, which shows where that is. */
export function openKept(file: OwnFile): void {
  if (readingOf(file).packed) showOwnFile(file);
  else writeLesson(file);
}
