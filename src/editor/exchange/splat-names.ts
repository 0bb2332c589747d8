import { baseName } from '../../formats/files.js';

const PICTURE = /\.(png|jpe?g|tiff?|exr|tga|bmp|webp|p[gpn]m)$/i;
const SPLAT_WORD = /splat(map)?s?\b|\b(weight(map)?s?|alpha ?maps?)\b/;
const NUMBERED_LAYER = /\blayer ?\d+\b/;
/** Map programs call any raster a layer, so in these formats that word says nothing. */
const MAP_FORMAT = /\.(tiff?|exr)$/i;
const HEIGHT_WORD = /\bheight(map)?s?\b/;

/** Whether a file's name says that it holds paint. Only whole words count: `player1` has no `layer1` in it. */
export function isSplatName(name: string): boolean {
  const words = baseName(name)
    .replace(/(?<=[a-z])(?=[A-Z\d])|(?<=\d)(?=[A-Za-z])|[\W_]+/g, ' ')
    .toLowerCase();
  const saysPaint = SPLAT_WORD.test(words) || (NUMBERED_LAYER.test(words) && !MAP_FORMAT.test(name));
  return PICTURE.test(name) && saysPaint && !HEIGHT_WORD.test(words);
}
