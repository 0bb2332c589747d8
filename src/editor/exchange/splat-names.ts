import { baseName } from '../../formats/files.js';

const PICTURE = /\.(png|jpe?g|tiff?|exr|tga|bmp|webp|p[gpn]m)$/i;
const SPLAT_WORD = /splat(map)?s?\b|\b(weight(map)?s?|alpha ?maps?|layer ?\d+)\b/;
const HEIGHT_WORD = /\bheight(map)?s?\b/;

/** Whether a file's name says that it holds paint. Only whole words count: `player1` has no `layer1` in it. */
export function isSplatName(name: string): boolean {
  const words = baseName(name)
    .replace(/(?<=[a-z])(?=[A-Z\d])|(?<=\d)(?=[A-Za-z])|[\W_]+/g, ' ')
    .toLowerCase();
  return PICTURE.test(name) && SPLAT_WORD.test(words) && !HEIGHT_WORD.test(words);
}
