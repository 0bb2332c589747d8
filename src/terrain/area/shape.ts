/** An area made ready for questions: what lies in it, and how strongly it acts at each vertex. */
import { entryOf } from '../../base/collections.js';
import { InputError } from '../../base/input-error.js';
import {
  type Block,
  blockBounds,
  type Bounds,
  centreOf,
  overlaps,
  TILE_SIZE,
  TILE_VERTICES,
  tileBounds,
} from '../space.js';
import { distanceFromStretch } from '../stretches.js';
import { type Area, outlineBounds } from './area.js';
import { type Corner, type Edge, edgesMeet, edgesOf, sideOf } from './outline.js';

/** A place this near the rim, in cells, is on it and so counts as inside. */
const ON_RIM = 2 ** -20;
/** How far to each side of an edge the area is probed, to learn whether the edge is a part of the rim. */
const PROBE = 2 ** -12;
/** A stroke and its previews ask about the same few tiles again and again. */
const KEPT_TILES = 64;

/** What `tileWeights` gives for a tile that lies wholly inside. Compare by identity, and never change it. */
export const FULL_TILE: Float32Array = new Float32Array(TILE_VERTICES).fill(1);

const distanceTo = ({ from, to }: Edge, x: number, z: number): number =>
  distanceFromStretch({ from, to, halfWidth: 0 }, x, z);

const along = ({ from, to }: Edge, share: number): Corner => ({
  x: from.x + share * (to.x - from.x),
  z: from.z + share * (to.z - from.z),
});

const crosses = ({ from, to }: Edge, z: number): boolean => from.z > z !== to.z > z;
const crossingX = ({ from, to }: Edge, z: number): number =>
  from.x + ((z - from.z) * (to.x - from.x)) / (to.z - from.z);

/** Edges sorted into bands of rows as they are asked for, so that a question reads only those near it. */
class EdgeBands {
  private readonly bands = new Map<number, Edge[]>();

  constructor(
    readonly all: readonly Edge[],
    private readonly reach = 0,
  ) {}

  /** Includes every edge within `reach` of the row of tiles that holds `z`. */
  at(z: number): Edge[] {
    const north = Math.floor(z / TILE_SIZE) * TILE_SIZE;
    return entryOf(this.bands, north, () =>
      this.all.filter(
        ({ from, to }) =>
          Math.max(from.z, to.z) >= north - this.reach &&
          Math.min(from.z, to.z) <= north + TILE_SIZE + this.reach,
      ),
    );
  }
}

/**
 * Weights are 1 inside the area and on its rim, and fall smoothly to 0 over `feather` cells outside. They use only
 * `+ − × ÷ sqrt`, so they are the same on every machine. Positions are in cells. Make one shape for many questions.
 */
export class AreaShape {
  /** The pieces of the outlines that have the area on one side only. */
  readonly rim: readonly Edge[];
  private readonly rings: readonly { edges: EdgeBands; adds: boolean }[];
  private readonly nearRim: EdgeBands;
  private readonly recentTiles = new Map<number, Float32Array | undefined>();

  constructor(readonly area: Area) {
    const { outline, parts = [] } = area;
    this.rings = [...(outline ? [{ outline, mode: 'add' }] : []), ...parts].map(({ outline, mode }) => ({
      edges: new EdgeBands(edgesOf(outline)),
      adds: mode === 'add',
    }));
    this.rim = outline && parts.length === 0 ? this.rings[0].edges.all : this.findRim();
    this.nearRim = new EdgeBands(this.rim, area.feather + 1);
  }

  /** Whether a place is inside or on the rim. The feather does not count. */
  contains(x: number, z: number): boolean {
    return this.encloses(x, z) || this.distanceToRim(x, z) <= ON_RIM;
  }

  weightAt(x: number, z: number): number {
    return this.encloses(x, z) ? 1 : Math.fround(this.fade(this.distanceToRim(x, z)));
  }

  /**
   * A weight for each of a tile's vertices, north row first. Undefined if all are 0, and `FULL_TILE` if all are 1. The
   * shape keeps the array, so never change it.
   */
  tileWeights(key: number): Float32Array | undefined {
    if (!this.recentTiles.has(key)) {
      if (this.recentTiles.size >= KEPT_TILES) this.recentTiles.clear();
      this.recentTiles.set(key, this.weighTile(key));
    }
    return this.recentTiles.get(key);
  }

  /** Whether the area, without its feather, has a point in common with a rectangle. */
  touches({ minX, minZ, maxX, maxZ }: Bounds): boolean {
    const corners = [minX, maxX, maxX, minX].map((x, index) => ({ x, z: index < 2 ? minZ : maxZ }));
    const sides = edgesOf(corners);
    const holds = ({ x, z }: Corner) => x >= minX && x <= maxX && z >= minZ && z <= maxZ;
    return (
      this.encloses(minX, minZ) ||
      this.rim.some((edge) => holds(edge.from) || sides.some((side) => edgesMeet(edge, side)))
    );
  }

  private weighTile(key: number): Float32Array | undefined {
    const bounds = tileBounds(key);
    const [x, z] = centreOf(bounds);
    // Every vertex lies within this distance of the tile's middle.
    const radius = 0.71 * TILE_SIZE;
    const near = this.nearRim.at(z).map((edge) => ({ edge, distance: distanceTo(edge, x, z) }));
    const least = near.reduce((least, { distance }) => Math.min(least, distance), Infinity);
    if (least > radius && this.encloses(x, z)) return FULL_TILE;
    const reach = Math.min(least + 2 * radius, this.area.feather + radius);
    const edges = near.filter(({ distance }) => distance <= reach).map(({ edge }) => edge);
    if (edges.length === 0) return undefined;

    const weights = new Float32Array(TILE_VERTICES);
    for (let row = 0; least <= radius && row < TILE_SIZE; row++)
      this.fillRow(weights.subarray(row * TILE_SIZE, (row + 1) * TILE_SIZE), bounds.minX, bounds.minZ + row);
    for (const edge of edges) this.addFade(weights, bounds, edge);
    if (weights.every((weight) => weight === 0)) return undefined;
    return weights.every((weight) => weight === 1) ? FULL_TILE : weights;
  }

  private fade(distance: number): number {
    const { feather } = this.area;
    if (distance <= ON_RIM) return 1;
    if (distance >= feather) return 0;
    const share = 1 - distance / feather;
    return share * share * (3 - 2 * share);
  }

  /** Exact within the feather. */
  private distanceToRim(x: number, z: number): number {
    return this.nearRim.at(z).reduce((least, edge) => Math.min(least, distanceTo(edge, x, z)), Infinity);
  }

  /** Raises the weights near one edge of the rim to what its feather gives them. */
  private addFade(weights: Float32Array, tile: Bounds, { from, to }: Edge): void {
    const { feather } = this.area;
    const stretch = { from, to, halfWidth: 0 };
    const west = Math.max(tile.minX, Math.floor(Math.min(from.x, to.x) - feather));
    const east = Math.min(tile.maxX, Math.max(from.x, to.x) + feather);
    const north = Math.max(tile.minZ, Math.floor(Math.min(from.z, to.z) - feather));
    const south = Math.min(tile.maxZ, Math.max(from.z, to.z) + feather);
    for (let z = north; z <= south; z++) {
      for (let x = west, index = (z - tile.minZ) * TILE_SIZE + x - tile.minX; x <= east; x++, index++) {
        if (weights[index] < 1)
          weights[index] = Math.max(weights[index], this.fade(distanceFromStretch(stretch, x, z)));
      }
    }
  }

  /** Sets each value to 1 or 0 by whether its place, counting east from (`west`, `z`), is enclosed. */
  private fillRow(row: Float32Array, west: number, z: number): void {
    const invert = Boolean(this.area.invert);
    row.fill(Number(!this.area.outline !== invert));
    for (const { edges, adds } of this.rings) {
      const crossings = edges
        .at(z)
        .filter((edge) => crosses(edge, z))
        .map((edge) => crossingX(edge, z))
        .sort((a, b) => a - b);
      const place = (index: number) => Math.max(0, Math.ceil(crossings[index] - west));
      for (let index = 0; index < crossings.length; index += 2)
        row.fill(Number(adds !== invert), place(index), place(index + 1));
    }
  }

  /** A place on the rim may go either way. */
  private encloses(x: number, z: number): boolean {
    let isIn = !this.area.outline;
    for (const { edges, adds } of this.rings) {
      let isInRing = false;
      for (const edge of edges.at(z)) if (crosses(edge, z) && crossingX(edge, z) <= x) isInRing = !isInRing;
      if (isInRing) isIn = adds;
    }
    return isIn !== Boolean(this.area.invert);
  }

  /** Cuts each edge where another outline meets it, and keeps the pieces that part inside from outside. */
  private findRim(): Edge[] {
    const pieces = this.rings.flatMap((ring) => {
      const others = this.rings.filter((other) => other !== ring).flatMap(({ edges }) => edges.all);
      return ring.edges.all.flatMap((edge) => {
        const cuts = [0, 1];
        for (const other of others) {
          if (!edgesMeet(edge, other)) continue;
          const [start, end] = [sideOf(other, edge.from), sideOf(other, edge.to)];
          if (start !== end) cuts.push(start / (start - end));
        }
        const ends = [...new Set(cuts)].sort((a, b) => a - b).map((share) => along(edge, share));
        return edgesOf(ends).slice(0, -1);
      });
    });
    return pieces.filter((piece) => {
      const { x, z } = along(piece, 0.5);
      const [east, south] = [piece.to.x - piece.from.x, piece.to.z - piece.from.z];
      const scale = PROBE / (Math.sqrt(east * east + south * south) || 1);
      return (
        this.encloses(x - south * scale, z + east * scale) !==
        this.encloses(x + south * scale, z - east * scale)
      );
    });
  }
}

/** Throws an InputError unless some of the area lies on one of these blocks. It may reach past their edge. */
export function checkOnLand(area: Area, blocks: readonly Block[]): void {
  const shape = new AreaShape(area);
  const bounds = outlineBounds(area);
  if (blocks.map(blockBounds).some((block) => (!bounds || overlaps(block, bounds)) && shape.touches(block)))
    return;
  throw new InputError(shape.rim.length > 0 ? 'the outline lies off the land.' : 'the area holds no land.');
}
