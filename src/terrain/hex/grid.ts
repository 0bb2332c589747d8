/** Pointy-top hexagons in axial coordinates: q runs east and r south-east. Positions are in cells of the terrain. */
import type { Creation } from '../creation-parameters.js';
import { noise } from '../presets/noise.js';
import type { Bounds } from '../space.js';
import type { Position } from '../tools/mirror.js';

export type Hexagon = readonly [q: number, r: number];

const ROOT_3 = Math.sqrt(3);
/** On a world that is no hex map, the hex tool lifts the ground on this grid. */
const DEFAULT_CELLS = 12;
const DEFAULT_STEP_METRES = 2;
/** At full irregularity, how far a position may shift along each axis, in sizes. */
const MOST_BEND = 0.3;
const CORNERS = [
  [0, -1],
  [ROOT_3 / 2, -0.5],
  [ROOT_3 / 2, 0.5],
  [0, 1],
  [-ROOT_3 / 2, 0.5],
  [-ROOT_3 / 2, -0.5],
];

/** The triangle of hexagons' centres around a position. */
export class Triangle {
  readonly q = [0, 0, 0];
  readonly r = [0, 0, 0];
  /** The position's share of each corner. They sum to 1, and the greatest is that of the hexagon it lies in. */
  readonly shares = [0, 0, 0];
}

export class HexGrid {
  /** From a hexagon's centre to a corner. */
  readonly size: number;
  /** Metres a level. */
  readonly step: number;
  private readonly bend: number;
  private readonly seed: number;
  private readonly found = new Triangle();

  constructor({ hex, cell, seed }: Creation) {
    this.size = hex ? hex.size / cell : DEFAULT_CELLS;
    this.step = hex?.step ?? DEFAULT_STEP_METRES;
    this.bend = (hex?.irregularity ?? 0) * MOST_BEND;
    this.seed = seed;
  }

  /** The result is overwritten by the next call. */
  triangleAt(x: number, z: number): Triangle {
    const east = x / this.size;
    const south = z / this.size;
    const r = (south + this.bendAt(east, south, 1)) / 1.5;
    const q = (east + this.bendAt(east, south, 0)) / ROOT_3 - r / 2;
    const column = Math.floor(q);
    const row = Math.floor(r);
    const isLower = q - column + (r - row) > 1;
    const { q: qs, r: rs, shares } = this.found;
    qs[0] = isLower ? column + 1 : column;
    rs[0] = isLower ? row + 1 : row;
    qs[1] = column + 1;
    rs[1] = row;
    qs[2] = column;
    rs[2] = row + 1;
    shares[1] = isLower ? row + 1 - r : q - column;
    shares[2] = isLower ? column + 1 - q : r - row;
    shares[0] = 1 - shares[1] - shares[2];
    return this.found;
  }

  cellAt(x: number, z: number): Hexagon {
    const { q, r, shares } = this.triangleAt(x, z);
    const corner = shares.indexOf(Math.max(shares[0], shares[1], shares[2]));
    return [q[corner] + 0, r[corner] + 0];
  }

  centreOf(q: number, r: number): Position {
    return this.unbent(ROOT_3 * (q + r / 2), 1.5 * r);
  }

  /** Clockwise from the north corner. `inset` is the share of the way to the centre. */
  outline(q: number, r: number, inset = 0): Position[] {
    const parts = this.bend > 0 ? 3 : 1;
    return CORNERS.flatMap(([east, south], index) => {
      const [nextEast, nextSouth] = CORNERS[(index + 1) % CORNERS.length];
      return Array.from({ length: parts }, (_, part) =>
        this.unbent(
          ROOT_3 * (q + r / 2) + (1 - inset) * (east + ((nextEast - east) * part) / parts),
          1.5 * r + (1 - inset) * (south + ((nextSouth - south) * part) / parts),
        ),
      );
    });
  }

  /** The vertices whose height the hexagon's level has a part in: it and the terraces around it. */
  areaOf([q, r]: Hexagon): Bounds {
    const [x, z] = [this.size * ROOT_3 * (q + r / 2), this.size * 1.5 * r];
    const reach = this.size * (1.5 + this.bend);
    return {
      minX: Math.floor(x - reach),
      minZ: Math.floor(z - reach),
      maxX: Math.ceil(x + reach),
      maxZ: Math.ceil(z + reach),
    };
  }

  /** The hexagons whose centres lie in the rectangle, north to south, then west to east. */
  cellsIn({ minX, minZ, maxX, maxZ }: Bounds): Hexagon[] {
    const cells: Hexagon[] = [];
    const [across, down] = [ROOT_3 * this.size, 1.5 * this.size];
    for (let r = Math.floor(minZ / down); r <= Math.ceil(maxZ / down); r++) {
      for (let q = Math.floor(minX / across - r / 2); q <= Math.ceil(maxX / across - r / 2); q++) {
        const { x, z } = this.centreOf(q, r);
        if (x >= minX && x <= maxX && z >= minZ && z <= maxZ) cells.push([q + 0, r + 0]);
      }
    }
    return cells;
  }

  private bendAt(east: number, south: number, axis: number): number {
    if (this.bend === 0) return 0;
    const value = noise(0.55 * east + 0.3, 0.55 * south + 0.6, this.seed + 70 + axis);
    return (this.bend * value) / Math.sqrt(0.7 + value * value);
  }

  /** The position that the bend takes to this place on the regular grid, given in sizes. */
  private unbent(east: number, south: number): Position {
    let [x, z] = [east, south];
    for (let round = 0; this.bend > 0 && round < 12; round++)
      [x, z] = [east - this.bendAt(x, z, 0), south - this.bendAt(x, z, 1)];
    return { x: x * this.size, z: z * this.size };
  }
}

/** How many steps apart two hexagons are. */
export const hexDistance = ([q1, r1]: Hexagon, [q2, r2]: Hexagon): number =>
  Math.max(Math.abs(q1 - q2), Math.abs(r1 - r2), Math.abs(q1 + r1 - q2 - r2));

/** The hexagons at most `radius` steps from the centre. */
export function hexesAround(centre: Hexagon, radius: number): Hexagon[] {
  const steps = Array.from({ length: 2 * radius + 1 }, (_, index) => index - radius);
  return steps
    .flatMap((r) => steps.map((q): Hexagon => [centre[0] + q, centre[1] + r]))
    .filter((cell) => hexDistance(cell, centre) <= radius);
}

/** One number for a hexagon within the world's limits. */
export const hexKey = (q: number, r: number): number => (r << 16) + q;
