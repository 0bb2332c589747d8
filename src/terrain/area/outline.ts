/** A closed polygon on the land, as a parameter. */
import { InputError } from '../../base/input-error.js';
import { type Parameter, type Point, points, refuse } from '../parameters/index.js';
import type { Bounds } from '../space.js';

export const MAX_OUTLINE_POINTS = 2000;

/** In cells. */
export interface Corner {
  readonly x: number;
  readonly z: number;
}

/** In cells. The last point joins the first, and is not a repeat of it. */
export type Outline = readonly Point[];

export interface Edge {
  readonly from: Corner;
  readonly to: Corner;
}

export const edgesOf = (corners: readonly Corner[]): Edge[] =>
  corners.map((from, index) => ({ from, to: corners[(index + 1) % corners.length] }));

/** The smallest rectangle around the corners. Its sides need not be whole numbers. */
export function boundsOfCorners(corners: readonly Corner[]): Bounds {
  let [minX, minZ, maxX, maxZ] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, z } of corners) {
    minX = Math.min(minX, x);
    minZ = Math.min(minZ, z);
    maxX = Math.max(maxX, x);
    maxZ = Math.max(maxZ, z);
  }
  return { minX, minZ, maxX, maxZ };
}

/** Positive on one side of the edge's line, negative on the other, and zero on it. Exact for stored positions. */
export const sideOf = ({ from, to }: Edge, { x, z }: Corner): number =>
  (to.x - from.x) * (z - from.z) - (to.z - from.z) * (x - from.x);

/** Whether two edges have a point in common. */
export function edgesMeet(a: Edge, b: Edge): boolean {
  const isApart = (axis: 'x' | 'z') =>
    Math.max(a.from[axis], a.to[axis]) < Math.min(b.from[axis], b.to[axis]) ||
    Math.max(b.from[axis], b.to[axis]) < Math.min(a.from[axis], a.to[axis]);
  if (isApart('x') || isApart('z')) return false;
  return sideOf(a, b.from) * sideOf(a, b.to) <= 0 && sideOf(b, a.from) * sideOf(b, a.to) <= 0;
}

/** The indices of two edges that cross or touch though they are not neighbours. Edge i starts at corner i. */
export function crossingOf(corners: readonly Corner[]): [first: number, second: number] | undefined {
  const edges = edgesOf(corners)
    .map(({ from, to }, index) => ({ from, to, index, west: Math.min(from.x, to.x) }))
    .sort((a, b) => a.west - b.west);
  for (const [place, edge] of edges.entries()) {
    const east = Math.max(edge.from.x, edge.to.x);
    for (let next = place + 1; next < edges.length && edges[next].west <= east; next++) {
      const { index } = edges[next];
      const apart = Math.abs(index - edge.index);
      if (apart > 1 && apart < edges.length - 1 && edgesMeet(edge, edges[next]))
        return [Math.min(index, edge.index), Math.max(index, edge.index)];
    }
  }
  return undefined;
}

/** Drops each point that repeats the one before it, and a last point that repeats the first. */
function withoutRepeats(given: Outline): Outline {
  const isSame = (a: Corner, b: Corner) => a.x === b.x && a.z === b.z;
  const kept = given.filter((point, index) => index === 0 || !isSame(point, given[index - 1]));
  if (kept.length > 1 && isSame(kept[0], kept[kept.length - 1])) kept.pop();
  return kept.map(({ x, z }) => ({ x, z, pressure: 1 }));
}

function checkOutline(corners: Outline, cell: number): void {
  if (corners.length < 3)
    throw new InputError(`an outline needs at least 3 different points, and this one has ${corners.length}.`);
  const [first] = edgesOf(corners);
  if (corners.every((corner) => sideOf(first, corner) === 0))
    throw new InputError('the points lie in one line, so they enclose nothing.');
  const starts = crossingOf(corners)?.map(
    (index) => `[${corners[index].x * cell}, ${corners[index].z * cell}]`,
  );
  if (starts)
    throw new InputError(`the outline crosses itself, on the sides that start at ${starts.join(' and ')}.`);
}

/** `[[x, z], …]` in a script, which may repeat the first point at the end. Stored as `points` are. */
export function outline(description: string): Parameter<Outline> {
  const stored = points(description, { min: 3, max: MAX_OUTLINE_POINTS });
  const given = points(description, { min: 0, max: MAX_OUTLINE_POINTS + 1 });
  const tooMany = (count: number) =>
    new InputError(`${count} points are past the limit of ${MAX_OUTLINE_POINTS} for an outline.`);
  return {
    ...stored,
    info: { ...stored.info, type: 'outline' },
    parse(json, cell) {
      if (!Array.isArray(json)) refuse(json, 'an outline like [[0, 0], [20, 0], [20, 10]]');
      if (json.length > MAX_OUTLINE_POINTS + 1) throw tooMany(json.length);
      // A third number would be read as a pressure, where the script most likely meant [x, y, z].
      for (const entry of json) if (Array.isArray(entry) && entry.length !== 2) refuse(entry, '[x, z]');
      const corners = withoutRepeats(given.parse(json, cell));
      if (corners.length > MAX_OUTLINE_POINTS) throw tooMany(corners.length);
      checkOutline(corners, cell);
      return corners;
    },
  };
}

/** Joins edges that follow each other into lines. A closed one ends where it began. */
export function linesAlong(edges: readonly Edge[]): Corner[][] {
  const lines: Corner[][] = [];
  for (const { from, to } of edges) {
    const line = lines.at(-1);
    const end = line?.at(-1);
    if (line && end && Math.abs(end.x - from.x) + Math.abs(end.z - from.z) < 1e-6) line.push(to);
    else lines.push([from, to]);
  }
  return lines;
}
