/** WebP, lossless or lossy, by libwebp. A browser's own decoder would lose the colours of transparent pixels. */
import createDecoder from '@jsquash/webp/codec/dec/webp_dec.js';
import { InputError } from '../../base/input-error.js';
import { nodeFiles } from '../../base/native.js';
import { bytesOf, viewOf } from '../files.js';
import { checkSize, cutOff, decoding } from './heightmap.js';
import { type Picture, withoutAlphaChannel } from './picture.js';

const WASM = '@jsquash/webp/codec/dec/webp_dec.wasm';
const FIRST_CHUNK = 12;

/** Walks the chunks to the pixels, whose own header gives the size. */
function readHeader(bytes: Uint8Array) {
  const view = viewOf(bytes);
  if (view.getUint32(4, true) + 8 > bytes.length) throw cutOff('WebP', `it ends after ${bytes.length} bytes`);
  let hasAlpha = false;
  for (let at = FIRST_CHUNK; ; at += 8 + 2 * Math.ceil(view.getUint32(at + 4, true) / 2)) {
    const type = String.fromCharCode(...bytes.subarray(at, at + 4));
    if (type === 'ANIM') throw new InputError('This is an animated WebP. Save one frame as a PNG.');
    if (type === 'ALPH') hasAlpha = true;
    if (type === 'VP8 ') {
      const [width, height] = [14, 16].map((offset) => view.getUint16(at + offset, true) & 0x3fff);
      return { width, height, hasAlpha, lossy: true };
    }
    if (type === 'VP8L') {
      const bits = view.getUint32(at + 9, true);
      const [width, height] = [0, 14].map((shift) => ((bits >> shift) & 0x3fff) + 1);
      return { width, height, hasAlpha: ((bits >> 28) & 1) === 1, lossy: false };
    }
  }
}

export async function decodeWebp(bytes: Uint8Array): Promise<Picture> {
  // In a browser the bundle holds the WebAssembly. Each picture gets a new decoder, whose memory goes with it.
  const wasmBinary = nodeFiles?.readFileSync(new URL(import.meta.resolve(WASM)));
  const decoder = await createDecoder({ wasmBinary });
  return decoding('WebP', () => {
    const { width, height, hasAlpha, lossy } = readHeader(bytes);
    checkSize(width, height);
    const decoded = decoder.decode(bytes);
    if (!decoded) throw new Error('its pixels do not decode');
    const data = bytesOf(decoded.data);
    const picture = { format: 'WebP', width, height, channels: 4, data, fullScale: 255, lossy };
    return hasAlpha ? picture : withoutAlphaChannel(picture);
  });
}
