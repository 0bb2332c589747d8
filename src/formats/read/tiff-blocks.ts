/** Reads a TIFF's strips and tiles, and mends what geotiff.js gets wrong in them without a word. */
import { type GeoTIFFImage, getDecoder, type Pool } from 'geotiff';
import { bytesOf } from '../files.js';

type Parameters = globalThis.Parameters<typeof getDecoder>[1];

const NO_COMPRESSION = 1;
const LERC = 34_887;
/** By the second of a file's LERC parameters: none, Deflate and Zstandard. */
const COMPRESSIONS_AROUND_LERC = [NO_COMPRESSION, 8, 50_000];
const HORIZONTAL = 2;
const FLOAT = 3;

function swapBytes(buffer: ArrayBufferLike, sampleBytes: number): ArrayBufferLike {
  const bytes = new Uint8Array(buffer);
  for (let at = 0; at < bytes.length; at += sampleBytes) {
    for (let low = at, high = at + sampleBytes - 1; low < high; low++, high--) {
      [bytes[low], bytes[high]] = [bytes[high], bytes[low]];
    }
  }
  return buffer;
}

const inflate = async (compression: number, parameters: Parameters, buffer: ArrayBufferLike) =>
  (await getDecoder(compression, { ...parameters, predictor: 1 })).decode(buffer);

/** LERC keeps a mask beside its values, which the library drops. It stands for NaN, or for an 8-bit alpha band. */
async function decodeLerc(image: GeoTIFFImage, parameters: Parameters, buffer: ArrayBufferLike) {
  const { default: lerc } = await import('lerc');
  const settings = (await image.fileDirectory.loadValue('LercParameters')) as ArrayLike<number> | undefined;
  const around = COMPRESSIONS_AROUND_LERC[settings?.[1] ?? 0];
  const blob = await inflate(around, parameters, buffer);
  const { width, height, pixels, mask, bandMasks } = lerc.decode(blob, { returnPixelInterleavedDims: true });
  const count = width * height;
  const pixelBytes = image.planarConfiguration === 1 ? image.getBytesPerPixel() : image.getSampleByteSize(0);
  const bandBytes = pixels[0].byteLength / count;
  if (!mask && bandBytes === pixelBytes) return pixels[0].buffer;

  // Bytes that are all ones are opaque as alpha, and NaN in either byte order.
  const block = new Uint8Array(count * pixelBytes).fill(255);
  const masked = image.getSampleFormat() === FLOAT ? 255 : 0;
  pixels.map(bytesOf).forEach((band, index) => {
    const isValid = bandMasks?.[index] ?? mask;
    for (let i = 0; i < count; i++) {
      const at = i * pixelBytes + index * bandBytes;
      if (isValid && !isValid[i]) block.fill(masked, at, (i + 1) * pixelBytes);
      else for (let byte = 0; byte < bandBytes; byte++) block[at + byte] = band[i * bandBytes + byte];
    }
  });
  return block.buffer;
}

/** The library undoes a predictor as if every file were little-endian, so it is shown little-endian samples. */
async function decodeBigEndian(sampleBytes: number, parameters: Parameters, inflated: ArrayBufferLike) {
  if (parameters.predictor === 1) return inflated;
  const differences = parameters.predictor === HORIZONTAL ? swapBytes(inflated, sampleBytes) : inflated;
  return swapBytes(await (await getDecoder(NO_COMPRESSION, parameters)).decode(differences), sampleBytes);
}

/** Where the library's own decoder would be wrong, a pool to give it instead. */
export function decoderOf(image: GeoTIFFImage): Pool | undefined {
  const sampleBytes = image.getBitsPerSample() / 8;
  const isLerc = image.fileDirectory.getValue('Compression') === LERC;
  if (!isLerc && (image.littleEndian || sampleBytes <= 1)) return undefined;
  const bindParameters: Pool['bindParameters'] = (compression, parameters) => ({
    decode: async (buffer) =>
      isLerc
        ? decodeLerc(image, parameters, buffer)
        : decodeBigEndian(sampleBytes, parameters, await inflate(compression, parameters, buffer)),
  });
  return { bindParameters } as Pool;
}

/** Gives one band some rows at a time, with the index of their first sample, so that memory never holds it whole. */
export async function readBand(
  image: GeoTIFFImage,
  band: number,
  take: (samples: ArrayLike<number>, start: number) => void,
): Promise<void> {
  const [width, height] = [image.getWidth(), image.getHeight()];
  const rows = image.getTileHeight() * Math.ceil(256 / image.getTileHeight());
  for (let top = 0; top < height; top += rows) {
    const window = [0, top, width, Math.min(top + rows, height)];
    take(
      await image.readRasters({ window, samples: [band], interleave: true, pool: decoderOf(image) }),
      top * width,
    );
  }
}

/** Where each strip or tile starts in the file, and its bytes. A sparse file leaves some out, with a length of 0. */
export async function blocksOf(image: GeoTIFFImage): Promise<{ offsets: number[]; lengths: number[] }> {
  const kind = image.isTiled ? 'Tile' : 'Strip';
  const load = async (tag: `${typeof kind}${'Offsets' | 'ByteCounts'}`) =>
    Array.from((await image.fileDirectory.loadValue(tag)) as ArrayLike<number>, Number);
  return { offsets: await load(`${kind}Offsets`), lengths: await load(`${kind}ByteCounts`) };
}
