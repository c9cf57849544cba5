/** A link that was handed in, opened by itself as from a mail. */

import { changedPart } from "../../../core/links/checksum";
import { projectFrom } from "../../../core/links/stored";
import { substituteProject } from "../../../core/navigation/address";
import { showNotice } from "../../../core/page/notices";
import type { Settings } from "../../../core/project/project";
import { download } from "../../../ui/download";
import { unpack } from "./reading";
import { submissionFileName, submissionText } from "./submission";

const HOW_TO_MARK = "To mark it, open your lesson file, and paste the link under Marks.";
const CHANGED = "The link's checksum does not match, so it may have been changed on the way.";

export function showSubmission(link: Settings): void {
  const submission = unpack(link.submission ?? "");
  if (typeof submission === "string") {
    showNotice("link", { tone: "error", text: submission });
    return;
  }
  const { name, course, answers } = submission;
  try {
    substituteProject(projectFrom(answers[0].code, { dir: answers[0].language }));
  } catch {
    // The table of marks says what is wrong with an answer.
  }
  const first = answers.length > 1 ? `the first of ${answers.length} answers` : "the answer";
  const isChanged = changedPart(link) === "code";
  showNotice("link", {
    tone: isChanged ? "warning" : "info",
    text: `This is ${first} that ${name} handed in${course && ` for “${course.slice(0, 80)}”`}. ${isChanged ? CHANGED : HOW_TO_MARK}`,
    action: {
      label: "Save as a file",
      run: () =>
        download(submissionText(submission), submissionFileName(submission), "application/json"),
    },
  });
}
