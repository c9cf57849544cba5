/** The icons of the toolbar and the lessons: strokes on a 16 by 16 grid. */
const PATHS = {
  back: "m10 4-4 4 4 4",
  book: "M8 4.2C6.8 3 4.6 2.8 2 3v9.5c2.6-.2 4.8 0 6 1.2 1.2-1.2 3.4-1.4 6-1.2V3c-2.6-.2-4.8 0-6 1.2zv9.5",
  down: "m4 6 4 4 4-4",
  list: "M2.5 4h11m-11 4h11m-11 4h11",
  out: "M9.5 2.5h4v4m0-4L8 8m4 1.5v4H2.5V4h4",
  pending: "M8 4.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7z",
  screen: "M2 3h12v8H2zm6 8v2.5m-3 0h6",
};

export function Glyph({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
