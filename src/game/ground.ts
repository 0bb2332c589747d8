/** Height, normal and walkability on the triangles that the editor draws: each cell split from NW to SE. */
import type { TerrainBlock, WorldDescription } from './feed.js';
import { type Layer, PAINT_LAYERS, type Scenery, surfaceAt } from './scenery.js';

export interface WalkRules {
  /** Degrees. 45 if omitted. */
  readonly maxSlope?: number;
  /** Metres of sea that can be waded. 0 if omitted. */
  readonly maxDepth?: number;
}

interface Facet {
  readonly height: number;
  /** Metres of rise a metre. */
  readonly east: number;
  readonly south: number;
}

export abstract class Ground {
  abstract readonly description: WorldDescription;
  /** The loaded blocks, by "X_Z". */
  abstract readonly blocks: ReadonlyMap<string, TerrainBlock>;
  abstract readonly scenery?: Scenery;

  /** Metres; undefined off the land, in a hole, or where the block is not loaded. */
  heightAt(x: number, z: number): number | undefined {
    return this.facetAt(x, z)?.height;
  }

  /** The unit normal, or undefined where `heightAt` is. */
  normalAt(x: number, z: number): [x: number, y: number, z: number] | undefined {
    const facet = this.facetAt(x, z);
    if (!facet) return undefined;
    const length = Math.hypot(facet.east, 1, facet.south);
    return [-facet.east / length + 0, 1 / length, -facet.south / length + 0];
  }

  isWalkable(x: number, z: number, { maxSlope = 45, maxDepth = 0 }: WalkRules = {}): boolean {
    const facet = this.facetAt(x, z);
    const { sea, seaLevel } = this.description;
    if (!facet || (sea && facet.height < seaLevel - maxDepth)) return false;
    return Math.atan(Math.hypot(facet.east, facet.south)) <= (maxSlope * Math.PI) / 180 + 1e-9;
  }

  /** The layer that shows most at the nearest vertex; undefined where no paint is loaded. */
  layerAt(x: number, z: number): Layer | undefined {
    const place = this.placeOf(x, z);
    if (!place?.block.paint) return undefined;
    const vertex = Math.round(place.z) * (this.description.blockSize + 1) + Math.round(place.x);
    const weights = place.block.paint.subarray(vertex * PAINT_LAYERS, (vertex + 1) * PAINT_LAYERS);
    return this.scenery?.layers[weights.indexOf(Math.max(...weights))];
  }

  /** The surface of the highest sea, lake or river that covers the ground; undefined where none does. */
  waterLevelAt(x: number, z: number): number | undefined {
    const { sea, seaLevel } = this.description;
    if (!Number.isFinite(x + z)) return undefined;
    const levels = this.scenery?.water.map(({ mesh }) => surfaceAt(mesh, x, z)) ?? [];
    const level = Math.max(sea ? seaLevel : -Infinity, ...levels);
    return level > (this.heightAt(x, z) ?? -Infinity) ? level : undefined;
  }

  private facetAt(x: number, z: number): Facet | undefined {
    const place = this.placeOf(x, z);
    return place && this.facetOf(place.block, place.x, place.z);
  }

  /** The loaded block under a place, and the place in that block's cells. */
  private placeOf(x: number, z: number): { block: TerrainBlock; x: number; z: number } | undefined {
    const { cell, blockSize } = this.description;
    const [across, down] = [x / cell / blockSize, z / cell / blockSize];
    // A place on a border belongs to the blocks on both sides, of which one may be absent.
    for (let blockZ = Math.floor(down); blockZ >= Math.ceil(down) - 1; blockZ--) {
      for (let blockX = Math.floor(across); blockX >= Math.ceil(across) - 1; blockX--) {
        const block = this.blocks.get(`${blockX}_${blockZ}`);
        if (block) return { block, x: (across - blockX) * blockSize, z: (down - blockZ) * blockSize };
        if (!Number.isSafeInteger(blockX) || !Number.isSafeInteger(blockZ)) return undefined;
      }
    }
    return undefined;
  }

  private facetOf({ heights, holes }: TerrainBlock, x: number, z: number): Facet | undefined {
    const { cell, blockSize } = this.description;
    const [column, row] = [Math.min(Math.floor(x), blockSize - 1), Math.min(Math.floor(z), blockSize - 1)];
    if (holes?.[row * blockSize + column]) return undefined;
    const at = row * (blockSize + 1) + column;
    const [nw, ne, sw, se] = [
      heights[at],
      heights[at + 1],
      heights[at + blockSize + 1],
      heights[at + blockSize + 2],
    ];
    const [east, south] = x - column >= z - row ? [ne - nw, se - ne] : [se - sw, sw - nw];
    return { height: nw + east * (x - column) + south * (z - row), east: east / cell, south: south / cell };
  }
}
