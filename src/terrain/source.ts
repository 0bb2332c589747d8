/** The merged terrain as its readers see it: the view, exports and scripts. */
import type { Block } from './space.js';
import type { WaterRequest, Waters } from './water/waters.js';

export const PAINT_LAYERS = 8;

/** Which land there is. */
export interface Layout {
  /** Metres along a cell's side. */
  readonly cell: number;
  /** The visible blocks, north to south, then west to east. */
  readonly blocks: readonly Block[];
}

/** `columns` × `rows` vertices, `stride` apart, from vertex (x, z). */
export interface SampleRequest {
  readonly x: number;
  readonly z: number;
  readonly columns: number;
  readonly rows: number;
  /** 1 if omitted. */
  readonly stride?: number;
  /** Whether to fetch paint and holes too. */
  readonly surface?: boolean;
  /** Whether strokes in progress show. Without them the terrain is the committed one. */
  readonly previews?: boolean;
}

/** One value a vertex, north row first. The caller owns the arrays. */
export interface Samples {
  /** Metres; NaN where no visible block contains the vertex. */
  readonly heights: Float32Array;
  /**
   * Eight weights a vertex, which sum to at most 255; the rest belongs to the automatic texturing.
   * Absent where nothing is painted.
   */
  readonly paint?: Uint8Array;
  /** 1 where the cell south-east of the vertex is cut out. Absent where none is. */
  readonly holes?: Uint8Array;
}

export interface TerrainChange {
  /** The keys (`gridKey`) of the tiles whose samples may differ now, or `all`. */
  readonly tiles: readonly number[] | 'all';
  /** Present when blocks came or went. Their tiles are in `tiles` too. */
  readonly layout?: Layout;
}

export interface TerrainSource {
  /** Undefined until the world's creation has arrived. */
  readonly layout: Layout | undefined;
  /** Answers all requests from one state of the terrain, which includes every change announced before. */
  sample(requests: readonly SampleRequest[]): Promise<Samples[]>;
  /** The lakes and rivers on the terrain. A body's `water` is the same object for as long as it does not change. */
  water?(request?: WaterRequest): Promise<Waters>;
  /** Returns the function that ends the subscription. */
  onChange(listener: (change: TerrainChange) => void): () => void;
}
