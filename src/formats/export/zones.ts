/** What `terrain.json` and the feed say of zones, paths and roads. */
import { mix } from '../../base/interpolation.js';
import { AreaShape, boundsOfCorners } from '../../terrain/area/index.js';
import {
  type Bounds,
  extentOf,
  gridKey,
  grow,
  intersection,
  overlaps,
  tileBounds,
  tileOf,
} from '../../terrain/space.js';
import type { EngineVector, ExportScene, SceneZone } from '../export-scene.js';
import { rounded } from '../files.js';
import { type HeightRange, rangeOf } from '../grid.js';
import { groundIn } from './export-grid.js';
import { memoizedOnLand } from './memo.js';

/** Cells around a zone whose vertices count as under it, since the ground between vertices slopes towards them. */
const RIM_CELLS = 1;

const planOf = (points: readonly EngineVector[]): Bounds =>
  boundsOfCorners(points.map(([x, , z]) => ({ x, z })));

/** Whether the rectangle around the points meets this one, in metres. */
export const reachesInto = (points: readonly EngineVector[], rectangle: Bounds): boolean =>
  overlaps(planOf(points), rectangle);

/** The lowest and highest ground under a zone, as far as the scene holds that land. */
function groundRangeOf(scene: ExportScene, { id, outline }: SceneZone): HeightRange {
  const corners = outline.map(([x, , z]) => ({ x: x / scene.cell, z: z / scene.cell, pressure: 1 }));
  const around = grow(boundsOfCorners(corners), RIM_CELLS);
  const bounds = intersection(around, extentOf(scene.blocks) ?? around);
  return memoizedOnLand(scene, bounds, `zone ${id}`, outline, () => {
    const shape = new AreaShape({ outline: corners, feather: RIM_CELLS });
    let [low, high] = rangeOf(Float32Array.from(outline, ([, y]) => y));
    for (let z = tileOf(bounds.minZ); z <= tileOf(bounds.maxZ); z++) {
      for (let x = tileOf(bounds.minX); x <= tileOf(bounds.maxX); x++) {
        const weights = shape.tileWeights(gridKey(x, z));
        if (!weights) continue;
        groundIn(scene, tileBounds(gridKey(x, z))).values.forEach((height, index) => {
          if (weights[index] > 0 && height < low) low = height;
          if (weights[index] > 0 && height > high) high = height;
        });
      }
    }
    return [low, high];
  });
}

/** `place` gives a position in the export's axes. */
export function describeZones(scene: ExportScene, place: (position: EngineVector) => number[]) {
  const placed = <Curve extends Record<'points' | 'course', readonly EngineVector[]>>(curve: Curve) => ({
    ...curve,
    points: curve.points.map(place),
    course: curve.course.map(place),
  });
  return {
    zones: scene.zones.map((zone) => {
      const [low, high] = groundRangeOf(scene, zone);
      const { minX, minZ, maxX, maxZ } = planOf(zone.outline);
      return {
        ...zone,
        outline: zone.outline.map(place),
        position: place([mix(minX, maxX, 0.5), low, mix(minZ, maxZ, 0.5)]),
        bottom: rounded(low, 4),
        top: rounded(high + zone.height, 4),
      };
    }),
    paths: scene.paths.map(placed),
    roads: scene.roads.map(placed),
  };
}
