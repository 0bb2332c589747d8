/** Lays a strip of ground along a course: what ramps, roads and rivers share. */
import { InputError } from '../../base/input-error.js';
import type { KernelRuntime } from '../kernels/runtime.js';
import { MATERIALS } from '../paint/layers.js';
import { choice, length, type Values } from '../parameters/index.js';
import { smoothstep } from '../presets/noise.js';
import type { Canvas } from '../replay/canvas.js';
import { Plane } from '../replay/tiles.js';
import {
  type Bounds,
  clampHeight,
  intersection,
  NO_LAND,
  overlaps,
  TILE_SIZE,
  TILE_VERTICES,
  tileBounds,
  union,
} from '../space.js';
import { dabArea } from './brush.js';
import { chordLength } from './course.js';
import {
  checkMirror,
  type Mirror,
  mirrorParameter,
  type Position,
  reflect,
  reflectionsOf,
} from './mirror.js';

export const MAX_STRIP_CELLS = 4096;
/** Cells over which the paint fades at each side. */
const PAINT_FADE = 1.5;
/** How many cells further than the nearest a stretch of the course may be, and still count. */
const WIDEST_BLEND = 6;

export const stripPaint = choice('The layer to paint it with.', ['none', ...MATERIALS]);

export const stripParameters = {
  width: length('From side to side.', { min: 1, max: 128 }),
  shoulder: length('The width of the bank that joins each side to the ground.', { min: 0, max: 64 }),
  mirror: mirrorParameter,
};
export type Strip = Values<typeof stripParameters>;

export function checkStrip(points: readonly Position[], mirror: Mirror): void {
  const cells = chordLength(points);
  if (cells === 0) throw new InputError('the points must not all lie in one place.');
  if (cells > MAX_STRIP_CELLS)
    throw new InputError(
      `it is ${Math.ceil(cells)} cells long, past the limit of ${MAX_STRIP_CELLS}. Split it.`,
    );
  checkMirror(points, mirror);
}

const reachOf = ({ width, shoulder }: Strip): number => width / 2 + Math.max(shoulder, PAINT_FADE) + 1;

/** A wider strip hides coarser corners, which bounds its cost. */
export const spacingOf = (strip: Strip): number => Math.max(2, reachOf(strip) / 8);

/** The course, then each image of it. */
export const imagesOf = (course: readonly Position[], mirror: Mirror): Position[][] =>
  reflectionsOf(mirror).map((reflection) => course.map((point) => reflect(point, reflection)));

const areaBetween = (from: Position, to: Position, reach: number): Bounds =>
  union(dabArea(from, reach), dabArea(to, reach));

export function stripAreas(course: readonly Position[], strip: Strip): Bounds[] {
  const reach = reachOf(strip);
  return imagesOf(course, strip.mirror).flatMap((image) =>
    image.slice(1).map((to, index) => areaBetween(image[index], to, reach)),
  );
}

/** A course with a stored height at each of its points. */
export interface StripLine {
  readonly course: readonly Position[];
  readonly heights: readonly number[];
  /** The share of the strip's width that it has at each point. All of it if omitted. */
  readonly breadths?: readonly number[];
  /** A stored depth at each point, which reaches the section as the heights do. */
  readonly depths?: readonly number[];
}

export interface Section {
  readonly paint: (typeof MATERIALS)[number] | 'none';
  /** How far the paint reaches from the middle. */
  readonly paintReach: number;
  /** The new height at `distance` from the middle, where the line has `level` and `depth` and the ground is at `ground`. */
  shape(distance: number, level: number, ground: number, depth: number): number;
}

interface Segment {
  readonly from: Position;
  readonly to: Position;
  readonly fromHeight: number;
  readonly toHeight: number;
  readonly fromBreadth: number;
  readonly toBreadth: number;
  readonly fromDepth: number;
  readonly toDepth: number;
  readonly area: Bounds;
}

/** Four lists of a 64-bit float for each vertex of a tile, as `strip.kernel.ts` keeps them, and one to spare. */
const SUM_BYTES = 4 * 8 * TILE_VERTICES + 8;

/** Gives the kernels a segment, and the part of a tile that is near it. */
function useSegment({ kernels }: KernelRuntime, segment: Segment, tile: Bounds): void {
  const { from, to, fromHeight, toHeight, fromBreadth, toBreadth, fromDepth, toDepth } = segment;
  const { minX, minZ, maxX, maxZ } = intersection(segment.area, tile);
  kernels.useSegment(from.x, from.z, to.x, to.z, fromBreadth, toBreadth, minX, minZ, maxX, maxZ);
  kernels.useProfile(fromHeight, toHeight, fromDepth, toDepth);
}

/**
 * Where stretches of a course are nearly as near as each other, as inside a hairpin, their heights are blended so that
 * no cliff marks the middle. The blend widens across the shoulder.
 */
export function layStrip(canvas: Canvas, lines: readonly StripLine[], strip: Strip, section: Section): void {
  const { runtime } = canvas;
  const reach = reachOf(strip);
  const segments = lines.flatMap(({ course, heights, breadths, depths }) =>
    course.slice(1).map((to, index): Segment => {
      const from = course[index];
      const area = areaBetween(from, to, reach + WIDEST_BLEND);
      const [fromBreadth, toBreadth] = [breadths?.[index] ?? 1, breadths?.[index + 1] ?? 1];
      return {
        from,
        to,
        fromHeight: heights[index],
        toHeight: heights[index + 1],
        fromBreadth,
        toBreadth,
        fromDepth: depths?.[index] ?? 0,
        toDepth: depths?.[index + 1] ?? 0,
        area,
      };
    }),
  );
  const sumsAt = runtime.scratch(SUM_BYTES);
  const amountsAt = runtime.scratch(4 * TILE_VERTICES);

  for (const key of canvas.landTiles()) {
    const tile = tileBounds(key);
    const near = segments.filter(({ area }) => overlaps(area, tile));
    if (near.length === 0) continue;
    const page = canvas.page(key);
    const sums = runtime.doubles(sumsAt, SUM_BYTES / 8).fill(0);
    const [nearest, levels, depths, weights] = [0, 1, 2, 3].map((list) =>
      sums.subarray(list * TILE_VERTICES),
    );
    nearest.fill(Infinity, 0, TILE_VERTICES);
    for (const segment of near) {
      useSegment(runtime, segment, tile);
      runtime.kernels.findNearest(sumsAt);
    }
    for (const segment of near) {
      useSegment(runtime, segment, tile);
      runtime.kernels.blendSegment(sumsAt, strip.width / 2, WIDEST_BLEND);
    }

    const [heights, amounts] = [
      runtime.ints(page, TILE_VERTICES),
      runtime.floats(amountsAt, TILE_VERTICES).fill(0),
    ];
    let isPainted = false;
    for (let index = 0; index < TILE_VERTICES; index++) {
      const distance = nearest[index];
      if (distance > reach || heights[index] === NO_LAND) continue;
      heights[index] = clampHeight(
        Math.round(
          section.shape(
            distance,
            levels[index] / weights[index],
            heights[index],
            depths[index] / weights[index],
          ),
        ),
      );
      amounts[index] = smoothstep(section.paintReach + PAINT_FADE, section.paintReach - PAINT_FADE, distance);
      isPainted ||= amounts[index] > 0;
    }
    if (section.paint === 'none' || !isPainted) continue;
    runtime.kernels.useSheet(page, amountsAt, tile.minX, tile.minZ, TILE_SIZE, TILE_SIZE);
    runtime.kernels.usePatch(tile.minX, tile.minZ, tile.maxX, tile.maxZ);
    const [low, high] = [Plane.paintLow, Plane.paintHigh].map((plane) => canvas.page(key, plane));
    runtime.kernels.paintDab(low, high, MATERIALS.indexOf(section.paint));
  }
}

/** 1 on the strip, falling to 0 across its shoulder. */
export const shareOfStrip = ({ width, shoulder }: Strip, distance: number): number =>
  distance <= width / 2 ? 1 : shoulder > 0 ? smoothstep(width / 2 + shoulder, width / 2, distance) : 0;
