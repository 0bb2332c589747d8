/** Symmetry: an edit with a mirror acts at each image of its points. */
import { InputError } from '../../base/input-error.js';
import { choice, optional, point, record, type ValueOf } from '../parameters/index.js';
import { CELL_LIMIT } from '../space.js';

export interface Position {
  readonly x: number;
  readonly z: number;
}

/** Takes (x, z) to (xx·x + xz·z + x0, zx·x + zz·z + z0). It takes vertices to vertices. */
export interface Reflection {
  readonly xx: number;
  readonly xz: number;
  readonly zx: number;
  readonly zz: number;
  readonly x0: number;
  readonly z0: number;
}

const SAME = { xx: 1, xz: 0, zx: 0, zz: 1 };
const EAST_WEST = { ...SAME, xx: -1 };
const NORTH_SOUTH = { ...SAME, zz: -1 };
const HALF_TURN = { ...EAST_WEST, zz: -1 };
const KINDS = {
  'east-west': [SAME, EAST_WEST],
  'north-south': [SAME, NORTH_SOUTH],
  both: [SAME, EAST_WEST, NORTH_SOUTH, HALF_TURN],
  'half-turn': [SAME, HALF_TURN],
  'quarter-turn': [SAME, { xx: 0, xz: -1, zx: 1, zz: 0 }, HALF_TURN, { xx: 0, xz: 1, zx: -1, zz: 0 }],
};
export type MirrorKind = keyof typeof KINDS;
export const MIRROR_KINDS = Object.keys(KINDS) as MirrorKind[];

export const mirrorParameter = optional(
  record('Repeats the edit at its mirror images.', {
    kind: choice('Which sides swap, or how far each image is turned.', MIRROR_KINDS),
    centre: point('The centre of the symmetry, which is moved to the nearest vertex.'),
  }),
);
export type Mirror = ValueOf<typeof mirrorParameter>;

const ALONE = [{ ...SAME, x0: 0, z0: 0 }];

/** The first leaves everything in place. The inverse of each is among them. */
export function reflectionsOf(mirror: Mirror): readonly Reflection[] {
  if (!mirror) return ALONE;
  const [x, z] = [Math.round(mirror.centre.x), Math.round(mirror.centre.z)];
  return KINDS[mirror.kind].map((turn) => ({
    ...turn,
    x0: x - turn.xx * x - turn.xz * z,
    z0: z - turn.zx * x - turn.zz * z,
  }));
}

export const reflect = ({ x, z }: Position, { xx, xz, zx, zz, x0, z0 }: Reflection): Position => ({
  x: xx * x + xz * z + x0,
  z: zx * x + zz * z + z0,
});

/** The points, then each image of them. */
export function withImages(points: readonly Position[], mirror: Mirror): readonly Position[] {
  if (!mirror) return points;
  return reflectionsOf(mirror).flatMap((reflection) => points.map((point) => reflect(point, reflection)));
}

export function checkMirror(points: readonly Position[], mirror: Mirror): void {
  if (
    mirror &&
    withImages(points, mirror).some(({ x, z }) => Math.abs(x) > CELL_LIMIT || Math.abs(z) > CELL_LIMIT)
  )
    throw new InputError(`mirror: an image lies beyond the limit of ±${CELL_LIMIT} cells.`);
}
