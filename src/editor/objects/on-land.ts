/** Keeps things on the land, because one that rides the ground does not show where there is none. */
import { clamp } from '../../base/clamp.js';
import { NO_SCENERY, type Scenery } from '../../objects/scenery.js';
import type { Thing, WorldObject } from '../../objects/types.js';
import type { Layout } from '../../terrain/source.js';
import { BLOCK_CELLS, BLOCK_LIMIT, blockBounds, gridKey, grow } from '../../terrain/space.js';

/** [x, z] in metres. */
export type Place = readonly [x: number, z: number];

/** How far inside the edge a place is put, in cells, so that rounding leaves it on the land. */
const INSET_CELLS = 0.5;

const blockKeys = new WeakMap<Layout, ReadonlySet<number>>();

/** The land's edge counts as land. */
export function isOnLand(layout: Layout, place: Place): boolean {
  const keys = blockKeys.get(layout) ?? new Set(layout.blocks.map((block) => gridKey(...block)));
  blockKeys.set(layout, keys);
  const [columns, rows] = place.map((metres) => {
    const blocks = metres / layout.cell / BLOCK_CELLS;
    return [Math.floor(blocks), Math.ceil(blocks) - 1].map((index) =>
      clamp(index, -BLOCK_LIMIT - 1, BLOCK_LIMIT + 1),
    );
  });
  return columns.some((column) => rows.some((row) => keys.has(gridKey(column, row))));
}

export function nearestOnLand(layout: Layout, place: Place): Place {
  if (isOnLand(layout, place)) return place;
  const [x, z] = place.map((metres) => metres / layout.cell);
  let [nearest, least] = [place, Infinity];
  for (const block of layout.blocks) {
    const { minX, minZ, maxX, maxZ } = grow(blockBounds(block), -INSET_CELLS);
    const [nearX, nearZ] = [clamp(x, minX, maxX), clamp(z, minZ, maxZ)];
    const distance = Math.hypot(nearX - x, nearZ - z);
    if (distance < least) [nearest, least] = [[nearX * layout.cell, nearZ * layout.cell], distance];
  }
  return nearest;
}

/** Moves a group back onto the land as a whole. Only those that still do not fit then leave its arrangement. */
export function groupOnLand(layout: Layout, places: readonly Place[]): Place[] {
  const nearest = places.map((place) => nearestOnLand(layout, place));
  const [east, south] = [0, 1].map((axis) =>
    places
      .map((place, index) => nearest[index][axis] - place[axis])
      .reduce((most, shift) => (Math.abs(shift) > Math.abs(most) ? shift : most), 0),
  );
  return places.map(([x, z]) => nearestOnLand(layout, [x + east, z + south]));
}

/** Keeps track of the things that were placed one by one, ride the ground and have none. */
export class Strays {
  private seen = NO_SCENERY.objects;
  private blocks?: Layout['blocks'];
  private readonly objects = new Map<string, WorldObject>();

  of({ objects, markers }: Scenery, layout: Layout | undefined): Thing[] {
    if (!layout) return [];
    const isStray = ({ fixed, x, z }: Thing) => !fixed && !isOnLand(layout, [x, z]);
    const note = (was: WorldObject | undefined, now: WorldObject | undefined) => {
      if (was) this.objects.delete(was.id);
      if (now && !now.scattered && isStray(now)) this.objects.set(now.id, now);
    };
    if (layout.blocks === this.blocks) objects.changesSince(this.seen, note);
    else {
      this.objects.clear();
      for (const object of objects.placed()) note(undefined, object);
    }
    [this.seen, this.blocks] = [objects, layout.blocks];
    return [...[...markers.values()].filter(isStray), ...this.objects.values()];
  }
}
