// Turns a square of sampled heights into the view's vertices and normals. No world depends on these results.
// A height is NaN where there is no land. `pmin`, `pmax` and `>` all pass over it.

const CELLS = 128;
const VERTEX_BYTES = 8;
const ROW_BYTES = (CELLS + 1) * VERTEX_BYTES;
/** Adding it rounds a float to an integer, and leaves that in the low bits. */
const ROUNDER: f32 = 12582912;

// @inline
function orElse(value: v128, fallback: v128): v128 {
  return v128.bitselect(value, fallback, f32x4.eq(value, value));
}

// @inline
function largestLane(lanes: v128): f32 {
  const pairs = f32x4.pmax(lanes, f32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return max(f32x4.extract_lane(pairs, 0), f32x4.extract_lane(pairs, 1));
}

/** Writes one vertex, whose neighbours once it is dropped lie `reach` bytes to either side. Returns how far it then moves. */
// @inline
function writeVertex(to: usize, from: usize, reach: usize): f32 {
  const height = load<f32>(from);
  const between = (load<f32>(from - reach) + load<f32>(from + reach)) * 0.5;
  store<f32>(to, height);
  store<f32>(to, between == between ? between : height, 4);
  return abs(between - height);
}

/** Writes all vertices as if every other one were to be dropped, and the first three figures. */
function writeFinest(vertices: usize, heights: usize, stride: usize, figures: usize): void {
  const oddLanes = i32x4(0, -1, 0, -1);
  let lowest = f32x4.splat(Infinity);
  let highest = f32x4.splat(-Infinity);
  let error = f32x4.splat(0);
  for (let z = 0; z <= CELLS; z++) {
    const down: usize = z & 1 ? stride : 0;
    let from = heights + z * stride;
    let to = vertices + z * ROW_BYTES;
    for (let x = 0; x < CELLS; x += 4, from += 16, to += 4 * VERTEX_BYTES) {
      const height = v128.load(from);
      const straight = f32x4.add(v128.load(from - down), v128.load(from + down));
      const slanted = f32x4.add(v128.load(from - down - 4), v128.load(from + down + 4));
      const dropped = orElse(
        f32x4.mul(v128.bitselect(slanted, straight, oddLanes), f32x4.splat(0.5)),
        height,
      );
      v128.store(to, f32x4.shuffle(height, dropped, 0, 4, 1, 5));
      v128.store(to, f32x4.shuffle(height, dropped, 2, 6, 3, 7), 16);
      error = f32x4.pmax(error, f32x4.abs(f32x4.sub(dropped, height)));
      lowest = f32x4.pmin(lowest, height);
      highest = f32x4.pmax(highest, height);
    }
    error = f32x4.pmax(error, f32x4.splat(writeVertex(to, from, down)));
    lowest = f32x4.pmin(lowest, v128.load32_splat(from));
    highest = f32x4.pmax(highest, v128.load32_splat(from));
  }
  store<f32>(figures, -largestLane(f32x4.neg(lowest)));
  store<f32>(figures, largestLane(highest), 4);
  store<f32>(figures, largestLane(error), 8);
}

/**
 * Writes 129² pairs of floats: a vertex's height, and the height of the triangles there once it is dropped.
 * `heights` is the north-west vertex, in rows `stride` bytes apart. `figures` gets nine floats: the lowest and the
 * highest vertex, and the most that each of the seven halvings moves one.
 */
export function patchVertices(vertices: usize, heights: usize, stride: usize, figures: usize): void {
  writeFinest(vertices, heights, stride, figures);
  for (let step = 2, figure = figures + 12; step < CELLS; step <<= 1, figure += 4) {
    let error: f32 = 0;
    for (let z = 0; z <= CELLS; z += step) {
      const isOddRow = (z & step) != 0;
      for (let x = isOddRow ? 0 : step; x <= CELLS; x += isOddRow ? step : 2 * step) {
        const reach = (z & step) * stride + 4 * (x & step);
        const moved = writeVertex(
          vertices + z * ROW_BYTES + x * VERTEX_BYTES,
          heights + z * stride + 4 * x,
          reach,
        );
        if (moved > error) error = moved;
      }
    }
    store<f32>(figure, error);
  }
}

/** The rise across two samples; at the land's border, twice the rise across one. */
// @inline
function riseAt(from: usize, reach: usize): v128 {
  const before = v128.load(from - reach);
  const after = v128.load(from + reach);
  const rise = f32x4.sub(after, before);
  if (i32x4.all_true(f32x4.eq(rise, rise))) return rise;
  const height = v128.load(from);
  const half = orElse(f32x4.sub(after, height), orElse(f32x4.sub(height, before), f32x4.splat(0)));
  return orElse(rise, f32x4.add(half, half));
}

/** Writes `side`² pairs of bytes, `side` a multiple of 4: 128 + 127 × the normal's x and z over |x| + |y| + |z|. */
export function patchNormals(normals: usize, heights: usize, stride: usize, side: i32, spacing: f32): void {
  const run = f32x4.splat(2 * spacing);
  const middle = f32x4.splat(ROUNDER + 128);
  for (let z = 0; z < side; z++) {
    for (let x = 0, from = heights + z * stride; x < side; x += 4, from += 16, normals += 8) {
      const east = riseAt(from, 4);
      const south = riseAt(from, stride);
      const scale = f32x4.div(f32x4.splat(127), f32x4.add(run, f32x4.add(f32x4.abs(east), f32x4.abs(south))));
      const across = f32x4.sub(middle, f32x4.mul(east, scale));
      const down = f32x4.sub(middle, f32x4.mul(south, scale));
      const bytes = i8x16.shuffle(across, down, 0, 16, 4, 20, 8, 24, 12, 28, 0, 0, 0, 0, 0, 0, 0, 0);
      v128.store64_lane(normals, bytes, 0);
    }
  }
}
