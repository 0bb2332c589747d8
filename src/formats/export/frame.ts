/** Which part of a scene is exported, about which origin and over which heights; and what that leaves out. */
import { InputError } from '../../base/input-error.js';
import {
  BLOCK_CELLS,
  blockBounds,
  type Bounds,
  extentOf,
  gridKey,
  overlaps,
  intersection,
} from '../../terrain/space.js';
import { clipMesh } from '../../terrain/water/mesh.js';
import {
  type ExportScene,
  type Framing,
  type PlacedThing,
  type Region,
  skippedEditsWarning,
} from '../export-scene.js';
import { rounded } from '../files.js';
import { checkHeightRange, type HeightRange, rangeOf } from '../grid.js';
import { groundIn, sizeOf } from './export-grid.js';
import { memoized } from './memo.js';
import { reachesInto } from './zones.js';

/** Four times the side of the largest new world. */
const MAX_REGION_SIDE = 65_537;

export interface ExportFrame {
  /** With only the objects, markers, hexes, water, roads, zones and paths of the region. */
  readonly scene: ExportScene;
  /** The region's vertices. */
  readonly bounds: Bounds;
  readonly origin: readonly [x: number, z: number];
  /** The lowest and highest land in the region. */
  readonly landRange: HeightRange;
  /** What the lowest and highest codes stand for. Never empty. */
  readonly range: HeightRange;
  readonly warnings: string[];
}

/** The vertices of a region, or of all the land. */
export function sceneBounds({ blocks, cell }: Pick<ExportScene, 'blocks' | 'cell'>, region?: Region): Bounds {
  const extent = extentOf(blocks);
  if (!extent) throw new InputError('The world has no land to export.');
  if (!region) return extent;
  const [minX, minZ, maxX, maxZ] = region.map((metres) => Math.round(metres / cell));
  const bounds = { minX, minZ, maxX, maxZ };
  if (!(minX < maxX && minZ < maxZ) || Math.max(...sizeOf(bounds)) > MAX_REGION_SIDE) {
    throw new InputError(
      `The region ${region.join(',')} (west, north, east, south, in metres) must have east and south the larger, ` +
        `by 1 to ${MAX_REGION_SIDE - 1} cells.`,
    );
  }
  if (!blocks.some((block) => hasArea(intersection(blockBounds(block), bounds)))) {
    throw new InputError(
      `The region ${region.join(',')} holds no land. The land lies in ${regionOf(extent, cell).join(',')}.`,
    );
  }
  return bounds;
}

export const hasArea = ({ minX, minZ, maxX, maxZ }: Bounds): boolean => minX < maxX && minZ < maxZ;

export const regionOf = ({ minX, minZ, maxX, maxZ }: Bounds, cell: number): Region => [
  rounded(minX * cell),
  rounded(minZ * cell),
  rounded(maxX * cell),
  rounded(maxZ * cell),
];

function landRangeIn(scene: ExportScene, bounds: Bounds): HeightRange {
  return scene.blocks
    .filter((block) => overlaps(blockBounds(block), bounds))
    .map((block) => {
      const part = intersection(blockBounds(block), bounds);
      const samples = scene.samples.get(gridKey(...block))!;
      return memoized(samples, 'range', part, () => rangeOf(groundIn(scene, part).values));
    })
    .reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])]);
}

function withinRegion(scene: ExportScene, bounds: Bounds): ExportScene {
  const [west, north, east, south] = regionOf(bounds, scene.cell);
  const holds = (x: number, z: number) => x >= west && x <= east && z >= north && z <= south;
  const isInside = ({ position }: PlacedThing) => holds(position[0], position[2]);
  const { objects, markers, hexes, water, roads, zones, paths } = scene;
  const rectangle = { minX: west, minZ: north, maxX: east, maxZ: south };
  return {
    ...scene,
    objects: objects.filter(isInside),
    markers: markers.filter(isInside),
    water: water
      .map((body) => ({
        ...body,
        mesh: memoized(body.mesh, 'clipped', rectangle, () => clipMesh(body.mesh, rectangle)),
      }))
      .filter(({ mesh }) => mesh.indices.length > 0),
    roads: roads.filter(({ course }) => course.some(([x, , z]) => holds(x, z))),
    zones: zones.filter(({ outline }) => reachesInto(outline, rectangle)),
    paths: paths.filter(({ points }) => reachesInto(points, rectangle)),
    hexes: hexes && { ...hexes, cells: hexes.cells.filter(({ x, z }) => holds(x, z)) },
  };
}

export function exportFrameOf(
  scene: ExportScene,
  { origin = [0, 0], region, heightRange }: Framing,
): ExportFrame {
  checkHeightRange(heightRange);
  const bounds = sceneBounds(scene, region);
  const landRange = landRangeIn(scene, bounds);
  const [min, max] = landRange;
  const warnings = scene.skippedEdits ? [skippedEditsWarning(scene.skippedEdits)] : [];
  warnings.push(...scene.droughts, ...scene.thinnedRows);
  const outside = scene.blocks.filter((block) =>
    sizeOf(intersection(blockBounds(block), bounds)).some((side) => side <= BLOCK_CELLS),
  );
  if (outside.length > 0) {
    warnings.push(
      `Land outside the region ${regionOf(bounds, scene.cell).join(',')} is left out ` +
        `(all or part of ${outside.length} of ${scene.blocks.length} blocks).`,
    );
  }
  const range = heightRange ?? [min, max > min ? max : min + 1];
  return { scene: region ? withinRegion(scene, bounds) : scene, bounds, origin, landRange, range, warnings };
}

/** For formats whose codes end at the range. */
export function warnOfClipping({ landRange: [min, max], range, warnings }: ExportFrame): void {
  if (min >= range[0] && max <= range[1]) return;
  warnings.push(
    `The land runs from ${rounded(min, 2)} to ${rounded(max, 2)} m, outside the height range ` +
      `${range.join(':')}, and is cut flat there. Widen the range.`,
  );
}

/** The framing to pin on first use: all the land, with room to sculpt half as much again above and below. */
export function framingWithHeadroom(scene: ExportScene): Required<Framing> {
  const { bounds, landRange } = exportFrameOf(scene, {});
  const headroom = Math.max(32 * Math.min(scene.cell, 4), (landRange[1] - landRange[0]) / 2);
  const step = 10 ** Math.floor(Math.log10(headroom));
  return {
    origin: [0, 0],
    region: regionOf(bounds, scene.cell),
    heightRange: [
      rounded(Math.floor((landRange[0] - headroom) / step) * step),
      rounded(Math.ceil((landRange[1] + headroom) / step) * step),
    ],
  };
}
