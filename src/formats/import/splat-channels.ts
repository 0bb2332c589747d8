/** Tells which channels of splat maps are layers: whether a picture is a grey mask, and whether its alpha is a weight. */
import type { Picture } from '../read/picture.js';

/** One layer's weights. */
export interface Channel {
  readonly picture: Picture;
  readonly index: number;
  /** The channel that says how much of the weight shows, if one does. */
  readonly opacity?: number;
}

export interface SplatChannels {
  readonly channels: readonly Channel[];
  /** The layers that it takes up. An opaque RGBA map keeps its fourth place, so that the next starts at layer 4. */
  readonly places: number;
  /** What was made of its alpha, where that may surprise. */
  readonly remark?: string;
}

/** As shares of the full scale: what painting programs leave of full alpha, and what rounding and JPEG add. */
const NEARLY_FULL = 0.95;
const ROUNDING = 4 / 255;
const LOSSY_TINT = 8 / 255;

function survey(picture: Picture, ignoreAlpha: boolean) {
  const { data, channels, fullScale, lossy } = picture;
  const hasAlpha = channels % 2 === 0 && !ignoreAlpha;
  const [green, blue] = channels > 2 ? [1, 2] : [0, 0];
  let [minAlpha, maxAlpha, maxColour, maxSum, maxTint] = [fullScale, 0, 0, 0, 0];
  let [coloured, colouredAndOpaque, isPremultiplied] = [0, 0, true];
  for (let at = 0; at < data.length; at += channels) {
    const [r, g, b] = [data[at], data[at + green], data[at + blue]];
    const alpha = hasAlpha ? data[at + channels - 1] : fullScale;
    minAlpha = Math.min(minAlpha, alpha);
    maxAlpha = Math.max(maxAlpha, alpha);
    maxColour = Math.max(maxColour, r + g + b);
    maxSum = Math.max(maxSum, r + g + b + alpha);
    maxTint = Math.max(maxTint, Math.abs(r - g), Math.abs(g - b));
    isPremultiplied &&= r === alpha;
    if (r + g + b <= fullScale / 2) continue;
    coloured++;
    if (alpha >= NEARLY_FULL * fullScale) colouredAndOpaque++;
  }
  const isOpaque = minAlpha >= NEARLY_FULL * fullScale;
  const isGrey = maxTint <= (lossy ? LOSSY_TINT * fullScale : 0);
  const isBlack = maxColour === 0;
  // Weights leave room for one another. Opacity is full just where there is colour.
  const sumsToOne = maxSum <= (1 + ROUNDING) * fullScale;
  const isAlphaWeight =
    channels === 4 && !isOpaque && (sumsToOne || (!isGrey && colouredAndOpaque <= 0.75 * coloured));
  const isAlphaOpacity = !isOpaque && maxAlpha > 0 && !isPremultiplied;
  return { picture, isOpaque, isGrey, isBlack, isClear: maxAlpha === 0, isAlphaWeight, isAlphaOpacity };
}

type Survey = ReturnType<typeof survey>;

const firstChannels = (picture: Picture, count: number, opacity?: number): Channel[] =>
  Array.from({ length: count }, (_, index) => ({ picture, index, opacity }));

const isMask = ({ isGrey, isAlphaWeight }: Survey) => isGrey && !isAlphaWeight;

function channelsOfColoured(seen: Survey): SplatChannels {
  const { picture, isAlphaWeight, isAlphaOpacity } = seen;
  if (isAlphaWeight) return { channels: firstChannels(picture, 4), places: 4 };
  const opacity = isAlphaOpacity ? picture.channels - 1 : undefined;
  const remark = isAlphaOpacity ? 'what is transparent paints nothing' : undefined;
  const [count, places] = isMask(seen) ? [1, 1] : [3, picture.channels];
  return { channels: firstChannels(picture, count, opacity), places, remark };
}

/** A black picture may be an empty mask or an empty splat map, so it is taken for what the others are. */
function channelsOfBlack({ picture, isOpaque }: Survey, others: readonly Survey[]): SplatChannels {
  const coloured = others.filter(({ isBlack }) => !isBlack);
  const isAmongMaps =
    coloured.length > 0 ? !coloured.some(isMask) : !isOpaque || others.some(({ isClear }) => isClear);
  if (picture.channels < 3 || !isAmongMaps) {
    const index = isOpaque ? 0 : picture.channels - 1;
    return { channels: [{ picture, index }], places: 1 };
  }
  // Full alpha is a layer that covers everything only where no other map paints.
  const isAlphaWeight = !isOpaque || others.every(({ isBlack, isClear }) => isBlack && isClear);
  return { channels: firstChannels(picture, isAlphaWeight ? picture.channels : 3), places: picture.channels };
}

/** For each picture of a set, in order. */
export function channelsOfSplats(pictures: readonly Picture[], ignoreAlpha = false): SplatChannels[] {
  const surveys = pictures.map((picture) => survey(picture, ignoreAlpha));
  return surveys.map((seen) =>
    seen.isBlack
      ? channelsOfBlack(
          seen,
          surveys.filter((other) => other !== seen),
        )
      : channelsOfColoured(seen),
  );
}
