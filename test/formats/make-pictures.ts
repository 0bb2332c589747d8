/** Small writers of the formats that we read and do not export. Pixels are lists of samples, north row first. */
import { gzipSync } from 'node:zlib';
import { createTar } from 'nanotar';

const little = (size, ...values) =>
  values.flatMap((value) => Array.from({ length: size }, (_, i) => (value >> (8 * i)) & 255));
const ascii = (text) => [...Buffer.from(text, 'latin1')];
const blueFirst = (pixel) => (pixel.length < 3 ? pixel : [pixel[2], pixel[1], pixel[0], ...pixel.slice(3)]);
const rowsOf = (pixels, width) =>
  Array.from({ length: pixels.length / width }, (_, z) => pixels.slice(z * width, (z + 1) * width));

/** Runs cross the ends of rows, as the first version of TGA allows. */
function packets(stored) {
  const bytes = [];
  for (let at = 0, count; at < stored.length; at += count) {
    for (count = 1; count < 128 && String(stored[at + count]) === String(stored[at]);) count++;
    if (count > 1) bytes.push(127 + count, ...stored[at]);
    else bytes.push((count = Math.min(3, stored.length - at)) - 1, ...stored.slice(at, at + count).flat());
  }
  return bytes;
}

export function tgaOf(width, pixels, { isCoded = false, hasPalette = false, origin = 0, id = '' } = {}) {
  const channels = pixels[0].length;
  const rows = rowsOf(pixels, width).map((row) => (origin & 1 ? row.toReversed() : row));
  const colours = (origin & 2 ? rows : rows.toReversed()).flat().map(blueFirst);
  const palette = hasPalette ? [...new Map(colours.map((colour) => [String(colour), colour])).values()] : [];
  const stored = hasPalette
    ? colours.map((colour) => [3 + palette.map(String).indexOf(String(colour))])
    : colours;
  return Uint8Array.from([
    ...[id.length, Number(hasPalette), (hasPalette ? 1 : channels < 3 ? 3 : 2) + 8 * Number(isCoded)],
    ...[...little(2, 3, palette.length), 8 * channels, ...little(2, 0, 0, width, rows.length)],
    ...[8 * stored[0].length, 16 * origin + (channels % 2 ? 0 : 8), ...ascii(id), ...palette.flat()],
    ...(isCoded ? packets(stored) : stored.flat()),
  ]);
}

/** Grey has a palette. With `hasFields`, the fourth channel is alpha. */
export function bmpOf(
  width,
  pixels,
  { headerSize = 40, isTopFirst = false, hasFields = false, isCoded = false } = {},
) {
  const channels = pixels[0].length;
  const rows = rowsOf(pixels.map(blueFirst), width).map((row) => row.flat());
  const stored = (row) =>
    isCoded ? [...row.flatMap((grey) => [1, grey]), 0, 0] : [...row, ...Array(-row.length & 3).fill(0)];
  const body = (isTopFirst ? rows : rows.toReversed()).flatMap(stored);
  const palette = channels === 1 ? Array.from({ length: 256 }, (_, i) => [i, i, i, 0]).flat() : [];
  const fields = hasFields ? little(4, 0xff0000, 0xff00, 0xff, 0xff000000) : [];
  const start = 14 + headerSize + palette.length;
  return Uint8Array.from([
    ...[
      ...ascii('BM'),
      ...little(4, start + body.length, 0, start, headerSize, width, isTopFirst ? -rows.length : rows.length),
    ],
    ...[
      ...little(2, 1, 8 * channels),
      ...little(4, hasFields ? 3 : Number(isCoded), body.length, 0, 0, 0, 0),
    ],
    ...[...fields, ...Array(headerSize - 40 - fields.length).fill(0), ...palette, ...body],
  ]);
}

export function netpbmOf(width, pixels, most, { isText = false, gap = '\n' } = {}) {
  const magic = `P${(pixels[0].length === 1 ? 2 : 3) + (isText ? 0 : 3)}`;
  const header = `${[magic, width, pixels.length / width, most].join(gap)}\n`;
  const binary = (value) => (most > 255 ? [value >> 8, value & 255] : [value]);
  return Uint8Array.from([
    ...ascii(header),
    ...(isText ? ascii(pixels.flat().join(gap)) : pixels.flat().flatMap(binary)),
  ]);
}

export function terragenOf(width, codes, { scale, heightScale, base }) {
  const rows = rowsOf(codes, width);
  const chunk = (name, value) => [...ascii(name), ...little(2, value, 0)];
  return Uint8Array.from([
    ...[...ascii('TERRAGENTERRAIN '), ...chunk('SIZE', Math.min(width, rows.length) - 1)],
    ...(width === rows.length ? [] : [...chunk('XPTS', width), ...chunk('YPTS', rows.length)]),
    ...(scale ? [...ascii('SCAL'), ...new Uint8Array(Float32Array.from(scale).buffer)] : []),
    ...[...chunk('CRVM', 0), ...ascii('ALTW'), ...little(2, heightScale, base, ...rows.toReversed().flat())],
    ...ascii('EOF '),
  ]);
}

export const tarGzOf = (files) =>
  gzipSync(createTar(files.map(({ name, bytes }) => ({ name, data: bytes }))));

/** 2×2 and lossless: half-transparent green, opaque red, nothing, and the green again. */
export const WEBP_WITH_ALPHA = Buffer.from(
  'UklGRjAAAABXRUJQVlA4TCQAAAAvAUAAEBcwyGLBZAj5o3YJBJI45x1MQFB03XIB7h1ugBDR/xA=',
  'base64',
);
/** 16×16 and lossy: an even grey of 128. */
export const LOSSY_WEBP = Buffer.from(
  'UklGRiQAAABXRUJQVlA4IBgAAABQAQCdASoQABAAAgA0JaQABHQAAORAAAA=',
  'base64',
);
