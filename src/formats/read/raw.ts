/** Files with no header. Their sample type, byte order, channels and width are the ones that give smooth ground. */
import { InputError } from '../../base/input-error.js';
import { BLOCK_CELLS } from '../../terrain/space.js';
import { extensionOf, type NamedFile, viewOf } from '../files.js';
import { markVoids, scaleOfReals } from './elevations.js';
import { BYTE_ORDERS, checkSize, type Heightmap, MAX_SIDE, type ReadOptions } from './heightmap.js';
import { TRANSPARENCY_NOTE } from './picture.js';
import { type Channels, channelsOf, isPicture, runsThroughZero } from './raw-channels.js';
import {
  bendAcrossRows,
  crossesSeaLevel,
  meanOver,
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
const FULL_SCALE: Record<SampleType, number> = { uint16: 65_535, float32: 1, uint8: 255, int16: 32_767 };
/** Above this roughness, neighbours are as unlike as any two samples. */
const NOISE = 0.75;

interface Reading {
  readonly type: SampleType;
  readonly order: ByteOrder;
  readonly count: number;
  readonly at: SampleAt;
  readonly roughness: number;
  /** Where there are several, `count` and `at` are those of the first. */
  readonly channels?: Channels;
}

export function readingOf(bytes: Uint8Array, type: SampleType, order: ByteOrder, channelCount = 1): Reading {
  const [view, little] = [viewOf(bytes), order === 'little'];
  const sampleAt = {
    uint8: (i: number) => bytes[i],
    uint16: (i: number) => view.getUint16(2 * i, little),
    int16: (i: number) => view.getInt16(2 * i, little),
    float32: (i: number) => view.getFloat32(4 * i, little),
  }[type];
  const count = bytes.length / BYTES_OF_TYPE[type] / channelCount;
  const channels = channelCount > 1 ? channelsOf(sampleAt, count, channelCount, FULL_SCALE[type]) : undefined;
  const at = channels?.first ?? sampleAt;
  // Opaque pixels of four bytes read as floats that are all voids.
  const isAllVoid = () => channels && meanOver(count, (i) => Number(Math.abs(at(i)) < 1e30)) === 0;
  const isPlausible = type !== 'float32' || (isPlausibleAsFloats(at, count) && !isAllVoid());
  return { type, order, count, at, channels, roughness: isPlausible ? roughness(at, count) : Infinity };
}

export function samplesOf({ count, at }: Reading): Float32Array {
  const values = new Float32Array(count);
  for (let i = 0; i < count; i++) values[i] = at(i);
  return values;
}

const smoothestFirst = (a: Reading, b: Reading) => a.roughness - b.roughness;

/** The sample types that the file's name and length allow. */
function possibleTypes(
  { name, bytes }: NamedFile,
  { sampleType, size, channels = 1 }: ReadOptions,
): SampleType[] {
  const all = Object.keys(BYTES_OF_TYPE) as SampleType[];
  const types = sampleType ? [sampleType] : size ? all : (TYPES_OF_EXTENSION[extensionOf(name)] ?? all);
  return types.filter((type) => {
    const count = bytes.length / BYTES_OF_TYPE[type] / channels;
    return size ? count === size[0] * size[1] : Number.isInteger(count);
  });
}

/** The ways to read the bytes that are about as smooth as the smoothest, each type in its better byte order. */
function likelyReadings(file: NamedFile, options: ReadOptions): Reading[] {
  const { sampleType, byteOrder, channels } = options;
  const readings = possibleTypes(file, options).map((type) => {
    const first = readingOf(file.bytes, type, byteOrder ?? 'little', channels);
    const big = byteOrder || type === 'uint8' ? first : readingOf(file.bytes, type, 'big', channels);
    return big.roughness < 0.9 * first.roughness ? big : first;
  });
  const signed = readings.find(({ type }) => type === 'int16');
  const loser = signed && crossesSeaLevel(signed.at, signed.count) ? 'uint16' : 'int16';
  const candidates = sampleType ? readings : readings.filter(({ type }) => type !== loser);
  if (channels && channels > 1) candidates.sort(smoothestFirst);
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
  const channels = reading?.channels ? `--channels ${reading.channels.count} ` : '';
  const guess =
    reading && best && (!next || next.bend > 1.2 * best.bend) && reading.roughness < NOISE
      ? ` (the data suggests ${channels}--size ${best.width}x${reading.count / best.width})`
      : '';
  return new InputError(
    `This is no known format, and as a RAW its size is ambiguous: ${byteCount} bytes make no square heightmap. ` +
      `If it is not cut off, pass --size WIDTHxHEIGHT${guess}${channels ? '' : ', or --channels if it has several'}.`,
  );
}

interface Layout {
  readonly reading: Reading;
  readonly width: number;
}

/** The layout with as many channels as the options say, or the reason why there is none. */
function findLayout(file: NamedFile, options: ReadOptions): Layout | InputError {
  const { size, sampleType, byteOrder, channels = 1 } = options;
  const readings = likelyReadings(file, options);
  if (size) {
    if (readings.length > 0) return { reading: readings[0], width: size[0] };
    const each = sampleType ? `${BYTES_OF_TYPE[sampleType]}` : '1, 2 or 4';
    return new InputError(
      `${file.bytes.length} bytes are not ${[...size, ...(channels > 1 ? [channels] : [])].join('×')} samples of ${each} bytes each. ` +
        'The file is cut off, or --size or --channels is wrong.',
    );
  }
  for (const reading of readings) {
    const isNoise = reading.roughness >= NOISE && reading.count > 256;
    const side = Math.sqrt(reading.count);
    if (isNoise && Number.isInteger(side) && !sampleType && !byteOrder) {
      return new InputError(
        `This is no known format, and as a RAW it holds only noise. To read it anyway, pass --size ${side}x${side}.`,
      );
    }
    const width = isNoise && Number.isInteger(side) ? side : certainWidth(reading);
    if (width) return { reading, width };
  }
  return unknownSize(file.bytes.length, readings[0]);
}

/** The ways to read the bytes as a picture with several channels, the smoothest first. */
function pictureReadings(file: NamedFile, options: ReadOptions, inDoubt: boolean): Reading[] {
  const { bytes } = file;
  const signed = bytes.length % 2 === 0 ? readingOf(bytes, 'int16', 'little') : undefined;
  if (signed && runsThroughZero(signed.at, signed.count)) return [];
  const readings = [];
  for (const channels of [4, 3, 2]) {
    for (const type of possibleTypes(file, { ...options, channels })) {
      if (type === 'int16') continue;
      const orders = type === 'uint8' ? (['little'] as const) : BYTE_ORDERS;
      readings.push(orders.map((order) => readingOf(bytes, type, order, channels)).sort(smoothestFirst)[0]);
    }
  }
  // Bytes that are no plausible floats are infinitely rough, and their channels are chance.
  return readings
    .filter((reading) => reading.roughness < Infinity && isPicture(reading, inDoubt))
    .sort(smoothestFirst);
}

/** Whether samples that read as one channel are more likely two equal channels with half the bits each. */
function hidesTwoChannels({ bytes }: NamedFile, whole: Reading): boolean {
  if (whole.type === 'uint8') return false;
  const halves = readingOf(bytes, whole.type === 'float32' ? 'uint16' : 'uint8', whole.order, 2);
  const { first, last, isInterleaved } = halves.channels!;
  for (let i = 0; i < halves.count; i++) if (first(i) !== last(i)) return false;
  // Two equal bytes side by side are the same height in 16 bits.
  if (isInterleaved) return halves.type === 'uint16' && halves.roughness > 0;
  return halves.roughness < 0.9 * whole.roughness;
}

function chooseLayout(file: NamedFile, options: ReadOptions): Layout | InputError {
  if (options.size) checkSize(...options.size);
  const asGiven = findLayout(file, options);
  if (options.channels) return asGiven;
  const single = asGiven instanceof InputError ? undefined : asGiven.reading;
  // The bytes of ground that repeats itself can look like equal channels, of noise.
  const pictures = pictureReadings(file, options, !single || options.size !== undefined).filter(
    ({ roughness }) => !single || roughness < NOISE || single.roughness >= NOISE,
  );
  if (pictures.length === 0) {
    if (!single || options.sampleType || !hidesTwoChannels(file, single)) return asGiven;
    return new InputError(
      'As a RAW this seems to have two equal channels. To take the first, pass --channels 2; if it has only one, --channels 1.',
    );
  }
  const greys = pictures
    .filter(({ channels }) => channels!.isGrey)
    .map(({ type, channels }) =>
      findLayout(file, { ...options, channels: channels!.count, sampleType: type }),
    );
  if (greys.length > 0) return greys.find((layout) => !(layout instanceof InputError)) ?? greys[0];
  const { count } = pictures[0].channels!;
  return new InputError(
    `As a RAW this is a colour picture with ${count} channels. To take the first for the heights, pass --channels ${count}.`,
  );
}

export function readRaw(file: NamedFile, options: ReadOptions): Heightmap {
  const chosen = chooseLayout(file, options);
  if (chosen instanceof InputError) throw chosen;
  const { reading, width } = chosen;
  const { type, order, count, channels } = reading;
  checkSize(width, count / width);
  const values = samplesOf(reading);
  const layout = `${width}×${count / width} ${type}${type === 'uint8' ? '' : `, ${order}-endian`}`;
  const notes = [
    `A RAW has no header. Read as ${layout}; --size, --sample-type, --byte-order and --flip override that.`,
  ];
  if (/^(bil|bip|bsq|flt)$/.test(extensionOf(file.name)) && !options.size)
    notes.unshift('Its .hdr, which gives its layout and its cell size, did not come with it.');
  if (channels) notes.push(`Took the first of ${channels.count} channels; --channels overrides that.`);
  if (channels?.alpha && !options.ignoreAlpha) {
    for (let i = 0; i < count; i++) if (channels.alpha(i) === 0) values[i] = NaN;
    if (values.includes(NaN)) notes.push(TRANSPARENCY_NOTE);
  }
  const guessed = { sampleType: type, byteOrder: order, size: [width, count / width] } as const;
  const grid = { format: 'RAW', width, height: count / width, values, guessed, notes };
  if (type === 'uint8' || type === 'uint16') {
    return { ...grid, fullScale: FULL_SCALE[type], unitless: true, step: 1 };
  }
  notes.push(...markVoids(values, options.nodata));
  return { ...grid, ...(type === 'int16' ? { step: 1 } : scaleOfReals(values)) };
}
