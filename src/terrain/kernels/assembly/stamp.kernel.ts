// Presses a stamp into one tile. For each mirror image the caller lists the places, samples them and merges the values.
import { MAX_HEIGHT, NO_LAND, TILE_SIZE } from './common';

const VERTICES: usize = 1024;
/** The number in the tile of each listed place. */
const LISTED = memory.data(2 * 1024, 16);
/** For each vertex, the highest and the lowest value of any image. Overlapping images merge instead of piling up. */
const EXTREMES = memory.data(16 * 1024, 16);

let centreX: f64 = 0;
let centreZ: f64 = 0;
let reach: f64 = 0;
let cos: f64 = 0;
let sin: f64 = 0;

/** The cosine and sine are those of the stamp's turn, divided by its radius. */
export function useStamp(x: f64, z: f64, within: f64, cosine: f64, sine: f64): void {
  centreX = x;
  centreZ = z;
  reach = within;
  cos = cosine;
  sin = sine;
}

/** Lists where on the stamp the reflected vertices of a tile lie, for those that it reaches. Returns how many. */
export function listStampPlaces(
  xs: usize,
  zs: usize,
  west: i32,
  north: i32,
  xx: f64,
  xz: f64,
  x0: f64,
  zx: f64,
  zz: f64,
  z0: f64,
): usize {
  let count: usize = 0;
  for (let z = north, index = 0; z < north + TILE_SIZE; z++) {
    for (let x = west; x < west + TILE_SIZE; x++, index++) {
      const east = xx * x + xz * z + x0 - centreX;
      const south = zx * x + zz * z + z0 - centreZ;
      if (east * east + south * south >= reach * reach) continue;
      store<f64>(xs + (count << 3), cos * east + sin * south);
      store<f64>(zs + (count << 3), cos * south - sin * east);
      store<u16>(LISTED + (count++ << 1), index);
    }
  }
  return count;
}

export function mergeStampImage(values: usize, count: usize): void {
  for (let place: usize = 0; place < count; place++) {
    const at = EXTREMES + ((<usize>load<u16>(LISTED + (place << 1))) << 4);
    const value = load<f64>(values + (place << 3));
    if (value > load<f64>(at)) store<f64>(at, value);
    if (value < load<f64>(at, 8)) store<f64>(at, value, 8);
  }
}

/** Adds the merged values times `units` to the tile, with halves rounded up, and forgets them. */
export function pressStamp(tile: usize, units: f64): void {
  for (let index: usize = 0; index < VERTICES; index++) {
    const height = load<i32>(tile + (index << 2));
    const lift = units * (load<f64>(EXTREMES + (index << 4)) + load<f64>(EXTREMES + (index << 4), 8));
    if (height == NO_LAND || lift == 0) continue;
    const above = ceil(lift);
    const after = <i64>above - <i64>(above - 0.5 > lift) + height;
    store<i32>(tile + (index << 2), <i32>max(min(after, MAX_HEIGHT), -MAX_HEIGHT));
  }
  memory.fill(EXTREMES, 0, VERTICES << 4);
}
