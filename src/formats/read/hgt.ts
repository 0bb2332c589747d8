/** SRTM tiles: one degree square, signed 16-bit big-endian metres. Only the name says where. */
import { baseName, extensionOf, type NamedFile } from '../files.js';
import { markVoids } from './elevations.js';
import { checkSize, cutOff, type Heightmap, type ReadOptions } from './heightmap.js';
import { degreeCell } from './map/system.js';
import { readingOf, samplesOf } from './raw.js';

const VOID = -32_768;
const SIZES = [
  [1201, 1201],
  [3601, 3601],
  [1801, 3601],
];

const usualSize = (bytes: Uint8Array) => SIZES.find(([width, height]) => 2 * width * height === bytes.length);

/** By its name, or renamed: by its size and byte order. */
export function isHgt({ name, bytes }: NamedFile): boolean {
  if (extensionOf(name) === 'hgt') return true;
  if (!usualSize(bytes)) return false;
  const [big, little] = [readingOf(bytes, 'int16', 'big'), readingOf(bytes, 'int16', 'little')];
  const isElevation = (value: number) => value === VOID || Math.abs(value) < 11_000;
  return big.roughness < little.roughness && samplesOf(big).every(isElevation);
}

export function readHgt({ name, bytes }: NamedFile, options: ReadOptions): Heightmap {
  const side = Math.sqrt(bytes.length / 2);
  const [width, height] = usualSize(bytes) ?? [side, side];
  if (!Number.isInteger(width)) {
    const sizes = SIZES.map((size) => size.join('×')).join(', ');
    throw cutOff('SRTM tile', `${bytes.length} bytes make none of ${sizes}`);
  }
  checkSize(width, height);
  const values = samplesOf(readingOf(bytes, 'int16', options.byteOrder ?? 'big'));
  const notes = markVoids(values, options.nodata ?? VOID);

  const corner = /([ns])([0-8]\d)_?[ew]\d{3}/i.exec(baseName(name));
  // Tiles with half the columns exist only from 50° to 60°.
  const assumed = width < height ? 55 : 0;
  const latitude = corner ? Number(corner[2]) * (corner[1].toLowerCase() === 's' ? -1 : 1) + 0.5 : assumed;
  if (!corner) notes.push(`The name gives no corner such as N46E007, so latitude ${assumed}° was assumed.`);
  const spacing = degreeCell(1 / (width - 1), 1 / (height - 1), latitude);
  return {
    format: 'SRTM tile',
    width,
    height,
    values,
    step: 1,
    cell: spacing.cell,
    notes: [...notes, ...spacing.notes],
  };
}
