/** How the profile spells its numbers. */

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const ROUGH = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });

export const exact = (count: number) => count.toLocaleString("en");

/** At most five characters, such as 12.3M. */
export const compact = (count: number) =>
  Math.abs(count) < 1e4 ? exact(count) : COMPACT.format(count);

export function percentage(part: number, whole: number): string {
  const percent = (100 * part) / Math.max(whole, 1);
  if (percent > 0 && percent < 0.1) return "< 0.1%";
  return percent > 99 && percent < 100 ? "> 99%" : `${ROUGH.format(percent)}%`;
}

/** A percentage, or from twice as much or half, a factor. */
export function change(before: number, after: number): string {
  if (before === after) return "the same";
  const word = after > before ? "more" : "fewer";
  const [small, large] = [Math.min(before, after), Math.max(before, after)];
  if (small === 0) return `${exact(large)} ${word}`;
  if (large >= 2 * small) return `${ROUGH.format(large / small)}× ${word}`;
  return `${percentage(large - small, before)} ${word}`;
}

/** From 0 to 1. The root keeps a small share in sight beside a large one. */
export const heatOf = (count: number, most: number) => Math.sqrt(count / Math.max(most, 1));
