/** A PNG writer of the tests' own, since libraries write few of the kinds that exist. */
import { crc32, deflateSync } from 'node:zlib';

export const CHANNELS = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
const ADAM7 = ['0088', '4088', '0448', '2044', '0224', '1022', '0112'].map((pass) => [...pass].map(Number));

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), Buffer.from(data)]);
  const bytes = Buffer.alloc(body.length + 8);
  bytes.writeUInt32BE(body.length - 4);
  body.copy(bytes, 4);
  bytes.writeUInt32BE(crc32(body), body.length + 4);
  return bytes;
}

function scanline(samples, depth) {
  const line = Buffer.alloc(1 + Math.ceil((samples.length * depth) / 8));
  samples.forEach((sample, i) => {
    if (depth === 16) line.writeUInt16BE(sample, 1 + 2 * i);
    else line[1 + ((i * depth) >> 3)] |= sample << (8 - depth - ((i * depth) & 7));
  });
  return line;
}

/** `pixelAt` gives a pixel's samples. `scanlines` replaces the pixels, and `chunks` come before them. */
export function makePng({
  width,
  height,
  depth = 8,
  colourType = 0,
  interlaced = false,
  pixelAt,
  scanlines,
  chunks = {},
}) {
  const lines = [];
  for (const [startX, startY, stepX, stepY] of scanlines ? [] : interlaced ? ADAM7 : [[0, 0, 1, 1]]) {
    for (let y = startY; y < height && startX < width; y += stepY) {
      const samples = [];
      for (let x = startX; x < width; x += stepX) samples.push(...pixelAt(x, y));
      lines.push(scanline(samples, depth));
    }
  }
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, colourType, 0, 0, Number(interlaced)]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', header),
    ...Object.entries(chunks).map(([type, data]) => chunk(type, data)),
    chunk('IDAT', deflateSync(scanlines ?? Buffer.concat(lines))),
    chunk('IEND', []),
  ]);
}
