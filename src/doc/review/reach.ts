/** The ground that an edit concerns, more closely than its footprint says. */
import { clamp } from '../../base/clamp.js';
import { entryOf } from '../../base/collections.js';
import { mix } from '../../base/interpolation.js';
import { boundsAt } from '../../objects/parameters.js';
import { pathTool, type PathValues } from '../../objects/zones/tools.js';
import { shapeOf } from '../../terrain/area/index.js';
import type { Creation } from '../../terrain/creation.js';
import { type Bounds, gridKey, grow, intersection, overlaps, union } from '../../terrain/space.js';
import { addBlock, removeBlock } from '../../terrain/tools/blocks.js';
import type { Brush } from '../../terrain/tools/brush.js';
import { withImages } from '../../terrain/tools/mirror.js';
import { lock } from '../kinds/locks.js';
import { areasOf } from '../log/content.js';
import type { Edit } from '../log/edit.js';

const SQUARE_CELLS = 128;
/** About how many patches stand for one path. */
const PATH_PATCHES = 128;

/** All within `radius` of a rectangle. A dab's rectangle is a point. */
type Patch = Bounds & { readonly radius: number };

export type PlacedEdit = Edit & { readonly footprint: Bounds };

export const isPlacedWork = (edit: Edit): edit is PlacedEdit =>
  edit.footprint !== undefined && edit.kind?.role === 'work' && edit.isValid();

/** The ground along a path, and not all that lies between its ends. */
function patchesAlong({ points = [], closed }: PathValues, { cell }: Creation): Patch[] {
  const ends = closed ? [...points, points[0]] : points;
  const pieces = Math.ceil(PATH_PATCHES / ends.length);
  return ends.slice(1).flatMap(([x, z], index) => {
    const at = (piece: number) =>
      boundsAt([mix(ends[index][0], x, piece / pieces), mix(ends[index][1], z, piece / pieces)], cell);
    return Array.from({ length: pieces }, (_, piece) => ({ ...union(at(piece), at(piece + 1)), radius: 0 }));
  });
}

function patchesOf(edit: Edit, creation: Creation): Patch[] {
  if (edit.is(pathTool) && edit.values.points) return patchesAlong(edit.values, creation);
  if (!edit.isValid()) return [];
  const { kind, values } = edit;
  const { points = [], outer, mirror } = values as Partial<Brush>;
  const areas = areasOf({ kind, values }, creation);
  const dabs = outer === undefined ? undefined : withImages(points, mirror);
  if (outer !== undefined && dabs?.length === areas.length)
    return dabs.map(({ x, z }) => ({ minX: x, minZ: z, maxX: x, maxZ: z, radius: outer }));
  // A block's edge belongs to its neighbours too.
  const margin = edit.isOf(addBlock) || edit.isOf(removeBlock) ? -1 : 0;
  return areas.map((area) => ({ ...grow(area, margin), radius: 0 }));
}

const extentOfPatch = (patch: Patch): Bounds => grow(patch, patch.radius);

function touches(a: Patch, b: Patch): boolean {
  const east = Math.max(0, a.minX - b.maxX, b.minX - a.maxX);
  const south = Math.max(0, a.minZ - b.maxZ, b.minZ - a.maxZ);
  return east + south === 0 || east * east + south * south < (a.radius + b.radius) ** 2;
}

export class EditReach {
  private readonly patches = new Map<Edit, Patch[]>();

  constructor(private readonly creation: Creation) {}

  /** A rectangle around the ground that both concern, if there is any. */
  meeting(a: PlacedEdit, b: PlacedEdit): Bounds | undefined {
    if (!overlaps(a.footprint, b.footprint)) return undefined;
    const [ofA, ofB] = [this.patchesNear(a, b), this.patchesNear(b, a)];
    const touching = (patches: Patch[], others: Patch[]) =>
      patches.filter((patch) => others.some((other) => touches(patch, other))).map(extentOfPatch);
    const areas = touching(ofA, ofB);
    return areas.length > 0 ? intersection(areas.reduce(union), touching(ofB, ofA).reduce(union)) : undefined;
  }

  private patchesNear(edit: Edit, other: PlacedEdit): Patch[] {
    const patches = entryOf(this.patches, edit, () => patchesOf(edit, this.creation));
    const near = patches.filter((patch) => overlaps(extentOfPatch(patch), other.footprint));
    if (near.length === 0 || !other.is(lock) || !other.values.outline) return near;
    // A lock's outline may take up little of the rectangle around it.
    const { outline, parts, feather = 0 } = other.values;
    const shape = shapeOf({ outline, parts, feather });
    return near.filter((patch) => shape.touches(grow(extentOfPatch(patch), feather)));
  }
}

/** The keys of the squares of a coarse grid that a footprint reaches, for finding neighbours. */
export function squaresUnder({ footprint: { minX, minZ, maxX, maxZ } }: PlacedEdit): number[] {
  const squareOf = (cells: number) => clamp(Math.floor(cells / SQUARE_CELLS), -600, 600);
  const keys: number[] = [];
  for (let z = squareOf(minZ); z <= squareOf(maxZ); z++)
    for (let x = squareOf(minX); x <= squareOf(maxX); x++) keys.push(gridKey(x, z));
  return keys;
}
