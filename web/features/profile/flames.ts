/** Lays out a flame graph. */

import type { CallFrame } from "../../workers/protocols/requests.generated";

/** Narrower frames could not be seen. They appear once their caller is chosen. */
const LEAST_WIDTH = 0.004;

export interface Flame {
  /** Its index in the tree. */
  frame: number;
  depth: number;
  /** As shares of the graph's width. */
  left: number;
  width: number;
  /** Whether it is above the frame that fills the width. */
  isOuter: boolean;
}

/** The frame and its callers, from the outermost. */
export function pathTo(tree: CallFrame[], frame: number | null): number[] {
  const path: number[] = [];
  for (let at = frame; at !== null; at = tree[at].parent) path.unshift(at);
  return path;
}

/** In the tree's order. `zoom` fills the width, or with null the whole run does. */
export function layOut(tree: CallFrame[], zoom: number | null): Flame[] {
  const path = pathTo(tree, zoom);
  const roots = tree.filter(({ parent }) => parent === null);
  const whole = zoom === null ? roots.reduce((sum, { total }) => sum + total, 0) : tree[zoom].total;
  const flames = path.map((frame, depth) => ({
    ...{ frame, depth, left: 0, width: 1 },
    isOuter: frame !== zoom,
  }));
  /** For each frame whose callees are drawn, where the next of them goes. */
  const next = new Map([[zoom, { depth: path.length, left: 0 }]]);
  for (const [frame, { parent, total }] of tree.entries()) {
    const [place, width] = [next.get(parent), total / whole];
    if (!place || !(width >= LEAST_WIDTH)) continue;
    flames.push({ frame, ...place, width, isOuter: false });
    next.set(frame, { depth: place.depth + 1, left: place.left });
    place.left += width;
  }
  return flames;
}
