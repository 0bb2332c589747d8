/** Terragen's `.ter`: a few chunks with no lengths, then signed 16-bit heights, south row first. */
import { viewOf } from '../files.js';
import { checkSize, cutOff, decoding, type Heightmap } from './heightmap.js';

const SIGNATURE_BYTES = 16;
/** The bytes that follow each chunk's name, before the chunk of heights. */
const CHUNK_BYTES = new Map(Object.entries({ SIZE: 4, XPTS: 4, YPTS: 4, SCAL: 12, CRAD: 4, CRVM: 4 }));
/** The metres in a terrain unit, where the file does not say. */
const DEFAULT_SCALE = 30;

/** Where each chunk's content starts. */
function chunksOf(bytes: Uint8Array): Partial<Record<string, number>> {
  const starts: Record<string, number> = {};
  for (let at = SIGNATURE_BYTES; at + 8 <= bytes.length;) {
    const name = String.fromCharCode(...bytes.subarray(at, at + 4));
    const length = CHUNK_BYTES.get(name);
    if (length === undefined && name !== 'ALTW') throw new Error(`byte ${at} starts no chunk that is known`);
    starts[name] = at + 4;
    if (length === undefined) break;
    at += 4 + length;
  }
  return starts;
}

export function readTerragen(bytes: Uint8Array): Promise<Heightmap> {
  return decoding('Terragen file', () => {
    const view = viewOf(bytes);
    const { SIZE, XPTS, YPTS, SCAL, ALTW } = chunksOf(bytes);
    if (!SIZE || !ALTW) throw cutOff('Terragen file', 'it lacks its size or its heights');
    const side = view.getUint16(SIZE, true) + 1;
    const [width, height] = [XPTS, YPTS].map((at) => (at ? view.getUint16(at, true) : side));
    checkSize(width, height);
    if (bytes.length < ALTW + 4 + 2 * width * height)
      throw cutOff('Terragen file', `it is too short for ${width}×${height} heights`);
    const scale = [0, 4, 8].map((at) => (SCAL ? view.getFloat32(SCAL + at, true) : DEFAULT_SCALE));
    if (!scale.every((metres) => metres > 0 && metres < Infinity))
      throw new Error(`its scale is ${scale.join(', ')}`);

    const [east, south, up] = scale;
    const [perCode, base] = [view.getInt16(ALTW, true) / 65_536, view.getInt16(ALTW + 2, true)];
    const values = new Float32Array(width * height);
    for (let row = height - 1, at = ALTW + 4; row >= 0; row--) {
      for (let column = 0; column < width; column++, at += 2)
        values[row * width + column] = (base + view.getInt16(at, true) * perCode) * up;
    }
    const notes = SCAL
      ? []
      : [`The file gives no scale, so Terragen's ${DEFAULT_SCALE} m a unit was assumed.`];
    return { format: 'Terragen terrain', width, height, values, cell: [east, south], notes };
  });
}
