/** The x,z grid and the triangles of a patch. One topology serves every patch that is full of land. */
import { BLOCK_CELLS } from '../../terrain/space.js';

/** A patch has as many cells as a block, but its cells may each span several of the world's. */
export const PATCH_CELLS = BLOCK_CELLS;
export const PATCH_SIDE = PATCH_CELLS + 1;
export const GRID_VERTICES = PATCH_SIDE * PATCH_SIDE;
/** The coarsest detail: two triangles a block. Detail d keeps every 2^d-th of the world's vertices. */
export const COARSEST_DETAIL = 7;

/** A straight piece of the land's border, walked with the land on the left. */
export interface Edge {
  readonly x: number;
  readonly z: number;
  readonly stepX: number;
  readonly stepZ: number;
  cells: number;
}

const DIRECTIONS = [
  { stepX: 0, stepZ: 1, cornerX: 0, cornerZ: 0 },
  { stepX: 1, stepZ: 0, cornerX: 0, cornerZ: 1 },
  { stepX: 0, stepZ: -1, cornerX: 1, cornerZ: 1 },
  { stepX: -1, stepZ: 0, cornerX: 1, cornerZ: 0 },
];

export class Topology {
  static readonly FULL = new Topology(1, Uint8Array.of(1));

  /** A skirt hangs from each edge. Its vertices follow the grid's, edge by edge. */
  readonly edges: Edge[] = [];
  readonly vertexCount: number;
  /** Four bytes a vertex: x, z, and 1 at the foot of a skirt. */
  readonly grid: Uint8Array;
  /** Patch cells along the side of one entry of the mask. */
  private readonly span: number;
  private readonly indicesByStep = new Map<number, Uint16Array>();

  /** `mask` has `side` × `side` entries, north row first: 1 where there is land. */
  constructor(
    private readonly side: number,
    readonly mask: Uint8Array,
  ) {
    const span = (this.span = PATCH_CELLS / side);
    for (const { stepX, stepZ, cornerX, cornerZ } of DIRECTIONS) {
      const isBorder = (x: number, z: number) => this.has(x, z) && !this.has(x - stepZ, z + stepX);
      for (let index = 0; index < mask.length; index++) {
        const [x, z] = [index % side, Math.floor(index / side)];
        if (!isBorder(x, z) || isBorder(x - stepX, z - stepZ)) continue;
        let count = 1;
        while (isBorder(x + stepX * count, z + stepZ * count)) count++;
        this.edges.push({
          x: (x + cornerX) * span,
          z: (z + cornerZ) * span,
          stepX,
          stepZ,
          cells: count * span,
        });
      }
    }
    this.vertexCount = this.edges.reduce((sum, { cells }) => sum + cells + 1, GRID_VERTICES);
    this.grid = this.makeGrid();
  }

  hasCell(x: number, z: number): boolean {
    return this.has(Math.floor(x / this.span), Math.floor(z / this.span));
  }

  private makeGrid(): Uint8Array {
    const grid = new Uint8Array(4 * this.vertexCount);
    let next = 0;
    for (; next < GRID_VERTICES; next++) {
      grid[4 * next] = next % PATCH_SIDE;
      grid[4 * next + 1] = next / PATCH_SIDE;
    }
    for (const { x, z, stepX, stepZ, cells } of this.edges) {
      for (let i = 0; i <= cells; i++) grid.set([x + stepX * i, z + stepZ * i, 1], 4 * next++);
    }
    return grid;
  }

  /** Anticlockwise triangles over every `step`-th vertex: the ground, split from north-west to south-east, then the skirts. */
  indices(step: number): Uint16Array {
    let indices = this.indicesByStep.get(step);
    if (!indices) this.indicesByStep.set(step, (indices = this.triangulate(step)));
    return indices;
  }

  private triangulate(step: number): Uint16Array {
    const indices: number[] = [];
    const addQuad = (a: number, b: number, c: number, d: number) => indices.push(a, b, c, a, c, d);
    for (let z = 0; z < PATCH_CELLS; z += step) {
      for (let x = 0; x < PATCH_CELLS; x += step) {
        const [north, south] = [z * PATCH_SIDE + x, (z + step) * PATCH_SIDE + x];
        if (this.hasCell(x, z)) addQuad(north, south, south + step, north + step);
      }
    }
    let foot = GRID_VERTICES;
    for (const { x, z, stepX, stepZ, cells } of this.edges) {
      const top = (i: number) => (z + stepZ * i) * PATCH_SIDE + x + stepX * i;
      for (let i = 0; i < cells; i += step) addQuad(top(i), foot + i, foot + i + step, top(i + step));
      foot += cells + 1;
    }
    return Uint16Array.from(indices);
  }

  private has(x: number, z: number): boolean {
    return x >= 0 && z >= 0 && x < this.side && z < this.side && this.mask[z * this.side + x] === 1;
  }
}
