/** PNG of every depth and colour type. Gamma and colour profiles never alter a height. */
import { decode } from 'fast-png';
import { zlibSync } from 'fflate';
import { InputError } from '../../terrain/input-error.js';
import { noProgress, type Progress, viewOf } from '../files.js';
import { type Chunk, joinChunks, SCALE_KEYWORD, splitChunks } from '../png-chunks.js';
import { checkSize, cutOff, decoding, type Heightmap, type ReadOptions } from './heightmap.js';
import { inflateAtMost } from './inflate.js';
import { heightsOfPicture, type Picture } from './picture.js';
import { parseScale } from './own-export.js';

const PALETTE = 3;
const CHANNELS_OF_COLOUR_TYPE: Partial<Record<number, number>> = { 0: 1, 2: 3, [PALETTE]: 1, 4: 2, 6: 4 };

/** Each pass's first column and row, and its steps across and down. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

function readHeader(header: Uint8Array) {
  const [width, height] = [viewOf(header).getUint32(0), viewOf(header).getUint32(4)];
  checkSize(width, height);
  const [depth, colourType, , , interlace] = header.subarray(8);
  const channels = CHANNELS_OF_COLOUR_TYPE[colourType];
  if (!channels) throw new Error(`colour type ${colourType}`);
  const passes = (interlace ? ADAM7 : [[0, 0, 1, 1]])
    .map(([x, y, stepX, stepY]) => {
      const [columns, rows] = [Math.ceil((width - x) / stepX), Math.ceil((height - y) / stepY)];
      return { x, y, stepX, stepY, columns, rows, rowBytes: Math.ceil((columns * channels * depth) / 8) };
    })
    .filter(({ columns, rows }) => columns > 0 && rows > 0);
  return { bytes: header, width, height, depth, colourType, channels, passes };
}

type Header = ReturnType<typeof readHeader>;

const END: Chunk = { type: 'IEND', data: new Uint8Array() };

/** The library decodes no interlaced samples below 8 bits, so it gets each pass as a picture of its own. */
function decodePacked({ bytes, width, height, depth, passes }: Header, scanlines: Uint8Array): Uint8Array {
  const samples = new Uint8Array(width * height);
  let offset = 0;
  for (const { x, y, stepX, stepY, columns, rows, rowBytes } of passes) {
    const header = Uint8Array.from(bytes);
    viewOf(header).setUint32(0, columns);
    viewOf(header).setUint32(4, rows);
    header[12] = 0;
    const pass = scanlines.subarray(offset, (offset += rows * (rowBytes + 1)));
    const pixels = { type: 'IDAT', data: zlibSync(pass, { level: 0 }) };
    const packed = decode(joinChunks([{ type: 'IHDR', data: header }, pixels, END])).data;
    for (let row = 0; row < rows; row++) {
      for (let column = 0, bit = 0; column < columns; column++, bit += depth) {
        const sample = (packed[row * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & (2 ** depth - 1);
        samples[(y + row * stepY) * width + x + column * stepX] = sample;
      }
    }
  }
  return samples;
}

async function decodeSamples(header: Header, chunks: Chunk[], progress: Progress) {
  const pixels = chunks.filter(({ type }) => type === 'IDAT');
  const expected = header.passes.reduce((sum, { rows, rowBytes }) => sum + rows * (rowBytes + 1), 0);
  // The library checks neither the checksum nor the length, and would inflate without bound.
  const scanlines = header.depth < 8 ? new Uint8Array(expected) : undefined;
  const parts = pixels.map(({ data }) => data);
  const length = await inflateAtMost(parts, 'deflate', expected, (piece, offset) => {
    scanlines?.set(piece, offset);
    progress((0.3 * offset) / expected, 'Reading');
  });
  if (length > expected) throw new Error(`more pixels than its ${header.width}×${header.height}`);
  if (length < expected)
    throw cutOff('PNG', `it holds fewer than its ${header.width}×${header.height} pixels`);
  if (scanlines) return decodePacked(header, scanlines);
  return decode(joinChunks([chunks[0], ...pixels, END])).data as Uint8Array | Uint16Array;
}

function lookUpPalette(indices: Picture['data'], palette: Uint8Array, alphas?: Uint8Array): Uint8Array {
  const data = new Uint8Array(indices.length * 4);
  for (let i = 0; i < indices.length; i++) {
    const index = indices[i];
    if (3 * index >= palette.length) throw new Error(`colour ${index} is not in its palette`);
    for (let channel = 0; channel < 3; channel++) data[4 * i + channel] = palette[3 * index + channel];
    data[4 * i + 3] = alphas?.[index] ?? 255;
  }
  return data;
}

/** Turns the one colour that the file calls transparent into an alpha channel. */
function withColourKey(picture: Picture, key: Uint8Array): Picture {
  const { channels, fullScale } = picture;
  const colour = Array.from({ length: channels }, (_, channel) => viewOf(key).getUint16(2 * channel));
  const data = new Uint16Array(picture.width * picture.height * (channels + 1));
  for (let from = 0, to = 0; to < data.length; to++) {
    let isKey = true;
    for (const value of colour) if ((data[to++] = picture.data[from++]) !== value) isKey = false;
    data[to] = isKey ? 0 : fullScale;
  }
  return { ...picture, channels: channels + 1, data };
}

export function decodePng(bytes: Uint8Array, progress = noProgress): Promise<Picture> {
  return decoding('PNG', async () => {
    if (bytes.length < 29) throw cutOff('PNG', 'it ends within its header');
    const header = readHeader(bytes.subarray(16, 29));
    const chunks = splitChunks(bytes);
    if (!chunks) throw cutOff('PNG', `it ends after ${bytes.length} bytes, before its end marker`);
    const [palette, transparency] = ['PLTE', 'tRNS'].map((type) => chunks.find((c) => c.type === type)?.data);
    const { width, height, channels, depth, colourType } = header;
    const data = await decodeSamples(header, chunks, progress);
    const picture = { format: 'PNG', width, height, channels, data, fullScale: 2 ** depth - 1 };
    if (colourType !== PALETTE)
      return transparency && channels % 2 ? withColourKey(picture, transparency) : picture;
    if (!palette) throw new InputError('The PNG is damaged: its palette is missing. Export it again.');
    return { ...picture, channels: 4, data: lookUpPalette(data, palette, transparency), fullScale: 255 };
  });
}

export async function readPng(
  bytes: Uint8Array,
  options: ReadOptions,
  progress: Progress,
): Promise<Heightmap> {
  const heightmap = heightsOfPicture(await decodePng(bytes, progress), options);
  const ownText = splitChunks(bytes)
    ?.filter(({ type }) => type === 'tEXt')
    .map(({ data }) => new TextDecoder().decode(data))
    .find((text) => text.startsWith(`${SCALE_KEYWORD}\0`));
  return { ...heightmap, ...parseScale(ownText?.slice(SCALE_KEYWORD.length + 1)) };
}
