/** Several channels in a RAW, as picture editors save them: pixel by pixel, or one whole channel after another. */
import { meanOver, type SampleAt } from './smoothness.js';

export interface Channels {
  readonly count: number;
  readonly isInterleaved: boolean;
  readonly first: SampleAt;
  readonly last: SampleAt;
  /** The last channel, if it is opaque in much of the picture, and clear in nearly all the rest. */
  readonly alpha?: SampleAt;
  /** Whether the colours say nothing that the first channel does not: they are equal to it, or empty. */
  readonly isGrey: boolean;
}

/** Fewer places than a measure of smoothness needs, as many ways to read a file are tried. */
const PROBES = 4000;

const meanStep = (pixels: number, from: SampleAt, to: SampleAt) =>
  meanOver(pixels - 1, (i) => Math.abs(from(i) - to(i)), PROBES);

const shareOf = (pixels: number, holds: (pixel: number) => boolean) =>
  meanOver(pixels, (i) => Number(holds(i)), PROBES);

/** Within one channel, a step is as often the larger wherever it starts, and a longer one is larger on the whole. */
function looksInterleaved(at: SampleAt, pixels: number, count: number): boolean {
  const step = (pixel: number, start: number, length = 1) =>
    Math.abs(at(pixel * count + start) - at(pixel * count + start + length));
  const [smaller, larger] = [-1, 1].map((sign) =>
    shareOf(pixels - 1, (i) => Math.sign(step(i, 0) - step(i, count - 1)) === sign),
  );
  const [short, long] = [1, count].map((length) => meanOver(pixels - 1, (i) => step(i, 0, length), PROBES));
  return smaller > 4 * larger || long < 0.9 * short;
}

/** Takes the samples for `pixels` pixels of `count` channels each. `fullScale` is an opaque pixel's alpha. */
export function channelsOf(at: SampleAt, pixels: number, count: number, fullScale: number): Channels {
  const isInterleaved = looksInterleaved(at, pixels, count);
  const channels = Array.from({ length: count }, (_, channel): SampleAt =>
    isInterleaved ? (i) => at(i * count + channel) : (i) => at(channel * pixels + i),
  );
  const [first, last] = [channels[0], channels[count - 1]];
  const [opaque, clear] = [fullScale, 0].map((value) => shareOf(pixels, (i) => last(i) === value));
  const hasAlpha = count % 2 === 0 && opaque > 0.2 && opaque + clear > 0.9;
  const isGrey = channels
    .slice(1, count === 2 ? 1 : 3)
    .every((channel) =>
      [first, () => 0].some((like) => shareOf(pixels, (i) => channel(i) === like(i)) > 0.99),
    );
  return { count, isInterleaved, first, last, alpha: hasAlpha ? last : undefined, isGrey };
}

interface Candidate {
  readonly count: number;
  readonly channels?: Channels;
}

/**
 * Whether signed samples pass through zero by steps like their others. The two bytes of such heights near sea level
 * look like grey and alpha, as the upper is 0 or 255; but at the edge of real alpha, the samples jump.
 */
export function runsThroughZero(at: SampleAt, count: number): boolean {
  const usual = Math.min(127, 4 * meanStep(count, at, (i) => at(i + 1)) + 1);
  const isUsualCrossing = (i: number) =>
    at(i) < 0 === at(i + 1) < 0 ? NaN : Number(Math.abs(at(i) - at(i + 1)) <= usual);
  return meanOver(count - 1, isUsualCrossing) > 0.3;
}

function showsAlpha({ count: pixels, channels }: Candidate): boolean {
  const { first, alpha } = channels!;
  if (!alpha) return false;
  // A plateau at full scale in one channel of wider samples is full in all its bytes.
  const isOpaqueGround = (i: number) => alpha(i) > 0 && first(i) !== alpha(i);
  return shareOf(pixels, isOpaqueGround) > 0.5 * shareOf(pixels, (i) => alpha(i) > 0);
}

function showsColours({ count: pixels, channels }: Candidate): boolean {
  const { count, first, isGrey, isInterleaved } = channels!;
  const isFlat = meanStep(pixels, first, (i) => first(i + 1)) === 0;
  // The bytes of wider samples take turns too, but never in threes.
  return count > 2 && !isFlat && (isGrey || (count === 3 && isInterleaved));
}

/** Square planes also read as one channel with rows twice as long. Then half a row on would lie far away. */
function hasSquarePlanes({ count: pixels, channels }: Candidate): boolean {
  const { first, isGrey, isInterleaved } = channels!;
  const side = Math.sqrt(pixels);
  if (isInterleaved || !isGrey || !Number.isInteger(side)) return false;
  const [oneRow, twoRows] = [1, 2].map((rows) =>
    meanStep(pixels - 2 * side, first, (i) => first(i + rows * side)),
  );
  return oneRow < twoRows;
}

/**
 * Whether a reading's channels are those of a picture. Interleaved alpha is proof, and so are square planes. Other
 * channels may also be one that repeats itself, so they count only `inDoubt`: where that gives no sure reading.
 */
export function isPicture(reading: Candidate, inDoubt: boolean): boolean {
  const hasAlpha = showsAlpha(reading);
  if (hasAlpha && reading.channels!.isInterleaved) return true;
  return (hasAlpha || showsColours(reading)) && (inDoubt || hasSquarePlanes(reading));
}
