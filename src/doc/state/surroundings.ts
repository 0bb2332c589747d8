/** What a scatter can keep to or keep off. The page and the engine each give it their own view of the ground. */
import { entryOf } from '../../base/collections.js';
import { extentOfModel, footprintOfObject } from '../../objects/footprint.js';
import { layerWeigher, type LayerWeigher } from '../../terrain/paint/texturing.js';
import { PAINT_LAYERS } from '../../terrain/source.js';
import { blockBounds, blockOf, type Bounds, gridKey, grow, overlaps } from '../../terrain/space.js';
import { boundsOfStretch, type CourseStretch, distanceFromStretch } from '../../terrain/stretches.js';
import type { Surroundings } from '../../terrain/tool.js';
import { isUnderWater, type Waters } from '../../terrain/water/waters.js';
import { settingsOf } from '../kinds/settings.js';
import { texturingOf } from '../kinds/texturing.js';
import { riversOf } from '../kinds/water.js';
import type { EditLog } from '../log/log.js';
import { sceneryOf } from './objects.js';
import { roadStretchesOf } from './roads.js';

/** The metres that stay free beside a road or an object. */
const CLEARANCE = 1;

/** Each part is asked for only if a limit needs it. */
export interface GroundFacts {
  /** The eight weights of the hand paint at a vertex, if it has any. */
  paintAt(x: number, z: number): ArrayLike<number> | undefined;
  landRange(): readonly [min: number, max: number];
  waters(): Waters;
  asset(hash: string): Uint8Array | undefined;
}

/** In cells. */
interface Obstacle {
  readonly bounds: Bounds;
  covers(x: number, z: number): boolean;
}

/** Tells whether any obstacle covers a place. It lists them on first use, and sorts them into the blocks that it visits. */
function anyOf(list: () => Obstacle[]): (x: number, z: number) => boolean {
  let all: Obstacle[] | undefined;
  const byBlock = new Map<number, Obstacle[]>();
  return (x, z) => {
    const block = [blockOf(x), blockOf(z)] as const;
    const near = entryOf(byBlock, gridKey(...block), () => {
      const area = blockBounds(block);
      return (all ??= list()).filter(({ bounds }) => overlaps(bounds, area));
    });
    return near.some((obstacle) => obstacle.covers(x, z));
  };
}

const riverStretchesOf = (log: EditLog): CourseStretch[] =>
  riversOf(log).flatMap(({ course }) =>
    course.slice(1).map((to, index) => ({ from: course[index], to, halfWidth: to.width / 2 })),
  );

function roadObstacles(log: EditLog, cell: number): Obstacle[] {
  return roadStretchesOf(log).map((stretch) => ({
    bounds: grow(boundsOfStretch(stretch), CLEARANCE / cell),
    covers: (x, z) => distanceFromStretch(stretch, x, z) * cell < CLEARANCE,
  }));
}

function objectObstacles(log: EditLog, cell: number, facts: GroundFacts): Obstacle[] {
  const extents = new Map<string, ReturnType<typeof extentOfModel>>();
  return sceneryOf(log)
    .objects.placed()
    .map((object) => {
      const { model } = object;
      const extent = entryOf(extents, model, () => extentOfModel(model, facts.asset(model)));
      const footprint = footprintOfObject(object, extent, CLEARANCE);
      const { minX, minZ, maxX, maxZ } = footprint.bounds;
      return {
        bounds: { minX: minX / cell, minZ: minZ / cell, maxX: maxX / cell, maxZ: maxZ / cell },
        covers: (x, z) => footprint.covers(x * cell, z * cell),
      };
    });
}

/** It keeps what it has read, so make a new one after the world has changed. */
export function surroundingsOf(log: EditLog, facts: GroundFacts): Surroundings {
  const { cell } = log.requireCreation();
  const { sea, seaLevel } = settingsOf(log);
  let weigh: LayerWeigher | undefined;
  let waters: Waters | undefined;
  return {
    weightsAt(x, z, height, upness) {
      weigh ??= layerWeigher({ sea, seaLevel, texturing: texturingOf(log), landRange: facts.landRange() });
      const weights = new Uint8Array(PAINT_LAYERS);
      weights.set(facts.paintAt(Math.round(x), Math.round(z)) ?? []);
      weigh(weights, 0, x * cell, height, z * cell, upness);
      return weights;
    },
    isByRoad: anyOf(() => roadObstacles(log, cell)),
    isUnderWater(x, z, height) {
      waters ??= { ...facts.waters(), seaLevel: sea ? seaLevel : undefined };
      return isUnderWater(waters, x * cell, z * cell, height);
    },
    courses: () => [...roadStretchesOf(log), ...riverStretchesOf(log)],
    isByObject: anyOf(() => objectObstacles(log, cell, facts)),
  };
}
