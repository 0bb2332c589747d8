/** The ground around the eye at full detail, as the pictures from which the grass's shader places its blades. */
import { clamp } from '../../base/clamp.js';
import type { Point3 } from '../../base/vectors.js';
import type { Samples, TerrainChange } from '../../terrain/source.js';
import { type Bounds, grow, intersection, overlaps, tileBounds } from '../../terrain/space.js';
import { boundsOfStretch, type CourseStretch, distanceFromStretch } from '../../terrain/stretches.js';
import { isFlood, shoreCodeAt } from '../../terrain/water/lake.js';
import { middleOf } from '../../terrain/water/river.js';
import type { Waters } from '../../terrain/water/waters.js';
import { BLANK, type GpuPicture, type Uniforms } from '../gpu.js';
import type { PatchStreamer } from '../ground/patch-streamer.js';
import { CODES_A_CELL } from '../shaders/grass.js';

/** The most cells that grass reaches from the eye. It bounds the samples of a world with very small cells. */
export const MAX_REACH_CELLS = 112;
/** The square moves in steps of this many cells, and is two steps wider than the grass needs. */
const STEP = 16;
/** Cells beyond which the distance from a road is not told. */
const FARTHEST = 128 / CODES_A_CELL;

function riverStretches({ rivers, cell }: Waters, near: Bounds): CourseStretch[] {
  const inCells = ({ x, z }: Point3) => ({ x: x / cell, z: z / cell });
  const metres = {
    minX: near.minX * cell,
    minZ: near.minZ * cell,
    maxX: near.maxX * cell,
    maxZ: near.maxZ * cell,
  };
  return rivers
    .filter(({ water }) => overlaps(water.bounds, metres))
    .flatMap(({ water }) =>
      Array.from(water.stretches, (row) => {
        const [from, to] = [middleOf(water, row), middleOf(water, row + 1)];
        return { from: inCells(from), to: inCells(to), halfWidth: from.halfWidth / cell };
      }),
    );
}

function forEachVertex(square: Bounds, within: Bounds, visit: (index: number, x: number, z: number) => void) {
  const { minX, minZ, maxX, maxZ } = intersection(square, within);
  const side = square.maxX - square.minX + 1;
  for (let z = Math.ceil(minZ); z <= maxZ; z++)
    for (let x = Math.ceil(minX); x <= maxX; x++) visit((z - square.minZ) * side + x - square.minX, x, z);
}

/** Two bytes a vertex: 128 plus its distance from the nearest road or river, and its lake's shore code. */
function fillBare(bare: Uint8Array, square: Bounds, roads: readonly CourseStretch[], waters: Waters): void {
  for (let index = 0; index < bare.length; index += 2) {
    bare[index] = 255;
    bare[index + 1] = 0;
  }
  for (const stretch of [...roads, ...riverStretches(waters, square)]) {
    const bounds = grow(boundsOfStretch(stretch), FARTHEST);
    if (!overlaps(bounds, square)) continue;
    forEachVertex(square, bounds, (index, x, z) => {
      const code = Math.round(128 + CODES_A_CELL * distanceFromStretch(stretch, x, z));
      bare[2 * index] = clamp(code, 0, bare[2 * index]);
    });
  }
  for (const { water } of waters.lakes) {
    if (!isFlood(water)) continue;
    forEachVertex(square, water.bounds, (index, x, z) => {
      bare[2 * index + 1] = Math.max(bare[2 * index + 1], shoreCodeAt(water, x, z));
    });
  }
}

/** One answer of the source. Its arrays are filled again by the next, so that their textures are kept. */
class Square {
  readonly heights: Float32Array;
  readonly paint: [Uint32Array, Uint32Array];
  readonly holes: Uint8Array;
  readonly bare: Uint8Array;
  bounds: Bounds = { minX: 0, minZ: 0, maxX: 0, maxZ: 0 };
  isPainted = false;
  hasHoles = false;
  version = 0;

  constructor(
    readonly side: number,
    readonly cell: number,
  ) {
    const count = side * side;
    this.heights = new Float32Array(count);
    this.paint = [new Uint32Array(count), new Uint32Array(count)];
    this.holes = new Uint8Array(count);
    this.bare = new Uint8Array(2 * count);
  }

  fill(bounds: Bounds, { heights, paint, holes }: Samples): void {
    Object.assign(this, { bounds, isPainted: paint !== undefined, hasHoles: holes !== undefined });
    this.version++;
    this.heights.set(heights);
    if (holes) this.holes.set(holes);
    if (!paint) return;
    const words = new Uint32Array(paint.buffer, paint.byteOffset, paint.length / 4);
    const [low, high] = this.paint;
    for (let index = 0; index < low.length; index++) {
      low[index] = words[2 * index];
      high[index] = words[2 * index + 1];
    }
  }
}

export class GrassField {
  private square?: Square;
  /** What has been asked for last. Undefined once the land in it has changed. */
  private asked?: Bounds;
  private isLoading = false;
  private bareFor: unknown[] = [];
  private bareVersion = 0;

  constructor(
    private readonly streamer: PatchStreamer,
    private readonly onChange: () => void,
  ) {
    streamer.invalidated.on((change) => this.invalidate(change));
  }

  get isSettled(): boolean {
    return !this.isLoading;
  }

  /** Lets go of the samples, while no grass is near. */
  clear(): void {
    this.square = this.asked = undefined;
  }

  /** Asks for the ground within `reach` metres of the eye, unless it is here and up to date. */
  follow(eye: Point3, reach: number, cell: number): void {
    const half = Math.ceil(reach / cell) + STEP;
    const [x, z] = [eye.x, eye.z].map((metres) => STEP * Math.round(metres / cell / STEP));
    const bounds = grow({ minX: x, minZ: z, maxX: x, maxZ: z }, half);
    if (!this.isLoading && JSON.stringify(bounds) !== JSON.stringify(this.asked))
      void this.load(bounds, cell);
  }

  /** The lowest and the highest ground in a rectangle of metres, or undefined if there is none. */
  heightsIn({ minX, minZ, maxX, maxZ }: Bounds): [min: number, max: number] | undefined {
    if (!this.square) return undefined;
    const { bounds, cell, side, heights } = this.square;
    const west = Math.max(Math.floor(minX / cell) - bounds.minX, 0);
    const east = Math.min(Math.ceil(maxX / cell) - bounds.minX, side - 1);
    const south = Math.min(Math.ceil(maxZ / cell) - bounds.minZ, side - 1);
    let min = Infinity;
    let max = -Infinity;
    for (let z = Math.max(Math.floor(minZ / cell) - bounds.minZ, 0); z <= south; z++) {
      for (let index = z * side + west; index <= z * side + east; index++) {
        if (heights[index] < min) min = heights[index];
        if (heights[index] > max) max = heights[index];
      }
    }
    return min <= max ? [min, max] : undefined;
  }

  uniformsFrom(eye: Point3, roads: readonly CourseStretch[], waters: Waters): Uniforms {
    const { square } = this;
    if (!square) return {};
    const { bounds, cell, side, isPainted, hasHoles } = square;
    const inputs = [square, bounds.minX, bounds.minZ, roads, waters];
    if (inputs.some((input, index) => input !== this.bareFor[index])) {
      fillBare(square.bare, bounds, roads, waters);
      this.bareFor = inputs;
      this.bareVersion++;
    }
    const picture = (data: ArrayBufferView, filter: GpuPicture['filter'], version = square.version) => ({
      ...{ width: side, height: side },
      ...{ data, filter, version },
    });
    return {
      fieldPlace: [eye.x / cell - bounds.minX, eye.z / cell - bounds.minZ, cell, side],
      heights: picture(square.heights, 'nearest'),
      isPainted,
      paintLow: isPainted ? picture(square.paint[0], 'linear') : BLANK,
      paintHigh: isPainted ? picture(square.paint[1], 'linear') : BLANK,
      hasHoles,
      holes: hasHoles ? picture(square.holes, 'nearest') : BLANK,
      bare: picture(square.bare, 'linear', this.bareVersion),
    };
  }

  private invalidate({ tiles }: TerrainChange): void {
    const { asked } = this;
    if (!asked || (tiles !== 'all' && !tiles.some((key) => overlaps(tileBounds(key), asked)))) return;
    this.asked = undefined;
    this.onChange();
  }

  private async load(bounds: Bounds, cell: number): Promise<void> {
    const side = bounds.maxX - bounds.minX + 1;
    [this.isLoading, this.asked] = [true, bounds];
    const samples = await this.streamer.sample([
      { x: bounds.minX, z: bounds.minZ, columns: side, rows: side, surface: true, previews: true },
    ]);
    this.isLoading = false;
    if (samples) {
      if (this.square?.side !== side || this.square.cell !== cell) this.square = new Square(side, cell);
      this.square.fill(bounds, samples[0]);
    }
    this.onChange();
  }
}
