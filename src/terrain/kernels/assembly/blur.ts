// The wide mean of the smooth brush: [1 2 1] / 4 across and then down, with the taps 1, 2, 4, … vertices apart.
import { isMissing } from './common';
import { landEast, landNorth, landSouth, landWest } from './shore';

/** As type arguments these say whether a vertex or its neighbours may be missing. */
type Solid = i32;
type Gaps = f32;

/** The vertices whose means are wanted: those in this rectangle that are within `radius` of the centre. */
let west: i32 = 0;
let north: i32 = 0;
let east: i32 = 0;
let south: i32 = 0;
let centreX: f32 = 0;
let centreZ: f32 = 0;
let radius: f32 = 0;

/** Chooses the vertices for the next `blur`, in the grid's columns and rows. */
export function blurWithin(minX: i32, minZ: i32, maxX: i32, maxZ: i32, x: f32, z: f32, within: f32): void {
  west = minX;
  north = minZ;
  east = maxX;
  south = maxZ;
  centreX = x;
  centreZ = z;
  radius = within;
}

/** A missing neighbour counts as the vertex itself. */
// @inline
export function orCentre(neighbour: v128, centre: v128): v128 {
  return v128.bitselect(centre, neighbour, isMissing(neighbour));
}

// @inline
function meanOf<Land>(before: v128, centre: v128, after: v128, two: v128): v128 {
  const sides = isFloat<Land>()
    ? i32x4.add(orCentre(before, centre), orCentre(after, centre))
    : i32x4.add(before, after);
  const mean = i32x4.shr_s(i32x4.add(i32x4.add(sides, two), i32x4.add(centre, centre)), 2);
  return isFloat<Land>() ? v128.bitselect(centre, mean, isMissing(centre)) : mean;
}

/**
 * Blurs four vertices of a row across, and with that finishes those one tap to the north. `older` and `newer` hold the
 * rows two taps and one tap to the north, blurred across. This row takes the place of `older`.
 */
// @inline
function blurFour<Land>(
  to: usize,
  left: usize,
  from: usize,
  right: usize,
  older: usize,
  newer: usize,
  two: v128,
  offset: usize,
): void {
  const across = meanOf<Land>(
    v128.load(left + offset),
    v128.load(from + offset),
    v128.load(right + offset),
    two,
  );
  v128.store(to + offset, meanOf<Land>(v128.load(older + offset), v128.load(newer + offset), across, two));
  v128.store(older + offset, across);
}

/** Blurs a row from byte `start` to byte `end`. */
// @inline
function blurSpan<Land>(
  to: usize,
  from: usize,
  tap: usize,
  older: usize,
  newer: usize,
  two: v128,
  start: usize,
  end: usize,
): void {
  let at = start;
  if (!isFloat<Land>()) {
    for (; at + 64 <= end; at += 64) {
      const here = from + at;
      blurFour<Land>(to + at, here - tap, here, here + tap, older + at, newer + at, two, 0);
      blurFour<Land>(to + at, here - tap, here, here + tap, older + at, newer + at, two, 16);
      blurFour<Land>(to + at, here - tap, here, here + tap, older + at, newer + at, two, 32);
      blurFour<Land>(to + at, here - tap, here, here + tap, older + at, newer + at, two, 48);
    }
  }
  for (; at < end; at += 16)
    blurFour<Land>(to + at, from + at - tap, from + at, from + at + tap, older + at, newer + at, two, 0);
}

const TWO = memory.data<i32>([2]);

/**
 * One round across and down, over the chosen vertices and the rim that the narrower taps will read. What it writes
 * outside those is arbitrary. `to` may be `from`.
 */
function blurRound(to: usize, from: usize, ring: usize, stride: usize, tap: i32, isRectangle: bool): void {
  const rim = tap - 1;
  const two = v128.load32_splat(TWO);
  const tapBytes = (<usize>tap) << 2;
  const firstRow = north - rim - tap;
  let start = 0;
  let end = 0;
  for (let row = firstRow; row <= south + rim + tap; row++) {
    // One span serves eight rows, since finding it costs as much as blurring a short one.
    if (((row - firstRow) & 7) == 0) {
      const away = max<f32>(0, abs(<f32>row + 3.5 - centreZ) - 3.5 - <f32>(rim + tap));
      const half = sqrt(max<f32>(0, radius * radius - away * away));
      start = (max(west, <i32>(centreX - half)) - rim) & ~3;
      end = ((min(east, <i32>(centreX + half)) + rim) | 3) + 1;
    }
    const isInland = isRectangle && row - 2 * tap >= landNorth && row <= landSouth;
    const solidStart = isInland ? min(end, max(start, (landWest + tap + 3) & ~3)) : end;
    const solidEnd = max(solidStart, min(end, (landEast - tap + 1) & ~3));

    const source = from + <usize>row * stride;
    const older = ring + <usize>(row & (2 * tap - 1)) * stride;
    const newer = ring + <usize>((row + tap) & (2 * tap - 1)) * stride;
    // The first rows only fill the ring, which then overwrites their result.
    const target = row - firstRow < 2 * tap ? older : to + <usize>(row - tap) * stride;
    blurSpan<Gaps>(target, source, tapBytes, older, newer, two, start << 2, solidStart << 2);
    blurSpan<Solid>(target, source, tapBytes, older, newer, two, solidStart << 2, solidEnd << 2);
    blurSpan<Gaps>(target, source, tapBytes, older, newer, two, solidEnd << 2, end << 2);
  }
}

/**
 * Writes the means of the chosen heights to `means`. The three grids have one stride, and extend `reach` rows and
 * `reach` + 4 columns beyond what is chosen. `isRectangle` says that the land is exactly what `findLand` found.
 */
export function blur(
  means: usize,
  spare: usize,
  heights: usize,
  stride: usize,
  reach: i32,
  isRectangle: bool,
): void {
  // The widest taps go first, so that the rim that later rounds need shrinks quickly.
  for (let tap = reach >> 1; tap > 0; tap >>= 1, heights = means)
    blurRound(means, heights, spare, stride, tap, isRectangle);
}
