import { concatBytes } from '@noble/hashes/utils.js';
import { decode } from 'jpeg-js';
import { InputError } from '../../base/input-error.js';
import { viewOf } from '../files.js';
import { checkSize, cutOff, decoding, type Heightmap, type ReadOptions } from './heightmap.js';
import { heightsOfPicture, type Picture } from './picture.js';

const START_OF_SCAN = 0xda;
const END_OF_IMAGE = 0xd9;
const EXIF = 0xe1;
/** This segment says how the colours are coded. */
const ADOBE = 0xee;
const FRAMES = [0xc0, 0xc1, 0xc2];

/** The segments before the pixels, by marker. */
function* segmentsOf(bytes: Uint8Array): Generator<{ marker: number; at: number; data: Uint8Array }> {
  for (let at = 2; at + 4 <= bytes.length && bytes[at] === 0xff;) {
    const marker = bytes[at + 1];
    const end = marker === 0xff ? at + 1 : at + 2 + viewOf(bytes).getUint16(at + 2);
    yield { marker, at, data: bytes.subarray(at + 4, end) };
    if (marker === START_OF_SCAN) return;
    at = end;
  }
}

const holds = (bytes: Uint8Array, run: readonly number[]): boolean =>
  bytes.some((_, at) => run.every((byte, i) => bytes[at + i] === byte));

/** Only cameras record an exposure time: EXIF tag 0x829a, a rational, in either byte order. */
const isFromCamera = (bytes: Uint8Array): boolean =>
  [...segmentsOf(bytes)].some(
    ({ marker, data }) =>
      marker === EXIF && (holds(data, [0x82, 0x9a, 0, 5]) || holds(data, [0x9a, 0x82, 5, 0])),
  );

/** The same pixels without EXIF, profiles or comments, so that every decoder shows them alike. */
export function withoutMetadata(bytes: Uint8Array): Uint8Array {
  const segments = [...segmentsOf(bytes)];
  const kept = segments.flatMap(({ marker, at }, index) =>
    marker >= EXIF && marker !== ADOBE ? [] : bytes.subarray(at, segments[index + 1]?.at),
  );
  return concatBytes(bytes.subarray(0, 2), ...kept);
}

export function decodeJpeg(bytes: Uint8Array): Promise<Picture> {
  return decoding('JPEG', () => {
    const segments = [...segmentsOf(bytes)];
    const frame = segments.find(({ marker }) => FRAMES.includes(marker))?.data;
    const [width, height] = frame ? [3, 1].map((at) => viewOf(frame).getUint16(at)) : [2, 2];
    checkSize(width, height);
    // Each 8×8 pixels take a bit at the very least.
    if (8 * 64 * bytes.length < width * height)
      throw cutOff('JPEG', `it is too short for ${width}×${height} pixels`);
    const end = bytes.findLastIndex((byte, at) => byte === END_OF_IMAGE && bytes[at - 1] === 0xff);
    if (end <= (segments.at(-1)?.at ?? 0)) throw cutOff('JPEG', 'it has no end marker');
    const { data } = decode(bytes, {
      useTArray: true,
      formatAsRGBA: false,
      // The library counts 21 bytes for each pixel, and the largest picture has 8193² of them.
      maxMemoryUsageInMB: 1536,
    });
    return { format: 'JPEG', width, height, channels: 3, data, fullScale: 255, lossy: true };
  });
}

export async function readJpeg(bytes: Uint8Array, options: ReadOptions): Promise<Heightmap> {
  if (!options.encoding && isFromCamera(bytes)) {
    throw new InputError(
      'This is a photograph, not a heightmap. To use its brightness anyway, pass --encoding plain.',
    );
  }
  return heightsOfPicture(await decodeJpeg(bytes), options);
}
