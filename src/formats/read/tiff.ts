/** TIFF and GeoTIFF. */
import { fromArrayBuffer, type GeoTIFFImage, getDecoder, type Pool } from 'geotiff';
import { InputError } from '../../base/input-error.js';
import { MAX_HEIGHT_METRES } from '../../terrain/space.js';
import type { Progress } from '../files.js';
import { flipRows, rangeOf } from '../grid.js';
import { markVoids, scaleOfReals } from './elevations.js';
import { checkSize, cutOff, decoding, type Heightmap, type ReadOptions } from './heightmap.js';
import { heightsOfPicture, type Picture, type PictureSamples } from './picture.js';
import { georeferenceOf, verticalScaleOf } from './tiff-geo.js';

const HORIZONTAL = 2;

function swapBytes(buffer: ArrayBufferLike, sampleBytes: number): ArrayBufferLike {
  const bytes = new Uint8Array(buffer);
  for (let at = 0; at < bytes.length; at += sampleBytes) {
    for (let low = at, high = at + sampleBytes - 1; low < high; low++, high--) {
      [bytes[low], bytes[high]] = [bytes[high], bytes[low]];
    }
  }
  return buffer;
}

/**
 * geotiff.js undoes a predictor as if every file were little-endian, which silently garbles big-endian ones.
 * Where needed, this replaces the library's pool with one that shows its predictor little-endian samples.
 */
function decoderOf(image: GeoTIFFImage): Pool | undefined {
  const sampleBytes = image.getBitsPerSample() / 8;
  if (image.littleEndian || sampleBytes <= 1) return undefined;
  const bindParameters: Pool['bindParameters'] = (compression, parameters) => ({
    async decode(buffer) {
      const inflated = await (await getDecoder(compression, { ...parameters, predictor: 1 })).decode(buffer);
      if (parameters.predictor === 1) return inflated;
      const differences = parameters.predictor === HORIZONTAL ? swapBytes(inflated, sampleBytes) : inflated;
      return swapBytes(await (await getDecoder(1, parameters)).decode(differences), sampleBytes);
    },
  });
  return { bindParameters } as Pool;
}

const UNSIGNED = 1;
const FLOAT = 3;
const WHITE_IS_ZERO = 0;
const RGB = 2;
const PALETTE = 3;

/** The library reads missing bytes as zeros. */
async function checkComplete(image: GeoTIFFImage, fileBytes: number): Promise<void> {
  const kind = image.isTiled ? 'Tile' : 'Strip';
  const offsets = (await image.fileDirectory.loadValue(`${kind}Offsets`)) as ArrayLike<number>;
  const lengths = (await image.fileDirectory.loadValue(`${kind}ByteCounts`)) as ArrayLike<number>;
  const end = Array.from(offsets).reduce((max, at, i) => Math.max(max, Number(at) + Number(lengths[i])), 0);
  if (end > fileBytes) throw cutOff('TIFF', `it has ${fileBytes} bytes of ${end}`);
  if (end === 0) throw cutOff('TIFF', 'it holds no pixels');
}

/** Reads a band of rows at a time, so that memory holds the samples only once. */
async function readFirstBand(image: GeoTIFFImage, progress: Progress): Promise<Float32Array> {
  const [width, height] = [image.getWidth(), image.getHeight()];
  const values = new Float32Array(width * height);
  const rows = image.getTileHeight() * Math.ceil(256 / image.getTileHeight());
  for (let top = 0; top < height; top += rows) {
    const window = [0, top, width, Math.min(top + rows, height)];
    values.set(
      await image.readRasters({ window, samples: [0], interleave: true, pool: decoderOf(image) }),
      top * width,
    );
    progress(top / height, 'Reading');
  }
  return values;
}

async function readColours(image: GeoTIFFImage, photometric: number): Promise<Picture> {
  const [width, height] = [image.getWidth(), image.getHeight()];
  const data = (await image.readRGB({
    interleave: true,
    enableAlpha: true,
    pool: decoderOf(image),
  })) as Picture['data'];
  const fullScale = photometric === RGB ? 2 ** image.getBitsPerSample() - 1 : 255;
  const lossy = photometric !== RGB && photometric !== PALETTE;
  return { format: 'TIFF', width, height, channels: data.length / (width * height), data, fullScale, lossy };
}

async function readSamples(
  image: GeoTIFFImage,
  isGeoreferenced: boolean,
  options: ReadOptions,
  progress: Progress,
): Promise<Heightmap> {
  const photometric = Number(image.fileDirectory.getValue('PhotometricInterpretation') ?? 1);
  const [sampleFormat, bits] = [image.getSampleFormat(), image.getBitsPerSample()];
  if (photometric >= RGB && sampleFormat === UNSIGNED && bits <= 16) {
    return heightsOfPicture(await readColours(image, photometric), options);
  }
  const values = await readFirstBand(image, progress);
  const grid = {
    format: isGeoreferenced ? 'GeoTIFF' : 'TIFF',
    width: image.getWidth(),
    height: image.getHeight(),
    values,
  };
  const nodata = options.nodata ?? image.getGDALNoData() ?? undefined;
  const { scale, offset, notes } = await verticalScaleOf(image);
  if (image.getSamplesPerPixel() > 1) notes.push(`Took the first of ${image.getSamplesPerPixel()} bands.`);

  if (sampleFormat === UNSIGNED && scale === 1 && offset === 0) {
    const fullScale = 2 ** bits - 1;
    for (let i = 0; i < values.length; i++) {
      if (values[i] === nodata) values[i] = NaN;
      else if (photometric === WHITE_IS_ZERO) values[i] = fullScale - values[i];
    }
    const unitless = !isGeoreferenced || rangeOf(values)[1] > MAX_HEIGHT_METRES;
    return { ...grid, format: `${bits}-bit ${grid.format}`, fullScale, unitless, step: 1, notes };
  }
  if (sampleFormat !== UNSIGNED) notes.push(...markVoids(values, nodata));
  for (let i = 0; i < values.length; i++) values[i] = values[i] === nodata ? NaN : values[i] * scale + offset;
  return { ...grid, notes, ...(sampleFormat === FLOAT ? scaleOfReals(values) : { step: Math.abs(scale) }) };
}

async function openImage(bytes: Uint8Array) {
  const isWholeBuffer = bytes.length === bytes.buffer.byteLength;
  const tiff = await fromArrayBuffer((isWholeBuffer ? bytes : new Uint8Array(bytes)).buffer as ArrayBuffer);
  // Arrays that the library loads lazily, it reads as little-endian whatever the file is.
  tiff.parser.eager = true;
  const image = await tiff.getImage();
  if (!image.getWidth()) throw cutOff('TIFF', 'its directory is missing');
  checkSize(image.getWidth(), image.getHeight());
  if (image.isTiled) checkSize(image.getTileWidth(), image.getTileHeight());
  await checkComplete(image, bytes.length);
  const orientation = Number((await image.fileDirectory.loadValue('Orientation')) ?? 1);
  if (orientation !== 1 && orientation !== 4) {
    throw new InputError(
      'The TIFF is stored turned or mirrored. Save it again with its first row at the top.',
    );
  }
  return { image, orientation };
}

/** The TIFF as a picture. Float samples run from 0 to 1. */
export function decodeTiff(bytes: Uint8Array): Promise<PictureSamples> {
  return decoding('TIFF', async () => {
    const { image, orientation } = await openImage(bytes);
    const [width, height, format] = [image.getWidth(), image.getHeight(), image.getSampleFormat()];
    if (format !== UNSIGNED && format !== FLOAT) throw new Error('its samples are signed');
    const photometric = Number(image.fileDirectory.getValue('PhotometricInterpretation') ?? 1);
    const fullScale = format === FLOAT ? 1 : 2 ** image.getBitsPerSample() - 1;
    const samples = photometric === RGB ? [0, 1, 2] : [0];
    const read = async () =>
      Float32Array.from(await image.readRasters({ samples, interleave: true, pool: decoderOf(image) }));
    const picture =
      photometric >= RGB && format === UNSIGNED
        ? await readColours(image, photometric)
        : { width, height, channels: samples.length, fullScale, data: await read() };
    if (photometric === WHITE_IS_ZERO) picture.data.set(picture.data.map((value) => fullScale - value));
    if (orientation === 4) flipRows(picture.data, width * picture.channels);
    return picture;
  });
}

export function readTiff(bytes: Uint8Array, options: ReadOptions, progress: Progress): Promise<Heightmap> {
  return decoding('TIFF', async () => {
    const { image, orientation } = await openImage(bytes);
    const place = await georeferenceOf(image);
    const heightmap = await readSamples(image, place !== undefined, options, progress);
    if (place ? place.isSouthFirst : orientation === 4) flipRows(heightmap.values, heightmap.width);
    return { ...heightmap, cell: place?.cell, notes: [...heightmap.notes, ...(place?.notes ?? [])] };
  });
}
