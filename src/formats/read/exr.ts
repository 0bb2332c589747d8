import { InputError } from '../../base/input-error.js';
import { exrLibrary } from '../exr-library.js';
import { viewOf } from '../files.js';
import { markVoids, scaleOfReals } from './elevations.js';
import { checkSize, cutOff, decoding, type Heightmap, type ReadOptions } from './heightmap.js';
import type { PictureSamples } from './picture.js';

const HEIGHT_CHANNELS = [/(^|\.)(height|elevation)$/i, /(^|\.)R$/i, /(^|\.)Y$/i, /^(?!(.*\.)?A$)/i, /./];

/** No compression of EXR shrinks even a flat picture further than this. */
const BEST_RATIO = 20_000;

/** The codes of DWAA and DWAB compression, which the library lacks. */
const DWA = [8, 9];

/** Walks the header's attributes (name, type, length, value) to the data window, before anything is decoded. */
function checkHeader(bytes: Uint8Array): void {
  const view = viewOf(bytes);
  for (let at = 8; bytes[at] > 0;) {
    const nameEnd = bytes.indexOf(0, at);
    const value = bytes.indexOf(0, nameEnd + 1) + 5;
    if (nameEnd < 0 || value < at) break;
    const name = new TextDecoder().decode(bytes.subarray(at, nameEnd));
    if (name === 'compression' && DWA.includes(bytes[value])) {
      throw new InputError(
        'The EXR has DWA compression, which cannot be read. Download or save it as a PNG, or with ZIP compression.',
      );
    }
    if (name === 'dataWindow') {
      const [minX, minY, maxX, maxY] = [0, 4, 8, 12].map((offset) => view.getInt32(value + offset, true));
      const [width, height] = [maxX - minX + 1, maxY - minY + 1];
      checkSize(width, height);
      if (BEST_RATIO * bytes.length >= 2 * width * height) return;
      throw cutOff('EXR', `it is too short for ${width}×${height} pixels`);
    }
    at = value + view.getUint32(value - 4, true);
  }
  throw new Error('its header gives no size');
}

/** Whether green is a picture's green: neither a copy of red nor unused. */
function isColourful(red: Float32Array, green: Float32Array): boolean {
  let [difference, total] = [0, 0];
  for (let i = 0; i < red.length; i++) {
    difference += Math.abs(red[i] - green[i]) || 0;
    total += Math.abs(green[i]) || 0;
  }
  return total > 0 && difference > 0.03 * total;
}

/** Red, green, blue and alpha where the file has them, and otherwise its one channel. */
export async function decodeExrPicture(bytes: Uint8Array): Promise<PictureSamples> {
  const { decodeExr } = await exrLibrary();
  return decoding('EXR', () => {
    checkHeader(bytes);
    const { width, height, layers } = decodeExr(bytes);
    const names = layers[0].channelNamesAlphabetical;
    const named = (pattern: RegExp) => names.filter((name) => pattern.test(name));
    const colours = [/(^|\.)R$/i, /(^|\.)G$/i, /(^|\.)B$/i].flatMap(named);
    const channels =
      colours.length === 3
        ? [...colours, ...named(/(^|\.)A$/i).slice(0, 1)]
        : HEIGHT_CHANNELS.flatMap(named).slice(0, 1);
    const data = layers[0].getInterleavedPixels(channels);
    if (data?.length !== width * height * channels.length)
      throw new Error('its pixels do not fill its display window');
    return { width, height, channels: channels.length, data, fullScale: 1 };
  });
}

export async function readExr(bytes: Uint8Array, options: ReadOptions): Promise<Heightmap> {
  const { decodeExr } = await exrLibrary();
  return decoding('EXR', () => {
    checkHeader(bytes);
    const { width, height, layers } = decodeExr(bytes);
    const [layer] = layers;
    const names = layer.channelNamesAlphabetical;
    const [channel] = HEIGHT_CHANNELS.flatMap((pattern) => names.filter((name) => pattern.test(name)));
    const values = layer.getInterleavedPixels([channel]);
    if (values?.length !== width * height) throw new Error('its pixels do not fill its display window');
    const green = channel === 'R' && !options.encoding && layer.getInterleavedPixels(['G']);
    if (green && isColourful(values, green)) {
      throw new InputError(
        'This is a colour picture and not a heightmap. To use its red channel anyway, pass --encoding plain.',
      );
    }
    const notes = markVoids(values, options.nodata);
    if (names.length > 1) notes.push(`Took channel ${channel} of ${names.join(', ')} for the height.`);
    return { format: 'EXR', width, height, values, notes, ...scaleOfReals(values) };
  });
}
