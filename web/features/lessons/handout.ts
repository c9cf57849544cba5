/** Keeps private blocks that arrive in an address from going any further. */

import { effect, untracked } from "@preact/signals";
import { encodeText } from "../../core/links/codec";
import { writeAddress } from "../../core/navigation/address";
import { isEmbedded } from "../../core/page/embed";
import { lessonPart, ownFileId, packedCourse } from "../../core/page/lesson";
import { showNotice } from "../../core/page/notices";
import { whileWorking } from "../../core/page/work";
import { givenText, handout } from "./course";
import { hostedPath } from "./hosted";
import "./lecture";
import { findOwnFiles, holdFile, ownFiles, readingOf } from "./own-file";

effect(() => {
  const [given, read, path] = [givenText.value, handout.value, hostedPath.value];
  const stripped = typeof read === "object" ? read.stripped : undefined;
  if (stripped === undefined || !given || "fault" in given) return;
  untracked(() => (path ? warnOfHostedFile(path) : stripLink(given.text, stripped)));
});

function warnOfHostedFile(path: string): void {
  if (isEmbedded) return;
  showNotice("hosted-course", {
    tone: "warning",
    about: "page",
    text: `The private blocks of “${path}” are left out here, but anyone can read the file itself. Its author should put the students' file on the host instead.`,
    isOutdated: () => hostedPath.value !== path,
  });
}

/** Waxpad makes no such link. One that was packed by hand for marking keeps its checks, as a file. */
function stripLink(whole: string, text: string): void {
  const packed = encodeText(text);
  packedCourse.value = packed;
  queueMicrotask(writeAddress);
  if (isEmbedded || lessonPart.value !== "marking") return;
  const holding = holdFile({ name: "from-a-link.md", text: whole }).then(({ id }) => {
    if (packedCourse.peek() === packed) ownFileId.value = id;
  });
  whileWorking(holding);
}

// A teacher who has bookmarked the marking gets the whole file there again.
effect(() => {
  const [packed, part] = [packedCourse.value, lessonPart.value];
  if (!packed || ownFileId.value || part !== "marking") return;
  const finding = findOwnFiles().then(() => {
    const file = ownFiles.peek().find((each) => readingOf(each).packed === packed);
    if (file && packedCourse.peek() === packed) ownFileId.value = file.id;
  });
  whileWorking(finding);
});
