/** Where a clip lands: how high, and on which blocks. */
import type { Placing } from '../../doc/kinds/areas.js';
import { FULL_WEIGHT } from '../../terrain/clip/cutting.js';
import { Motion } from '../../terrain/clip/motion.js';
import type { PublishedTiles } from '../../terrain/replay/published-tiles.js';
import { isShown } from '../../terrain/replay/sampler.js';
import { type Block, blockOf, gridKey, keyX, keyZ, toUnits, UNITS_PER_METRE } from '../../terrain/space.js';
import type { Clip } from './clip.js';

export interface Landing {
  /** Metres: the lift that was asked for, plus the one that sits the clip on the ground. */
  readonly lift: number;
  /** The blocks that it needs and the world lacks. Its feather needs none. */
  readonly blocks: Block[];
}

/** Of a long rim, only about this many vertices are compared with the ground. */
const RIM_SAMPLES = 512;

/** The indices of the vertices that have full weight, and a neighbour that does not. */
export function rimOf({ ground: { weights, columns } }: Clip): number[] {
  const isFull = (index: number) => weights[index] === FULL_WEIGHT;
  const rim: number[] = [];
  for (let index = 0; index < weights.length; index++) {
    if (!isFull(index)) continue;
    const isAtSide = index % columns === 0 || (index + 1) % columns === 0;
    if (
      isAtSide ||
      !(isFull(index - 1) && isFull(index + 1) && isFull(index - columns) && isFull(index + columns))
    )
      rim.push(index);
  }
  return rim;
}

export function landingOfClip(clip: Clip, placing: Placing, published: PublishedTiles): Landing {
  const { columns, rows, weights, heights } = clip.ground;
  const motion = new Motion(clip.pivot, placing, clip.cell);
  const placeOf = (index: number) =>
    motion.forward(clip.corner.x + (index % columns), clip.corner.z + Math.floor(index / columns));

  let [sum, count] = [0, 0];
  const rim = placing.sit && heights ? rimOf(clip) : [];
  for (let next = 0; next < rim.length; next += Math.ceil(rim.length / RIM_SAMPLES)) {
    const { x, z } = placeOf(rim[next]);
    const ground = published.heightAt(x, z);
    if (ground === undefined) continue;
    sum += ground - heights![rim[next]] / UNITS_PER_METRE;
    count++;
  }

  const { x: west, z: north } = clip.corner;
  const box = motion.boundsOf({ minX: west, minZ: north, maxX: west + columns - 1, maxZ: north + rows - 1 });
  let mayLack = false;
  for (let z = blockOf(box.minZ); z <= blockOf(box.maxZ); z++)
    for (let x = blockOf(box.minX); x <= blockOf(box.maxX); x++)
      mayLack ||= !published.visible.has(gridKey(x, z));
  const lacking = new Set<number>();
  const onEdges: [number, number][] = [];
  for (let index = 0; mayLack && index < weights.length; index++) {
    if (weights[index] !== FULL_WEIGHT) continue;
    const place = placeOf(index);
    const [x, z] = [Math.round(place.x), Math.round(place.z)];
    if (isShown(published.visible, x, z)) continue;
    if (blockOf(x) === blockOf(x - 1) && blockOf(z) === blockOf(z - 1))
      lacking.add(gridKey(blockOf(x), blockOf(z)));
    else onEdges.push([x, z]);
  }
  // A vertex on a block's edge is served by the block on either side.
  for (const [x, z] of onEdges) if (!isShown(lacking, x, z)) lacking.add(gridKey(blockOf(x), blockOf(z)));
  return {
    lift: toUnits(placing.lift + (count > 0 ? sum / count : 0)) / UNITS_PER_METRE,
    blocks: [...lacking].sort((a, b) => a - b).map((key) => [keyX(key), keyZ(key)]),
  };
}
