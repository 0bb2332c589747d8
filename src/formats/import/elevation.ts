/** From a file's values to ground: no voids, and a known scale. */
import { InputError } from '../../base/input-error.js';
import { MAX_HEIGHT_METRES } from '../../terrain/space.js';
import { rounded } from '../files.js';
import { checkHeightRange, flipRows, type Grid, type HeightRange, rangeOf } from '../grid.js';
import type { Heightmap } from '../read/heightmap.js';
import { DEFAULT_HEIGHT_RANGE, type ImportOptions } from './options.js';
import { fillVoids, smoothSteps } from './repair.js';

/** Values stay in the file's units, in which they are exact. Metres are `offset + value × scale`. */
export interface Elevation extends Grid {
  readonly scale: number;
  readonly offset: number;
  /** The lowest and highest value. */
  readonly range: HeightRange;
  /** If all values are multiples of one number, that number. */
  readonly step?: number;
  readonly voids: number;
  readonly notes: readonly string[];
}

const spell = ([min, max]: HeightRange) => `${rounded(min, 3)} to ${rounded(max, 3)}`;

function scaleOf(
  map: Heightmap,
  range: HeightRange,
  { heightRange, stretch }: ImportOptions,
  notes: string[],
) {
  const onto = (from: HeightRange, [min, max]: HeightRange) => {
    const scale = (max - min) / (from[1] - from[0] || 1);
    return { scale, offset: min - from[0] * scale };
  };
  checkHeightRange(heightRange);
  if (stretch) return onto(range, heightRange ?? DEFAULT_HEIGHT_RANGE);
  const known = heightRange ?? map.heightRange;
  if (map.fullScale && known) return onto([0, map.fullScale], known);
  if (map.fullScale && map.unitless) {
    notes.push(
      `The file has no unit. Took 0 to ${map.fullScale} for ${spell(DEFAULT_HEIGHT_RANGE)} m; --height-range overrides that.`,
    );
    return onto([0, map.fullScale], DEFAULT_HEIGHT_RANGE);
  }
  if (heightRange)
    notes.push(
      'The file holds metres, so --height-range was not used. Add --stretch to fit it to that range.',
    );
  else if (map.fullScale === 1)
    notes.push('Took the values, all from 0 to 1, for metres. If they are shares, pass --height-range.');
  return { scale: 1, offset: 0 };
}

/** Steps finer than this share of the land's range are not seen. */
const VISIBLE_STEP = 1 / 1000;

export const hasVisibleSteps = ({ step }: Heightmap, [min, max]: HeightRange): boolean =>
  step !== undefined && step > (max - min) * VISIBLE_STEP;

/** Takes over the heightmap's values. */
export function elevationOf(map: Heightmap, options: ImportOptions): Elevation {
  const { width, height, values } = map;
  const range = rangeOf(values);
  if (range[0] > range[1])
    throw new InputError('Every sample is a void. If one value was taken for a void wrongly, pass --nodata.');
  const notes = [...map.notes];
  const { scale, offset: given } = scaleOf(map, range, options, notes);
  const offset = options.base === undefined ? given : options.base - range[0] * scale;
  const metres = [offset + range[0] * scale, offset + range[1] * scale] as const;
  if (!metres.every((value) => Math.abs(value) <= MAX_HEIGHT_METRES + 1e-6)) {
    throw new InputError(
      `The heights run from ${spell(metres)} m, past the limit of ±${MAX_HEIGHT_METRES} m. If one value marks voids, ` +
        'pass --nodata; if they are not metres, pass --stretch with --height-range.',
    );
  }
  if (options.flip) flipRows(values, width);
  const voids = fillVoids(map);
  if (voids > 0)
    notes.push(`Filled ${voids} ${voids === 1 ? 'void from its' : 'voids from their'} surroundings.`);
  const isSmoothed = options.smooth && map.step !== undefined;
  if (isSmoothed) smoothSteps(map, map.step);
  else if (hasVisibleSteps(map, range) && range[0] < range[1]) {
    notes.push(`The heights come in steps of ${rounded(map.step! * scale, 3)} m; --smooth evens them out.`);
  }
  const step = isSmoothed ? undefined : map.step;
  return {
    width,
    height,
    values,
    scale,
    offset,
    range: isSmoothed ? rangeOf(values) : range,
    step,
    voids,
    notes,
  };
}
