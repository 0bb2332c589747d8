/** The heights along a road or a river, in stored units, one for each station. */
import { mix } from '../../base/interpolation.js';
import type { Canvas } from '../replay/canvas.js';
import { NO_LAND, UNITS_PER_METRE } from '../space.js';
import { dabArea } from './brush.js';
import type { Station } from './course.js';
import type { Position } from './mirror.js';

/** Blends the four vertices around a position, which unlike the drawn triangles is the same in every mirror. */
function groundAt(canvas: Canvas, { x, z }: Position): number | undefined {
  const bounds = dabArea({ x, z }, 0);
  const { minX, minZ } = bounds;
  return canvas.runtime.withScratch(() => {
    const corners = canvas.read(bounds);
    const { values, width } = corners;
    if (values.includes(NO_LAND)) return undefined;
    const along = (first: number) => mix(values[first], values[first + width - 1], x - minX);
    return mix(along(0), along(values.length - width), z - minZ);
  });
}

/** The ground under a course. Off the land it is the last height on it. Undefined if none of it is on land. */
export function groundAlong(canvas: Canvas, stations: readonly Position[]): number[] | undefined {
  const found = stations.map((station) => groundAt(canvas, station));
  const first = found.find((height) => height !== undefined);
  if (first === undefined) return undefined;
  let last = first;
  return found.map((height) => (last = height ?? last));
}

/** Averages over `reach` stations each way, twice. The ends keep their heights, and an even grade stays even. */
export function smoothed(heights: readonly number[], reach: number): number[] {
  const last = heights.length - 1;
  const span = Math.min(reach, last);
  const once = (values: readonly number[]) => {
    const extended = (index: number) =>
      index < 0
        ? 2 * values[0] - values[-index]
        : index > last
          ? 2 * values[last] - values[2 * last - index]
          : values[index];
    return values.map((_, index) => {
      let sum = 0;
      for (let offset = -span; offset <= span; offset++) sum += extended(index + offset);
      return sum / (2 * span + 1);
    });
  };
  return once(once(heights));
}

/** Halfway between cutting and filling to a rise of at most `rise` a cell. The ends stay, so that may take more. */
export function graded(heights: readonly number[], stations: readonly Station[], rise: number): number[] {
  const last = heights.length - 1;
  const length = stations[last].along;
  const most = Math.max(rise, Math.abs(heights[last] - heights[0]) / length);
  const envelope = (sign: number) => {
    const values = heights.map((height) => sign * height);
    const gain = (index: number) => most * (stations[index].along - stations[index - 1].along);
    for (let index = 1; index <= last; index++)
      values[index] = Math.min(values[index], values[index - 1] + gain(index));
    for (let index = last; index > 0; index--)
      values[index - 1] = Math.min(values[index - 1], values[index] + gain(index));
    return values;
  };
  const [cut, filled] = [envelope(1), envelope(-1)];
  return stations.map(({ along }, index) => {
    const [fromStart, toEnd] = [most * along, most * (length - along)];
    const highest = Math.min(heights[0] + fromStart, heights[last] + toEnd);
    const lowest = Math.max(heights[0] - fromStart, heights[last] - toEnd);
    return Math.max(lowest, Math.min(highest, (cut[index] - filled[index]) / 2));
  });
}

/** Never rises on the way from the higher end to the lower, and never lies above the ground. */
export function downhill(heights: readonly number[]): number[] {
  const isReversed = heights[heights.length - 1] > heights[0];
  let lowest = Infinity;
  const falling = (isReversed ? [...heights].reverse() : heights).map(
    (height) => (lowest = Math.min(lowest, height)),
  );
  return isReversed ? falling.reverse() : falling;
}

/** Passes through a height at each control point, at an even grade between them. */
export function throughHeights(stations: readonly Station[], metres: readonly number[]): number[] {
  const reached = metres.map(
    (_, index) => stations.findLast(({ progress }) => progress <= index)?.along ?? 0,
  );
  return stations.map(({ along, progress }) => {
    const index = Math.min(Math.floor(progress), metres.length - 2);
    const span = reached[index + 1] - reached[index];
    const share = span > 0 ? (along - reached[index]) / span : 0;
    return (metres[index] + (metres[index + 1] - metres[index]) * share) * UNITS_PER_METRE;
  });
}
