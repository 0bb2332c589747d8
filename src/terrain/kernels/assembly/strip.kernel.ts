// The heights that one segment of a ramp, a road or a river gives to the vertices near it, two at a time.
// A tile's sums are four lists of 64-bit floats: the nearest distance, and the weighted levels, depths and weights.
import { both, minus, over, plus, squaredLength, times } from './pairs';

const LEVELS = 8192;
const DEPTHS = 2 * 8192;
const WEIGHTS = 3 * 8192;

let fromX: f64 = 0;
let fromZ: f64 = 0;
let east: f64 = 0;
let south: f64 = 0;
let breadth: f64 = 0;
let widening: f64 = 0;
let level: f64 = 0;
let rise: f64 = 0;
let depth: f64 = 0;
let deepening: f64 = 0;
let minX: i32 = 0;
let minZ: i32 = 0;
let maxX: i32 = 0;
let maxZ: i32 = 0;

/** The segment runs from (x0, z0) to (x1, z1), and acts on a rectangle of vertices that lies within one tile. */
export function useSegment(
  x0: f64,
  z0: f64,
  x1: f64,
  z1: f64,
  fromBreadth: f64,
  toBreadth: f64,
  firstX: i32,
  firstZ: i32,
  lastX: i32,
  lastZ: i32,
): void {
  fromX = x0;
  fromZ = z0;
  east = x1 - x0;
  south = z1 - z0;
  breadth = fromBreadth;
  widening = toBreadth - fromBreadth;
  minX = firstX;
  minZ = firstZ;
  maxX = lastX;
  maxZ = lastZ;
}

export function useProfile(fromLevel: f64, toLevel: f64, fromDepth: f64, toDepth: f64): void {
  level = fromLevel;
  rise = toLevel - fromLevel;
  depth = fromDepth;
  deepening = toDepth - fromDepth;
}

// @inline
function visit(sums: usize, isBlending: bool, halfWidth: f64, widestBlend: f64): void {
  const length = east * east + south * south;
  const squared = both(length == 0 ? 1 : length);
  const easts = both(east);
  const souths = both(south);
  const zero = both(0);
  const one = both(1);
  for (let z = minZ; z <= maxZ; z++) {
    const down = both(<f64>z - fromZ);
    for (let x = minX; x <= maxX; x += 2) {
      const at = sums + ((<usize>(((z & 31) << 5) + (x & 31))) << 3);
      const across = minus(f64x2(<f64>x, <f64>(x + 1)), both(fromX));
      const along = over(plus(times(across, easts), times(down, souths)), squared);
      const share = f64x2.pmax(f64x2.pmin(along, one), zero);
      const offset = squaredLength(minus(across, times(share, easts)), minus(down, times(share, souths)));
      let distance = over(f64x2.sqrt(offset), plus(both(breadth), times(both(widening), share)));
      // The second of a pair may lie past the rectangle, and must then stay as it is.
      if (x == maxX) distance = f64x2.replace_lane(distance, 1, Infinity);
      const nearest = v128.load(at);
      if (!isBlending) {
        v128.store(at, f64x2.pmin(nearest, distance));
        continue;
      }
      const beyond = f64x2.pmax(minus(nearest, both(halfWidth)), zero);
      const room = f64x2.pmin(plus(both(0.5), times(both(0.8), beyond)), both(widestBlend));
      const further = minus(distance, nearest);
      const isClose = f64x2.lt(further, room);
      if (!v128.any_true(isClose)) continue;
      const closeness = v128.and(minus(one, over(further, room)), isClose);
      const weight = times(closeness, closeness);
      const levelHere = plus(both(level), times(both(rise), share));
      const depthHere = plus(both(depth), times(both(deepening), share));
      v128.store(at, plus(v128.load(at, LEVELS), times(weight, levelHere)), LEVELS);
      v128.store(at, plus(v128.load(at, DEPTHS), times(weight, depthHere)), DEPTHS);
      v128.store(at, plus(v128.load(at, WEIGHTS), weight), WEIGHTS);
    }
  }
}

/** Lowers each vertex's nearest distance to its distance from the segment, as a share of the breadth there. */
export function findNearest(sums: usize): void {
  visit(sums, false, 0, 0);
}

/** Adds the segment's level and depth to each vertex for which it is nearly the nearest. */
export function blendSegment(sums: usize, halfWidth: f64, widestBlend: f64): void {
  visit(sums, true, halfWidth, widestBlend);
}
