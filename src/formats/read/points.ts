/** A grid from points in any order. y runs north. */
import { InputError } from '../../base/input-error.js';
import { rounded } from '../files.js';
import { checkSize, type Heightmap } from './heightmap.js';

interface Axis {
  readonly min: number;
  readonly span: number;
  /** The distance between grid lines, if the coordinates lie on evenly spaced ones. */
  readonly step?: number;
}

function axisOf(coordinates: Float64Array): Axis {
  const lines = coordinates.toSorted().filter((value, i, all) => i === 0 || value > all[i - 1]);
  const [min, span] = [lines[0], lines[lines.length - 1] - lines[0]];
  if (!(span > 0)) throw new InputError('The points lie on one line, and so cover no area.');
  const gaps = lines.subarray(1).map((value, i) => value - lines[i]);
  const usualGap = gaps.toSorted()[(gaps.length - 1) >> 1];
  // Counting each gap by itself keeps the rounding of printed coordinates from adding up.
  const step = span / gaps.reduce((count, gap) => count + Math.round(gap / usualGap), 0);
  const isOnLine = (value: number) => Math.abs((value - min) / step - Math.round((value - min) / step)) < 0.2;
  return { min, span, step: lines.every(isOnLine) ? step : undefined };
}

/** Grid lines that hold too few points are a coincidence. */
const MIN_FILL = 0.05;

export function gridOfPoints(
  x: Float64Array,
  y: Float64Array,
  z: Float32Array,
  inDegrees: boolean,
): Heightmap {
  const lacking = x.findIndex((value, i) => Number.isNaN(value + y[i]));
  if (lacking >= 0) throw new InputError(`Point ${lacking + 1} lacks a coordinate.`);
  const [across, down] = [axisOf(x), axisOf(y)];
  const nodes = (across.span / (across.step ?? NaN) + 1) * (down.span / (down.step ?? NaN) + 1);
  const isRegular = z.length >= MIN_FILL * nodes;
  const meanSpacing = Math.sqrt((across.span * down.span) / z.length);
  const [east, south] = [across, down].map(({ step }) => (isRegular && step ? step : meanSpacing));
  const [width, height] = [Math.round(across.span / east) + 1, Math.round(down.span / south) + 1];
  checkSize(width, height);

  const values = new Float32Array(width * height).fill(NaN);
  const counts = new Uint32Array(values.length);
  z.forEach((value, i) => {
    if (Number.isNaN(value)) return;
    const node =
      Math.round((down.min + down.span - y[i]) / south) * width + Math.round((x[i] - across.min) / east);
    values[node] = ++counts[node] === 1 ? value : values[node] + (value - values[node]) / counts[node];
  });

  const centre = { x: across.min + across.span / 2, y: down.min + down.span / 2 };
  const gridding = isRegular
    ? counts.some((count) => count > 1) && 'Some places have several points; took their mean.'
    : `The points lie on no grid, and were averaged onto one with lines ${rounded(meanSpacing, 6)} apart.`;
  return {
    format: 'list of points',
    width,
    height,
    values,
    place: { east, south, ...centre },
    system: inDegrees ? { degrees: 1 } : undefined,
    notes: gridding ? [gridding] : [],
  };
}
