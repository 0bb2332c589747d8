/** A batch's objects by the tile that they stand on, so that a ray or a stroke looks only at those near it. */
import { entryOf } from '../../base/collections.js';
import type { Triple } from '../../base/vectors.js';

/** Says whether a sphere may hold something that is looked for. */
export type SphereTest = (centre: Triple, radius: number) => boolean;

interface Tile {
  readonly indices: number[];
  /** Around all that has stood here since the tile was last empty. */
  readonly min: number[];
  readonly max: number[];
  sphere?: readonly [centre: Triple, radius: number];
}

export class TileIndex {
  private readonly tiles = new Map<number, Tile>();
  /** By object: its tile, and its place in that tile's list. */
  private readonly keys: number[] = [];
  private readonly places: number[] = [];

  add(index: number, key: number): void {
    const tile = entryOf(this.tiles, key, () => ({
      ...{ indices: [], min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] },
    }));
    this.keys[index] = key;
    this.places[index] = tile.indices.push(index) - 1;
  }

  remove(index: number): void {
    const { indices } = this.tiles.get(this.keys[index])!;
    const last = indices.pop()!;
    if (last !== index) indices[(this.places[last] = this.places[index])] = last;
    if (indices.length === 0) this.tiles.delete(this.keys[index]);
  }

  /** Notes the room that an object takes up now. */
  cover(index: number, centre: Triple, radius: number): void {
    const tile = this.tiles.get(this.keys[index])!;
    for (let axis = 0; axis < 3; axis++) {
      tile.min[axis] = Math.min(tile.min[axis], centre[axis] - radius);
      tile.max[axis] = Math.max(tile.max[axis], centre[axis] + radius);
    }
    tile.sphere = undefined;
  }

  on(key: number): readonly number[] {
    return this.tiles.get(key)?.indices ?? [];
  }

  /** The objects of the tiles that pass the test. */
  near(test: SphereTest): number[] {
    const found: number[] = [];
    for (const tile of this.tiles.values()) {
      const { min, max, indices } = tile;
      if (min[0] > max[0]) continue;
      tile.sphere ??= [
        [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2],
        Math.hypot(max[0] - min[0], max[1] - min[1], max[2] - min[2]) / 2,
      ];
      if (test(tile.sphere[0], tile.sphere[1])) for (const index of indices) found.push(index);
    }
    return found;
  }
}
