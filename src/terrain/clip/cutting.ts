/** A cutting: a piece of ground, lifted off the land by value. docs/format.md specifies its asset. */
import { InputError } from '../../base/input-error.js';
import { decodeCuttingAsset, encodeCuttingAsset } from '../height-asset.js';
import { PAINT_LAYERS } from '../source.js';

/** The most cells along a cutting's side. */
export const MAX_CUTTING_CELLS = 1024;
export const FULL_WEIGHT = 1 << 14;

/** Each plane has a value for each vertex, north row first. What a cutting lacks stays as it is where it lands. */
export interface Cutting {
  readonly columns: number;
  readonly rows: number;
  /** How much of the land beneath it each vertex replaces, from 0 to `FULL_WEIGHT`. */
  readonly weights: Int32Array;
  /** Stored heights. */
  readonly heights?: Int32Array | undefined;
  /** Stored heights that are added to the land, whatever the weights. */
  readonly rises?: Int32Array | undefined;
  /** 1 where the cell south-east of the vertex is cut out. */
  readonly holes?: Int32Array | undefined;
  /** The weights of each layer, or undefined for a layer that is nowhere. */
  readonly paint?: readonly (Int32Array | undefined)[] | undefined;
}

const SLOTS = 4 + PAINT_LAYERS;
/** Beside a bit for each plane that is stored, this one says that the cutting has paint, even if no layer shows. */
const HAS_PAINT = 1 << SLOTS;

export function encodeCutting({ columns, weights, heights, rises, holes, paint }: Cutting): Uint8Array {
  const slots = [weights, heights, rises, holes, ...(paint ?? [])];
  const bits = slots.reduce(
    (bits, plane, slot) => (plane ? bits | (1 << slot) : bits),
    paint ? HAS_PAINT : 0,
  );
  return encodeCuttingAsset(
    slots.filter((plane) => plane !== undefined),
    columns,
    bits,
  );
}

const isWithin = (plane: Int32Array | undefined, max: number): boolean =>
  plane?.every((value) => value >= 0 && value <= max) ?? true;

/** Throws an InputError for bytes that are no cutting. */
export function decodeCutting(bytes: Uint8Array): Cutting {
  const { columns, rows, bits, nextPlane } = decodeCuttingAsset(bytes);
  const [weights, heights, rises, holes, ...layers] = Array.from({ length: SLOTS }, (_, slot) =>
    bits & (1 << slot) ? nextPlane() : undefined,
  );
  const isValid = isWithin(weights, FULL_WEIGHT) && isWithin(holes, 1);
  if (!weights || !isValid || !layers.every((layer) => isWithin(layer, 255)))
    throw new InputError('The asset does not hold a piece of ground.');
  return { columns, rows, weights, heights, rises, holes, paint: bits & HAS_PAINT ? layers : undefined };
}

/** Reads a cutting between its vertices. `moveTo` chooses the place, and the other methods read there. */
export class CuttingReader {
  /** From 0 to 1. */
  weight = 0;
  private count = 0;
  private readonly indices = new Int32Array(4);
  private readonly shares = new Float64Array(4);

  constructor(private readonly cutting: Cutting) {}

  /** The position is in cells from the cutting's north-west vertex. */
  moveTo(x: number, z: number): void {
    const { columns, rows, weights } = this.cutting;
    const west = Math.floor(x);
    const north = Math.floor(z);
    let weight = 0;
    this.count = 0;
    for (let corner = 0; corner < 4; corner++) {
      const column = west + (corner & 1);
      const row = north + (corner >> 1);
      const share = (1 - Math.abs(x - column)) * (1 - Math.abs(z - row));
      if (share === 0 || column < 0 || row < 0 || column >= columns || row >= rows) continue;
      this.indices[this.count] = row * columns + column;
      this.shares[this.count++] = share;
      weight += share * weights[row * columns + column];
    }
    this.weight = weight / FULL_WEIGHT;
  }

  /** Blends the vertices that have a weight, since the others hold nothing. Call it only where `weight` is above 0. */
  weighted(plane: Int32Array): number {
    let sum = 0;
    let total = 0;
    for (let corner = 0; corner < this.count; corner++) {
      const index = this.indices[corner];
      if (this.cutting.weights[index] === 0) continue;
      sum += this.shares[corner] * plane[index];
      total += this.shares[corner];
    }
    return sum / total;
  }

  /** Blends all four vertices, and takes what lies beyond the cutting as 0. */
  blended(plane: Int32Array): number {
    let sum = 0;
    for (let corner = 0; corner < this.count; corner++)
      sum += this.shares[corner] * plane[this.indices[corner]];
    return sum;
  }
}

/** The index of the cell that holds a position, or −1 beyond the cutting. */
export function cellIndexAt({ columns, rows }: Cutting, x: number, z: number): number {
  return x < 0 || z < 0 || x >= columns || z >= rows ? -1 : Math.floor(z) * columns + Math.floor(x);
}
