import { EditorView } from "@codemirror/view";
import { computed } from "@preact/signals";
import { linkKeys, textKey } from "../../../core/links/keys";
import { isPresenting } from "../../../core/page/layout";
import { lazyModule, lazyView } from "../../../core/page/lazy";
import {
  isLessonOpen,
  lessonId,
  lessonPart,
  ownFileId,
  packedCourse,
  privateMark,
} from "../../../core/page/lesson";
import {
  fileOpeners,
  leadingActions,
  lessonParts,
  outputView,
} from "../../../core/page/registries";
import { extendEditor } from "../../../core/project/editor";
import { reactive } from "../../../core/project/reactive";
import { project } from "../../../core/project/state";
import { STEP_VIEW } from "../../../core/run/stepping";
import { resumeWriting } from "../writing/open";
import { withLessons } from "./loading";
import { TourButton } from "./TourButton";

const withFiles = lazyModule("The lessons", () => import("../files/open"));
const withVisit = lazyModule("The reader of submissions", () => import("../marking/visit"));

const isWrapped = computed(
  () => isLessonOpen.value || isPresenting.value || outputView.value === STEP_VIEW,
);

export function installLessons(): void {
  leadingActions.unshift(TourButton);
  lessonParts.push(lazyView(async () => (await import("./LessonPanes")).LessonPanes));
  for (const extension of ["md", "markdown"]) {
    fileOpeners.set(extension, (file, pictures = []) =>
      withFiles(({ openFiles }) => openFiles([file, ...pictures])),
    );
  }
  // The editor is narrow then, and learners and audiences should see all of each line.
  extendEditor(reactive(() => (isWrapped.value ? EditorView.lineWrapping : [])));
  linkKeys.push(
    textKey("lesson", lessonId),
    textKey("part", lessonPart),
    textKey("course", packedCourse),
    { ...textKey("own", ownFileId), isLocal: true },
    { ...textKey("private", privateMark), isLocal: true },
    {
      name: "submission",
      read(packed) {
        const { settings } = project.peek();
        if (packed !== undefined) withVisit(({ showSubmission }) => showSubmission(settings));
      },
      write: () => undefined,
    },
  );
  project.subscribe(() => isLessonOpen.peek() && withLessons((lessons) => lessons.arrive()));
  resumeWriting();
}
