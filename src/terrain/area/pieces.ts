/** Cuts the work of an edit that covers an area, or the whole map, into rectangles of bounded size. */
import { InputError } from '../../base/input-error.js';
import { list, optional, pair, type ValueOf } from '../parameters/index.js';
import { type Bounds, CELL_LIMIT, intersection } from '../space.js';
import { type Area, boundsOfArea } from './area.js';

export const extentField = optional(
  list(
    'Filled in: the north-west and south-east vertices of the land that it covers.',
    pair('', { min: -CELL_LIMIT, max: CELL_LIMIT }),
    { min: 2, max: 2 },
  ),
);

/** An area, with the part of the land that it lay on when the edit was made. */
export type FittedArea = Area & { readonly extent: ValueOf<typeof extentField> };

/** A tool's `fitted`. It keeps an extent that is already there. */
export function fitted(values: FittedArea, land: Bounds): Pick<FittedArea, 'extent'> {
  const { minX, minZ, maxX, maxZ } = intersection(boundsOfArea(values) ?? land, land);
  if (minX > maxX || minZ > maxZ) throw new InputError('the outline lies off the land.');
  // Adding zero turns −0 into 0, as storing it does.
  return {
    extent: values.extent ?? [
      [minX + 0, minZ + 0],
      [maxX + 0, maxZ + 0],
    ],
  };
}

export function boundsOfExtent({ extent }: FittedArea): Bounds | undefined {
  return extent && { minX: extent[0][0], minZ: extent[0][1], maxX: extent[1][0], maxZ: extent[1][1] };
}

/** A rectangle cut evenly into parts of at most about `side` cells a side, numbered north to south, then west to east. */
export class Partition {
  readonly count: number;
  private readonly across: number;
  private readonly down: number;

  constructor(
    readonly bounds: Bounds,
    side: number,
  ) {
    this.across = Math.max(1, Math.ceil((bounds.maxX - bounds.minX) / side));
    this.down = Math.max(1, Math.ceil((bounds.maxZ - bounds.minZ) / side));
    this.count = this.across * this.down;
  }

  /** Each vertex is in exactly one part. */
  part(index: number): Bounds {
    const { minX, minZ, maxX, maxZ } = this.bounds;
    const west = (column: number) => minX + Math.floor((column * (maxX - minX + 1)) / this.across);
    const north = (row: number) => minZ + Math.floor((row * (maxZ - minZ + 1)) / this.down);
    const [column, row] = [index % this.across, Math.floor(index / this.across)];
    return { minX: west(column), minZ: north(row), maxX: west(column + 1) - 1, maxZ: north(row + 1) - 1 };
  }

  parts(): Bounds[] {
    return Array.from({ length: this.count }, (_, index) => this.part(index));
  }
}

/** Throws an InputError unless the extent is a rectangle that takes at most `most` parts. */
export function checkExtent(
  values: FittedArea,
  side: number,
  most: number,
  advice = 'Select a smaller area.',
): void {
  const bounds = boundsOfExtent(values);
  if (!bounds) return;
  const [width, depth] = [bounds.maxX - bounds.minX, bounds.maxZ - bounds.minZ];
  if (width < 0 || depth < 0) throw new InputError('extent must run from north-west to south-east.');
  if (new Partition(bounds, side).count <= most) return;
  const limit = side * Math.sqrt(most);
  throw new InputError(`${width}×${depth} cells are past the limit of ${limit}×${limit}. ${advice}`);
}
