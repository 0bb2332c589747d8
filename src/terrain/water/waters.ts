/** All of a world's water at one moment, as plain data, and where it stands. Positions are in metres. */
import { clamp } from '../../base/clamp.js';
import { entryOf } from '../../base/collections.js';
import { mix } from '../../base/interpolation.js';
import { gridKey, grow, tileOf, tilesIn } from '../space.js';
import {
  type Drought,
  droughtMessage,
  type Flood,
  isFlood,
  type Lake,
  shoreCodeAt,
  WATERLINE,
} from './lake.js';
import { middleOf, type River, type RiverSurface } from './river.js';

export interface FilledLake extends Lake {
  readonly water: Flood | Drought;
}

export interface FlowingRiver extends Omit<River, 'course'> {
  readonly water: RiverSurface;
}

export interface Waters {
  readonly cell: number;
  /** Undefined if there is no sea. */
  readonly seaLevel?: number;
  readonly lakes: readonly FilledLake[];
  readonly rivers: readonly FlowingRiver[];
}

export interface WaterRequest {
  /** Whether the water follows strokes in progress. */
  readonly previews?: boolean;
  /** A lake that is being tried out. It takes the place of the one with its id, if there is one. */
  readonly trial?: Lake;
}

export const NO_WATERS: Waters = { cell: 1, lakes: [], rivers: [] };

/** The highest lake that covers a corner of the cell at a place. */
export function lakeAt(
  { cell, lakes }: Pick<Waters, 'cell' | 'lakes'>,
  x: number,
  z: number,
): FilledLake | undefined {
  const [west, north] = [Math.floor(x / cell), Math.floor(z / cell)];
  let found: FilledLake | undefined;
  for (const lake of lakes) {
    const { water, level } = lake;
    if (!isFlood(water) || (found && found.level >= level)) continue;
    const wettest = Math.max(
      shoreCodeAt(water, west, north),
      shoreCodeAt(water, west + 1, north),
      shoreCodeAt(water, west, north + 1),
      shoreCodeAt(water, west + 1, north + 1),
    );
    if (wettest > WATERLINE) found = lake;
  }
  return found;
}

type Stretch = readonly [from: ReturnType<typeof middleOf>, to: ReturnType<typeof middleOf>];

/** For each surface, the stretches that reach each tile. */
const stretchesByTile = new WeakMap<RiverSurface, Map<number, Stretch[]>>();

function indexOf(surface: RiverSurface, cell: number): Map<number, Stretch[]> {
  let index = stretchesByTile.get(surface);
  if (index) return index;
  stretchesByTile.set(surface, (index = new Map<number, Stretch[]>()));
  for (const row of surface.stretches) {
    const [from, to] = [middleOf(surface, row), middleOf(surface, row + 1)];
    const [x, z] = [from.x / cell, from.z / cell];
    const reach = Math.abs(to.x - from.x) + Math.abs(to.z - from.z) + Math.max(from.halfWidth, to.halfWidth);
    for (const key of tilesIn(grow({ minX: x, minZ: z, maxX: x, maxZ: z }, reach / cell)))
      entryOf(index, key, () => []).push([from, to]);
  }
  return index;
}

/** The height of a river's surface at a place between its banks. */
export function riverLevelAt(surface: RiverSurface, cell: number, x: number, z: number): number | undefined {
  const { minX, minZ, maxX, maxZ } = surface.bounds;
  if (x < minX || x > maxX || z < minZ || z > maxZ) return undefined;
  let nearest = Infinity;
  let level: number | undefined;
  for (const [from, to] of indexOf(surface, cell).get(gridKey(tileOf(x / cell), tileOf(z / cell))) ?? []) {
    const [east, south] = [to.x - from.x, to.z - from.z];
    const share = clamp(
      ((x - from.x) * east + (z - from.z) * south) / (east * east + south * south || 1),
      0,
      1,
    );
    const [dx, dz] = [x - from.x - share * east, z - from.z - share * south];
    const distance = Math.sqrt(dx * dx + dz * dz);
    if (distance >= nearest || distance > mix(from.halfWidth, to.halfWidth, share)) continue;
    nearest = distance;
    level = mix(from.y, to.y, share);
  }
  return level;
}

/**
 * The height of the highest surface at a place: the sea's, a lake's or a river's. Each surface runs on a little under
 * its banks, and the sea's under all land, so a place is under water only if its ground is lower than this.
 */
export function waterLevelAt(waters: Waters, x: number, z: number): number | undefined {
  let level = Math.max(waters.seaLevel ?? -Infinity, lakeAt(waters, x, z)?.level ?? -Infinity);
  for (const { water } of waters.rivers)
    level = Math.max(level, riverLevelAt(water, waters.cell, x, z) ?? -Infinity);
  return level > -Infinity ? level : undefined;
}

export const isUnderWater = (waters: Waters, x: number, z: number, height: number): boolean =>
  height < (waterLevelAt(waters, x, z) ?? -Infinity);

/** A sentence for each lake that holds no water. */
export const droughtsIn = (lakes: readonly FilledLake[]): string[] =>
  lakes.flatMap((lake) => (isFlood(lake.water) ? [] : [droughtMessage(lake, lake.water)]));
