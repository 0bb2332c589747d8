import type { SampleRequest } from '../../terrain/source.js';
import type { Box } from '../geometry.js';
import { type PatchData, SAMPLE_MARGIN, SAMPLE_SIDE, TEXTURE_MARGIN, TEXTURE_SIDE } from './patch-data.js';
import { PATCH_CELLS } from './topology.js';

/** A node of the quadtree: 2^level blocks a side, sampled at every 2^level-th vertex. */
export class Patch {
  data?: PatchData;
  /** The source has changed since the samples were asked for. */
  isStale = true;
  isLoading = false;
  /** Its children are shown in its place. */
  isSplit = false;
  /** Its children still look at least this much like it. It falls from 1 with time, after it splits. */
  lateness = 0;
  /** The last selection that needed it. */
  lastUsed = 0;
  /** Those of the four that hold land; worked out when first needed. */
  children?: Patch[];
  /** In metres. Its heights are those of what is shown, which for a split patch is its children. */
  readonly box: Box;
  /** Metres between its samples. */
  readonly spacing: number;

  /** `x` and `z` count patches of its own size. */
  constructor(
    readonly level: number,
    readonly x: number,
    readonly z: number,
    cell: number,
  ) {
    this.spacing = cell * 2 ** level;
    const size = this.spacing * PATCH_CELLS;
    this.box = {
      minX: x * size,
      minZ: z * size,
      maxX: (x + 1) * size,
      maxZ: (z + 1) * size,
      minY: 0,
      maxY: 0,
    };
  }

  get request(): SampleRequest {
    const stride = 2 ** this.level;
    const [x, z] = [this.x, this.z].map((index) => (index * PATCH_CELLS - SAMPLE_MARGIN) * stride);
    return { x, z, columns: SAMPLE_SIDE, rows: SAMPLE_SIDE, stride, surface: true, previews: true };
  }
}

/** A patch as one selection shows it. */
export interface ShownPatch {
  readonly patch: Patch;
  readonly data: PatchData;
  /** Every `step`-th vertex is drawn… */
  readonly step: number;
  /** …this share of the way to twice that step. */
  readonly morph: number;
  /** How far its normals have blurred towards its parent's. */
  readonly blur: number;
  readonly distance: number;
  readonly inView: boolean;
}

/** The eight weights of the hand paint at the drawn sample nearest to a place in metres, if there is any paint. */
export function paintOn(shown: readonly ShownPatch[], x: number, z: number): number[] | undefined {
  const under = shown.find(
    ({ patch: { box } }) => x >= box.minX && x <= box.maxX && z >= box.minZ && z <= box.maxZ,
  );
  if (!under) return undefined;
  const { box, spacing } = under.patch;
  const [column, row] = [x - box.minX, z - box.minZ].map(
    (metres) => Math.round(metres / spacing) + TEXTURE_MARGIN,
  );
  const start = 4 * (row * TEXTURE_SIDE + column);
  return under.data.paint?.flatMap((half) => [...half.subarray(start, start + 4)]);
}
