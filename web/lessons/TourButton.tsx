import { Glyph } from "../shell/Glyph";
import { isLessonOpen, withLessons } from "./state";

export function TourButton() {
  return (
    <button
      type="button"
      class="tour-button"
      data-inviting={!isLessonOpen.value}
      title="Learn WebAssembly in short lessons, or open a teacher's"
      onClick={() => withLessons((lessons) => lessons.openTour())}
    >
      <Glyph name="book" />
      <span class="wide-only">Take the</span> <span class="tour-word">tour</span>
    </button>
  );
}
