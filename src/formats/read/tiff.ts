/** TIFF and GeoTIFF. */
import { fromArrayBuffer, type GeoTIFF, type GeoTIFFImage } from 'geotiff';
import { InputError } from '../../base/input-error.js';
import type { Progress } from '../files.js';
import { flipRows } from '../grid.js';
import { markLoneExtremes, markValue, markVoids, scaleOfReals, scaleValues } from './elevations.js';
import { checkSize, cutOff, decoding, type Heightmap, type ReadOptions } from './heightmap.js';
import { isSouthFirst, placeOf } from './map/system.js';
import { heightsOfPicture, type Picture, type PictureSamples, TRANSPARENCY_NOTE } from './picture.js';
import type { FindSidecar } from './sidecars.js';
import { blocksOf, decoderOf, readBand } from './tiff-blocks.js';
import { referenceOf, transformOf, valueScaleOf } from './tiff-geo.js';
import {
  alphaBandOf,
  internalMaskOf,
  isSameSize,
  markHidden,
  markSparse,
  type MarkVoid,
} from './tiff-voids.js';

const UNSIGNED = 1;
const FLOAT = 3;
const WHITE_IS_ZERO = 0;
const RGB = 2;
const PALETTE = 3;
const HORIZONTAL_PREDICTOR = 2;
const COMPRESSIONS_NOT_READ: Partial<Record<number, string>> = {
  2: 'CCITT',
  3: 'CCITT',
  4: 'CCITT',
  34_712: 'JPEG 2000',
  34_925: 'LZMA',
  50_002: 'JPEG XL',
  52_546: 'JPEG XL',
};

/** Names what the library cannot decode, where it would only call the file damaged. */
async function checkCoding(image: GeoTIFFImage): Promise<void> {
  const refusal = (what: string, flags: string) =>
    new InputError(`A TIFF with ${what} is not read. Convert it, as with gdal_translate ${flags}.`);
  const compression = COMPRESSIONS_NOT_READ[Number(image.fileDirectory.getValue('Compression'))];
  if (compression) throw refusal(`${compression} compression`, '-co COMPRESS=DEFLATE');
  if (image.getBitsPerSample() < 64) return;
  if (image.getSampleFormat() !== FLOAT) throw refusal('whole or complex numbers of 64 bits', '-ot Float32');
  if (Number(await image.fileDirectory.loadValue('Predictor')) === HORIZONTAL_PREDICTOR)
    throw refusal('64-bit samples and predictor 2', '-ot Float32');
}

/** The library reads missing bytes as zeros. */
async function checkComplete(image: GeoTIFFImage, fileBytes: number): Promise<void> {
  const { offsets, lengths } = await blocksOf(image);
  const end = offsets.reduce((max, at, i) => Math.max(max, at + lengths[i]), 0);
  if (end > fileBytes) throw cutOff('TIFF', `it has ${fileBytes} bytes of ${end}`);
  if (end === 0) throw cutOff('TIFF', 'it holds no pixels');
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

/** Marks the voids that the samples' values do not show, and gives the notes on them. */
type FindVoids = (mark: MarkVoid) => Promise<string[]>;

/** Voids become transparent first, so that their colour has no say in how the others are read. */
async function heightsOfColours(
  picture: Picture,
  nodata: number | null,
  findVoids: FindVoids,
  options: ReadOptions,
) {
  const { width, height, channels, data, fullScale } = picture;
  let rgba = channels === 4 ? data : undefined;
  const widened = () => {
    const wide = new Uint16Array(4 * width * height).fill(fullScale);
    for (let i = 0; i < 3 * width * height; i++)
      wide[i + Math.floor(i / 3)] = data[Math.floor(i / 3) * channels + (i % 3)];
    return wide;
  };
  const mark = (index: number) => void ((rgba ??= widened())[4 * index + 3] = 0);
  await findVoids(mark);
  for (let i = 0, at = 0; nodata !== null && at < data.length; i++, at += channels)
    if (data[at] === nodata && data[at + 1] === nodata && data[at + 2] === nodata) mark(i);
  return heightsOfPicture(rgba ? { ...picture, channels: 4, data: rgba } : picture, options);
}

async function readSamples(
  image: GeoTIFFImage,
  format: string,
  findVoids: FindVoids,
  options: ReadOptions,
  progress: Progress,
): Promise<Heightmap> {
  const photometric = Number(image.fileDirectory.getValue('PhotometricInterpretation') ?? 1);
  const [sampleFormat, bits] = [image.getSampleFormat(), image.getBitsPerSample()];
  if (photometric >= RGB && sampleFormat === UNSIGNED && bits <= 16) {
    const nodata = photometric === RGB ? image.getGDALNoData() : null;
    return heightsOfColours(await readColours(image, photometric), nodata, findVoids, options);
  }
  const [width, height] = [image.getWidth(), image.getHeight()];
  const values = new Float32Array(width * height);
  await readBand(image, 0, (samples, start) => {
    values.set(samples, start);
    progress(start / values.length, 'Reading');
  });
  const notes = await findVoids((index) => (values[index] = NaN));
  const bands = image.getSamplesPerPixel() - ((await alphaBandOf(image)) ? 1 : 0);
  if (bands > 1) notes.push(`Took the first of ${bands} bands.`);
  const nodata = options.nodata ?? image.getGDALNoData() ?? undefined;
  if (sampleFormat === UNSIGNED) markValue(values, nodata);
  else notes.push(...markVoids(values, nodata));

  const { scale, offset } = await valueScaleOf(image);
  const grid = { format, width, height, values, notes, isScaled: scale !== 1 || offset !== 0 };
  if (grid.isScaled) notes.push(...markLoneExtremes(values), scaleValues(values, scale, offset));
  else if (sampleFormat === UNSIGNED) {
    const fullScale = 2 ** bits - 1;
    if (photometric === WHITE_IS_ZERO)
      for (let i = 0; i < values.length; i++) values[i] = fullScale - values[i];
    return { ...grid, format: `${bits}-bit ${format}`, fullScale, unitless: true, step: 1 };
  }
  return { ...grid, ...(sampleFormat === FLOAT ? scaleOfReals(values) : { step: Math.abs(scale) }) };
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
  await checkCoding(image);
  const orientation = Number((await image.fileDirectory.loadValue('Orientation')) ?? 1);
  if (orientation !== 1 && orientation !== 4) {
    throw new InputError(
      'The TIFF is stored turned or mirrored. Save it again with its first row at the top.',
    );
  }
  return { tiff, image, orientation };
}

/** The TIFF as a picture. Float samples run from 0 to 1. */
export function decodeTiff(bytes: Uint8Array): Promise<PictureSamples> {
  return decoding('TIFF', async () => {
    const { image, orientation } = await openImage(bytes);
    const [width, height, format] = [image.getWidth(), image.getHeight(), image.getSampleFormat()];
    if (format !== UNSIGNED && format !== FLOAT) throw new Error('its samples are signed');
    const photometric = Number(image.fileDirectory.getValue('PhotometricInterpretation') ?? 1);
    const fullScale = format === FLOAT ? 1 : 2 ** image.getBitsPerSample() - 1;
    // Picture editors save a fourth channel without calling it alpha.
    const alpha = photometric === RGB && image.getSamplesPerPixel() > 3 ? 3 : await alphaBandOf(image);
    const samples = [...(photometric === RGB ? [0, 1, 2] : [0]), ...(alpha ? [alpha] : [])];
    const read = async () => {
      const data = await image.readRasters({ samples, interleave: true, pool: decoderOf(image) });
      return data instanceof Uint8Array || data instanceof Uint16Array ? data : Float32Array.from(data);
    };
    const picture =
      photometric > RGB && format === UNSIGNED
        ? await readColours(image, photometric)
        : { width, height, channels: samples.length, fullScale, data: await read() };
    for (let i = 0; photometric === WHITE_IS_ZERO && i < picture.data.length; i += picture.channels)
      picture.data[i] = fullScale - picture.data[i];
    if (orientation === 4) flipRows(picture.data, width * picture.channels);
    return picture;
  });
}

/** The mask within the file, or in the `.msk` that GDAL writes beside it. */
async function maskOf(tiff: GeoTIFF, image: GeoTIFFImage, fileBytes: number, sidecar: FindSidecar) {
  const internal = await internalMaskOf(tiff, image);
  if (internal) await checkComplete(internal, fileBytes);
  const beside = internal ? undefined : sidecar('msk');
  const mask = beside ? (await openImage(beside.bytes)).image : internal;
  if (mask && !isSameSize(image, mask)) throw new InputError('Its .msk has another size. Take that away.');
  return mask;
}

export function readTiff(
  bytes: Uint8Array,
  options: ReadOptions,
  progress: Progress,
  sidecar: FindSidecar,
): Promise<Heightmap> {
  return decoding('TIFF', async () => {
    const { tiff, image, orientation } = await openImage(bytes);
    const findVoids: FindVoids = async (mark) => {
      await markSparse(image, mark);
      if (options.ignoreAlpha) return [];
      const [mask, alpha] = [await maskOf(tiff, image, bytes.length, sidecar), await alphaBandOf(image)];
      const hidden =
        (mask ? await markHidden(mask, 0, mark) : 0) + (alpha ? await markHidden(image, alpha, mark) : 0);
      return hidden > 0 ? [TRANSPARENCY_NOTE] : [];
    };
    const transform = await transformOf(image);
    const heightmap = await readSamples(image, transform ? 'GeoTIFF' : 'TIFF', findVoids, options, progress);
    const { width, height, values } = heightmap;
    if (transform ? isSouthFirst(transform) : orientation === 4) flipRows(values, width);
    return {
      ...heightmap,
      ...(await referenceOf(image)),
      place: transform && placeOf(transform, width, height),
    };
  });
}
