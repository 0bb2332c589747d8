/** BMP of 1 to 32 bits, plain, run-length coded or with bit fields. */
import { decode } from 'bmp-ts';
// The package of that name, and not Node's module.
import { Buffer as PortableBuffer } from 'buffer/index.js';
import { viewOf } from '../files.js';
import { checkSize, cutOff, decoding } from './heightmap.js';
import { type Picture, withoutAlphaChannel } from './picture.js';

/** Where the header holds each field. */
const AT = { pixels: 10, headerSize: 14, width: 18, height: 22, bits: 28, compression: 30, length: 34 };
const [PLAIN, RUN_LENGTH_8, RUN_LENGTH_4, BIT_FIELDS, ALPHA_BIT_FIELDS] = [0, 1, 2, 3, 6];
const SHORTEST_HEADER = 40;

export function decodeBmp(bytes: Uint8Array): Promise<Picture> {
  return decoding('BMP', () => {
    const field = (at: number) => viewOf(bytes).getInt32(at, true);
    if (field(AT.headerSize) < SHORTEST_HEADER) throw new Error('it is in the format of OS/2');
    const [width, height, compression] = [field(AT.width), Math.abs(field(AT.height)), field(AT.compression)];
    checkSize(width, height);
    if (![PLAIN, RUN_LENGTH_8, RUN_LENGTH_4, BIT_FIELDS, ALPHA_BIT_FIELDS].includes(compression))
      throw new Error(`it has compression ${compression}`);
    const isCoded = compression === RUN_LENGTH_8 || compression === RUN_LENGTH_4;
    if (isCoded && field(AT.pixels) + field(AT.length) > bytes.length)
      throw cutOff('BMP', `it ends after ${bytes.length} bytes`);

    const copy = PortableBuffer.from(bytes) as unknown as Buffer;
    const hasPalette = bytes[AT.bits] <= 8;
    // A long header's bit fields mean nothing in a plain picture and are often 0, but the library would use them.
    if (compression === PLAIN && !hasPalette) copy.writeUInt32LE(SHORTEST_HEADER, AT.headerSize);
    const decoded = decode(copy, { toRGBA: true });
    const data = new Uint8Array(decoded.data.buffer, decoded.data.byteOffset, decoded.data.length);
    const picture = { format: 'BMP', width, height, channels: 4, data, fullScale: 255 };
    const hasFields = compression === BIT_FIELDS || compression === ALPHA_BIT_FIELDS;
    const hasAlpha =
      hasFields && bytes[AT.bits] !== 24 && data.some((value, at) => at % 4 === 3 && value < 255);
    return hasAlpha ? picture : withoutAlphaChannel(picture);
  });
}
