/** PNG of every depth and colour type. Gamma and colour profiles never alter a height. */
import { InputError } from '../../base/input-error.js';
import { noProgress, type Progress, viewOf } from '../files.js';
import { SCALE_KEYWORD, splitChunks } from '../png-chunks.js';
import { cutOff, decoding, type Heightmap, type ReadOptions } from './heightmap.js';
import { parseScale } from './own-export.js';
import { heightsOfPicture, type Picture } from './picture.js';
import { decodeSamples, PALETTE, readHeader } from './png-samples.js';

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
