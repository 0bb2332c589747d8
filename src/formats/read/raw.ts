/** Files with no header. Their sample type, byte order and width are the ones that give smooth ground. */
import { InputError } from '../../base/input-error.js';
import { BLOCK_CELLS } from '../../terrain/space.js';
import { extensionOf, type NamedFile, viewOf } from '../files.js';
import { markVoids, scaleOfReals } from './elevations.js';
import { checkSize, type Heightmap, MAX_SIDE, type ReadOptions } from './heightmap.js';
import {
  bendAcrossRows,
  crossesSeaLevel,
  isPlausibleAsFloats,
  roughness,
  type SampleAt,
} from './smoothness.js';

type SampleType = NonNullable<ReadOptions['sampleType']>;
type ByteOrder = NonNullable<ReadOptions['byteOrder']>;

/** In the order in which they win a tie. */
const BYTES_OF_TYPE: Record<SampleType, number> = { uint16: 2, float32: 4, uint8: 1, int16: 2 };
const TYPES_OF_EXTENSION: Partial<Record<string, SampleType[]>> = {
  r8: ['uint8'],
  r16: ['uint16', 'int16'],
  r32: ['float32'],
  f32: ['float32'],
};
/** Above this roughness, neighbours are as unlike as any two samples. */
const NOISE = 0.75;

interface Reading {
  readonly type: SampleType;
  readonly order: ByteOrder;
  readonly count: number;
  readonly at: SampleAt;
  readonly roughness: number;
}

export function readingOf(bytes: Uint8Array, type: SampleType, order: ByteOrder): Reading {
  const [view, little] = [viewOf(bytes), order === 'little'];
  const at = {
    uint8: (i: number) => bytes[i],
    uint16: (i: number) => view.getUint16(2 * i, little),
    int16: (i: number) => view.getInt16(2 * i, little),
    float32: (i: number) => view.getFloat32(4 * i, little),
  }[type];
  const count = bytes.length / BYTES_OF_TYPE[type];
  const isPlausible = type !== 'float32' || isPlausibleAsFloats(at, count);
  return { type, order, count, at, roughness: isPlausible ? roughness(at, count) : Infinity };
}

export function samplesOf({ count, at }: Reading): Float32Array {
  const values = new Float32Array(count);
  for (let i = 0; i < count; i++) values[i] = at(i);
  return values;
}

/** The ways to read the bytes that are about as smooth as the smoothest, each type in its better byte order. */
function likelyReadings({ name, bytes }: NamedFile, { sampleType, byteOrder, size }: ReadOptions): Reading[] {
  const all = Object.keys(BYTES_OF_TYPE) as SampleType[];
  const types = sampleType ? [sampleType] : size ? all : (TYPES_OF_EXTENSION[extensionOf(name)] ?? all);
  const readings = types
    .filter((type) => bytes.length % BYTES_OF_TYPE[type] === 0)
    .filter((type) => !size || size[0] * size[1] * BYTES_OF_TYPE[type] === bytes.length)
    .map((type) => {
      const first = readingOf(bytes, type, byteOrder ?? 'little');
      const big = byteOrder || type === 'uint8' ? first : readingOf(bytes, type, 'big');
      return big.roughness < 0.9 * first.roughness ? big : first;
    });
  const signed = readings.find(({ type }) => type === 'int16');
  const loser = signed && crossesSeaLevel(signed.at, signed.count) ? 'uint16' : 'int16';
  const candidates = sampleType ? readings : readings.filter(({ type }) => type !== loser);
  const best = Math.min(...candidates.map((reading) => reading.roughness));
  return candidates.filter(
    ({ roughness }) => roughness <= 3 * best && (roughness < NOISE || best >= NOISE / 2),
  );
}

/** The widths that divide the samples into rows, with how well each row then continues the last. Best first. */
function rankWidths({ count, at }: Reading): { width: number; bend: number }[] {
  const widths = [];
  const [narrowest, widest] = [Math.sqrt(count / 64), Math.min(MAX_SIDE, Math.sqrt(count * 64), count / 2)];
  for (let width = Math.max(2, Math.ceil(narrowest)); width <= widest; width++) {
    if (count % width === 0) widths.push({ width, bend: bendAcrossRows(at, count, width) });
  }
  return widths.sort((a, b) => a.bend - b.bend);
}

/** A square, unless another width is clearly better; or whole blocks, as we export them, if clearly best. */
function certainWidth(reading: Reading): number | undefined {
  const ranked = rankWidths(reading);
  const contenders = ranked.filter(({ bend }) => bend <= 1.5 * ranked[0].bend).map(({ width }) => width);
  const side = Math.sqrt(reading.count);
  if (contenders.includes(side) || (Number.isInteger(side) && side <= 16)) return side;
  const ofBlocks = contenders.filter((width) =>
    [width, reading.count / width].every((n) => n % BLOCK_CELLS === 1),
  );
  return ofBlocks.length === 1 ? ofBlocks[0] : undefined;
}

function unknownSize(byteCount: number, reading: Reading | undefined): InputError {
  const [best, next] = reading ? rankWidths(reading) : [];
  const guess =
    reading && best && (!next || next.bend > 1.2 * best.bend) && reading.roughness < NOISE
      ? ` (the data suggests --size ${best.width}x${reading.count / best.width})`
      : '';
  return new InputError(
    `This is no known format, and as a RAW its size is ambiguous: ${byteCount} bytes make no square heightmap. ` +
      `If it is not cut off, pass --size WIDTHxHEIGHT${guess}.`,
  );
}

function chooseLayout(file: NamedFile, options: ReadOptions): { reading: Reading; width: number } {
  const { size, sampleType, byteOrder } = options;
  if (size) checkSize(...size);
  const readings = likelyReadings(file, options);
  if (size) {
    if (readings.length > 0) return { reading: readings[0], width: size[0] };
    const each = sampleType ? `${BYTES_OF_TYPE[sampleType]}` : '1, 2 or 4';
    throw new InputError(
      `${file.bytes.length} bytes are not ${size.join('×')} samples of ${each} bytes each. ` +
        'The file is cut off, or --size is wrong.',
    );
  }
  for (const reading of readings) {
    const isNoise = reading.roughness >= NOISE && reading.count > 256;
    const side = Math.sqrt(reading.count);
    if (isNoise && Number.isInteger(side) && !sampleType && !byteOrder) {
      throw new InputError(
        `This is no known format, and as a RAW it holds only noise. To read it anyway, pass --size ${side}x${side}.`,
      );
    }
    const width = isNoise && Number.isInteger(side) ? side : certainWidth(reading);
    if (width) return { reading, width };
  }
  throw unknownSize(file.bytes.length, readings[0]);
}

export function readRaw(file: NamedFile, options: ReadOptions): Heightmap {
  const { reading, width } = chooseLayout(file, options);
  const { type, order, count } = reading;
  checkSize(width, count / width);
  const values = samplesOf(reading);
  const layout = `${width}×${count / width} ${type}${type === 'uint8' ? '' : `, ${order}-endian`}`;
  const notes = [
    `A RAW has no header. Read as ${layout}; --size, --sample-type, --byte-order and --flip override that.`,
  ];
  const grid = { format: 'RAW', width, height: count / width, values, notes };
  if (type === 'uint8' || type === 'uint16') {
    return { ...grid, fullScale: 256 ** BYTES_OF_TYPE[type] - 1, unitless: true, step: 1 };
  }
  notes.push(...markVoids(values, options.nodata));
  return { ...grid, ...(type === 'int16' ? { step: 1 } : scaleOfReals(values)) };
}
