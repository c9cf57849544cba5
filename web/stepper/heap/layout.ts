/**
 * Where the boxes go. They are laid out by a skeleton of the references as they were first seen,
 * so changing a reference moves its arrow and no box. Boxes make room only for a new object, or
 * when two structures are joined.
 */

import { Graph, layout } from "@dagrejs/dagre";
import type { Shape } from "./shapes";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Room for the names above a box, and for arrows that go around. */
export const MARGIN = { top: 30, side: 28, bottom: 26 };

type Link = [source: number, target: number];

export class HeapLayout {
  boxes = new Map<number, Box>();
  width = 0;
  height = 0;
  private skeleton: Link[] = [];

  update(shapes: Shape[]): void {
    const present = new Set(shapes.map(({ node }) => node.id));
    const kept = this.skeleton.filter((link) => link.every((id) => present.has(id)));
    const links = shapes.flatMap(({ node, fields }) =>
      fields.flatMap(({ ref }): Link[] => (ref !== null && present.has(ref) ? [[node.id, ref]] : [])),
    );
    const isUnplaced = shapes.some(({ node, width, height }) => {
      const box = this.boxes.get(node.id);
      return !box || box.width < width || box.height < height;
    });
    if (!isUnplaced && joining(this.skeleton, links).length === 0) return;
    // A new object goes before all that it points to, even what is shared.
    const ofNew = links.filter(([from, to]) => !this.boxes.has(from) && to < from);
    const known = this.boxes.size > 0 ? [...kept, ...ofNew] : [];
    const wanted = new Set([...known, ...(this.boxes.size > 0 ? joining(known, links) : links)].map(String));
    // In the order of the fields, which is then the order of the children.
    const ordered = [...links, ...kept].filter((link) => wanted.delete(String(link)));
    this.skeleton = ordered.filter(([from, to]) => from !== to);
    this.arrange(shapes);
  }

  private arrange(shapes: Shape[]): void {
    const graph = new Graph().setGraph({ rankdir: "LR", nodesep: 36, ranksep: 56 });
    for (const { node, width, height } of shapes) {
      const widest = Math.max(width, this.boxes.get(node.id)?.width ?? 0);
      graph.setNode(`n${node.id}`, { width: widest, height });
    }
    for (const [from, to] of this.skeleton) graph.setEdge(`n${from}`, `n${to}`, {});
    layout(graph, { disableOptimalOrderHeuristic: true });
    this.boxes = new Map();
    this.width = this.height = 0;
    for (const { node } of shapes) {
      const { x, y, width, height } = graph.node(`n${node.id}`);
      const box = { x: x - width / 2 + MARGIN.side, y: y - height / 2 + MARGIN.top, width, height };
      this.boxes.set(node.id, box);
      this.width = Math.max(this.width, box.x + width + MARGIN.side);
      this.height = Math.max(this.height, box.y + height + MARGIN.bottom);
    }
  }
}

/** Those of the links that join what the known ones leave apart. */
function joining(known: Link[], links: Link[]): Link[] {
  const parents = new Map<number, number>();
  const root = (id: number): number => (parents.has(id) ? root(parents.get(id) ?? id) : id);
  const join = ([from, to]: Link) => root(from) !== root(to) && parents.set(root(from), root(to));
  known.forEach(join);
  return links.filter(join);
}
