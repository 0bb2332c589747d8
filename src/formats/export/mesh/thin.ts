/**
 * Thins a chunk of ground to a mesh that stays within an error of every vertex. Chunks meet without cracks, since
 * both sides of a border choose the same vertices on it, and holes keep their exact outline.
 */
import Delatin from 'delatin';
import { clamp } from '../../../base/clamp.js';
import { type ExportGrid, isOpen, withoutGaps } from '../export-grid.js';
import { WorstVertex } from './worst-vertex.js';

export interface Triangulation {
  /** Column and row of each vertex. */
  readonly points: Uint16Array;
  /** Counter-clockwise from above. */
  readonly indices: Uint32Array;
}

type IsOpen = (x: number, z: number) => boolean;

/** Above any real error, and small enough for the library to square. */
const FIRST = 1e30;

/** Whether the origin lies on the line from p to q, or to its left. */
const isLeftOf = (px: number, pz: number, qx: number, qz: number): boolean => qx * pz >= qz * px;

/** Delatin that takes the required vertices first, and spends none on holes. */
class ConstrainedDelatin extends Delatin {
  private left = 0;
  private readonly worst: WorstVertex;
  /** For each row, the columns of its required vertices. */
  private readonly columns: number[][];

  constructor(
    heights: Float32Array,
    width: number,
    private readonly required: Uint8Array,
    private readonly isOpen: IsOpen,
  ) {
    super(heights, width, heights.length / width);
    this.worst = new WorstVertex(heights, width);
    for (const corner of [0, width - 1, required.length - width, required.length - 1]) required[corner] = 0;
    this.columns = Array.from({ length: required.length / width }, () => []);
    for (let index = required.indexOf(1); index >= 0; index = required.indexOf(1, index + 1), this.left++)
      this.columns[Math.floor(index / width)].push(index % width);
    super._init();
  }

  /** The library would start before this class's fields are set. */
  protected override _init(): void {}

  protected override _findCandidate(
    ax: number,
    az: number,
    bx: number,
    bz: number,
    cx: number,
    cz: number,
    t: number,
  ) {
    if (this.left > 0) {
      this.take(ax, az);
      this.take(bx, bz);
      this.take(cx, cz);
    }
    const wanted = this.left > 0 ? this.requiredWithin(ax, az, bx, bz, cx, cz) : -1;
    if (wanted >= 0) this.propose(t, wanted % this.width, Math.floor(wanted / this.width), FIRST);
    else if (this.isOpen(Math.floor((ax + bx + cx) / 3), Math.floor((az + bz + cz) / 3)))
      this._queuePush(t, 0);
    else {
      const { worst } = this;
      worst.find(ax, az, bx, bz, cx, cz);
      this.propose(t, worst.x, worst.z, worst.error);
    }
  }

  /** Queues a triangle to be split at this vertex. */
  private propose(t: number, x: number, z: number, error: number): void {
    this._candidates[2 * t] = x;
    this._candidates[2 * t + 1] = z;
    this._queuePush(t, error);
  }

  private take(x: number, z: number): void {
    this.left -= this.required[z * this.width + x];
    this.required[z * this.width + x] = 0;
  }

  /** The required vertex nearest the triangle's centre, which splits it most evenly; or −1. */
  private requiredWithin(ax: number, az: number, bx: number, bz: number, cx: number, cz: number): number {
    let [best, bestDistance] = [-1, Infinity];
    const [west, east] = [Math.min(ax, bx, cx), Math.max(ax, bx, cx)];
    for (let z = Math.min(az, bz, cz), south = Math.max(az, bz, cz); z <= south; z++) {
      for (const x of this.columns[z]) {
        if (x < west || x > east || !this.required[z * this.width + x]) continue;
        const distance = (3 * x - ax - bx - cx) ** 2 + (3 * z - az - bz - cz) ** 2;
        const isInside =
          isLeftOf(ax - x, az - z, bx - x, bz - z) &&
          isLeftOf(bx - x, bz - z, cx - x, cz - z) &&
          isLeftOf(cx - x, cz - z, ax - x, az - z);
        if (distance >= bestDistance || !isInside) continue;
        best = z * this.width + x;
        bestDistance = distance;
      }
    }
    return best;
  }
}

/** Douglas–Peucker between two kept vertices of a border, `stride` entries apart. */
function keepAlong(
  heights: Float32Array,
  required: Uint8Array,
  from: number,
  to: number,
  stride: number,
  error: number,
) {
  let [worst, worstError] = [-1, error];
  for (let i = from + stride; i < to; i += stride) {
    const off = Math.abs(
      heights[from] + (heights[to] - heights[from]) * ((i - from) / (to - from)) - heights[i],
    );
    if (off > worstError) [worst, worstError] = [i, off];
  }
  if (worst < 0) return;
  required[worst] = 1;
  keepAlong(heights, required, from, worst, stride, error);
  keepAlong(heights, required, worst, to, stride, error);
}

/** The vertices on the outlines of holes, and those that the borders need. */
function requiredVertices(heights: Float32Array, width: number, open: IsOpen, error: number): Uint8Array {
  const required = new Uint8Array(heights.length);
  for (let z = 0, i = 0; i < required.length; z++) {
    let [northWest, southWest] = [open(-1, z - 1), open(-1, z)];
    for (let x = 0; x < width; x++, i++) {
      const [northEast, southEast] = [open(x, z - 1), open(x, z)];
      if (northWest !== southWest || northEast !== southEast || northWest !== northEast) required[i] = 1;
      [northWest, southWest] = [northEast, southEast];
    }
  }
  const [lastColumn, lastRow] = [width - 1, heights.length - width];
  for (const [start, end, stride] of [
    [0, lastColumn, 1],
    [lastRow, lastRow + lastColumn, 1],
    [0, lastRow, width],
    [lastColumn, lastRow + lastColumn, width],
  ]) {
    for (let from = start, to = start + stride; to <= end; to += stride) {
      if (!required[to] && to < end) continue;
      // A little under the error, so that rounding never makes Delatin add a vertex on one side only.
      keepAlong(heights, required, from, to, stride, 0.99 * error);
      from = to;
    }
  }
  return required;
}

/** The triangles that are not in holes, with only the vertices that they use. */
function compact(coords: ArrayLike<number>, triangles: ArrayLike<number>, open: IsOpen): Triangulation {
  const renumbered = new Int32Array(coords.length / 2).fill(-1);
  const [points, indices] = [new Uint16Array(coords.length), new Uint32Array(triangles.length)];
  let [pointCount, indexCount] = [0, 0];
  const centre = (t: number, axis: number) =>
    Math.floor(
      (coords[2 * triangles[t] + axis] +
        coords[2 * triangles[t + 1] + axis] +
        coords[2 * triangles[t + 2] + axis]) /
        3,
    );
  for (let t = 0; t < triangles.length; t += 3) {
    if (open(centre(t, 0), centre(t, 1))) continue;
    for (let corner = t; corner < t + 3; corner++) {
      const vertex = triangles[corner];
      if (renumbered[vertex] < 0) {
        points[2 * pointCount] = coords[2 * vertex];
        points[2 * pointCount + 1] = coords[2 * vertex + 1];
        renumbered[vertex] = pointCount++;
      }
      indices[indexCount++] = renumbered[vertex];
    }
  }
  return { points: points.slice(0, 2 * pointCount), indices: indices.slice(0, indexCount) };
}

/** Every cell, split along its NW–SE diagonal as the editor draws it. */
function fullGrid(width: number, height: number, open: IsOpen): Triangulation {
  const coords = new Uint16Array(2 * width * height).map((_, i) =>
    i % 2 ? Math.floor(i / 2 / width) : (i / 2) % width,
  );
  const triangles = new Uint32Array(6 * (width - 1) * (height - 1));
  for (let z = 0, at = 0; z < height - 1; z++) {
    for (let i = z * width; i < (z + 1) * width - 1; i++, at += 6) {
      triangles.set([i, i + width, i + width + 1, i, i + width + 1, i + 1], at);
    }
  }
  return compact(coords, triangles, open);
}

/** Errors below the precision of the stored heights mean "keep every vertex". */
const MIN_ERROR = 0.0002;

/**
 * Thins the `width` × `height` vertices of `ground` from (x, z). The ground must reach one vertex further wherever
 * another chunk adjoins. The points count from (x, z).
 */
export function thin(
  grid: ExportGrid,
  { x, z, width, height }: { x: number; z: number; width: number; height: number },
  error: number,
): Triangulation {
  // Past the ground's own edge each cell counts as the one inside, so that the edge is not taken for a hole's.
  const open: IsOpen = (column, row) =>
    isOpen(grid, clamp(x + column, 0, grid.width - 2), clamp(z + row, 0, grid.height - 2));
  if (error < MIN_ERROR) return fullGrid(width, height, open);

  const own = new Float32Array(width * height);
  for (let row = 0; row < height; row++) {
    const start = (z + row) * grid.width + x;
    own.set(grid.values.subarray(start, start + width), row * width);
  }
  const heights = withoutGaps(own, 0);
  const mesh = new ConstrainedDelatin(heights, width, requiredVertices(heights, width, open, error), open);
  mesh.run(error);
  return compact(mesh.coords, mesh.triangles, open);
}
