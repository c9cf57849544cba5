/** Scales with round marks, for a plot. */

export interface Axis {
  marks: number[];
  /** From 0 at the axis's start to 1 at its end. */
  share(value: number): number;
}

const MOST_GAPS = 5;

/** For whole numbers. It ends at `most`, or with `isRounded` at the next mark. */
export function linearAxis(least: number, most: number, isRounded: boolean): Axis {
  const rough = Math.max((most - least) / MOST_GAPS, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const end = Math.max(isRounded ? Math.ceil(most / gap) * gap : most, least + 1);
  const [first, last] = [Math.ceil(least / gap), Math.floor(end / gap)];
  return {
    marks: Array.from({ length: last - first + 1 }, (_, at) => (first + at) * gap),
    share: (value) => (value - least) / (end - least),
  };
}

/** From 1 to a power of ten. */
export function logAxis(most: number): Axis {
  const digits = Math.max(Math.ceil(Math.log10(most)), 1);
  const gap = Math.ceil(digits / MOST_GAPS);
  const gaps = Math.ceil(digits / gap);
  return {
    marks: Array.from({ length: gaps + 1 }, (_, at) => 10 ** (at * gap)),
    share: (value) => Math.log10(Math.max(value, 1)) / (gaps * gap),
  };
}
