import type { Box } from "./layout";
import { ROW } from "./shapes";

const BEND = 26;
const DETOUR = 18;

/** The path from the dot in a field, `fieldY` down its box, to the box that it points to. */
export function arrowPath(from: Box, fieldY: number, to: Box, boxes: Box[]): string {
  const [y, titleY] = [from.y + fieldY, to.y + ROW / 2];
  const [right, toRight] = [from.x + from.width, to.x + to.width];
  const dot = `M${right - 14} ${y}`;
  const isAhead = to.x >= right;
  if (!isAhead && toRight > from.x) {
    const far = Math.max(right, toRight) + BEND + 6;
    return `${dot}H${right}C${far} ${y} ${far} ${titleY} ${toRight + 2} ${titleY}`;
  }
  const [left, end] = isAhead ? [right, to.x] : [toRight, from.x];
  const [top, bottom] = [Math.min(y, titleY), Math.max(y, titleY)];
  const inTheWay = boxes.filter(
    (box) =>
      box.x < end && box.x + box.width > left && box.y <= bottom && box.y + box.height >= top,
  );
  if (inTheWay.length === 0 && isAhead) {
    const middle = (right + to.x) / 2;
    return `${dot}H${right}C${middle} ${y} ${middle} ${titleY} ${to.x - 2} ${titleY}`;
  }
  if (inTheWay.length === 0) {
    const middle = (from.x + toRight) / 2;
    return `M${from.x} ${y}C${middle} ${y} ${middle} ${titleY} ${toRight + 2} ${titleY}`;
  }
  // Under whatever is between them, and up into the target.
  const lane = Math.max(...[from, to, ...inTheWay].map((box) => box.y + box.height)) + DETOUR;
  const way = isAhead ? 1 : -1;
  const [out, into] = [right + 14, to.x + to.width / 2 - 16 * way];
  return [
    `${dot}H${right + 4}Q${out} ${y} ${out} ${y + 10}V${lane - 8}`,
    `Q${out} ${lane} ${out + 8 * way} ${lane}H${into - 6 * way}`,
    `Q${into} ${lane} ${into} ${lane - 6}V${to.y + to.height + 2}`,
  ].join("");
}
