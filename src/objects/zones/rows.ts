/** Where a repeated model stands, seen from above. All in metres. */
import { firstIndexWhere } from '../../base/collections.js';
import { InputError } from '../../base/input-error.js';
import { mix } from '../../base/interpolation.js';
import { chordLength, distanceBetween } from '../../terrain/tools/course.js';
import type { Position } from '../../terrain/tools/mirror.js';
import { postOf } from '../models.js';
import type { Described, Path, Repeat } from './types.js';

export const NO_MODEL = 'none';
/** For one path or road, with both its sides and its mirror images. */
export const MAX_PIECES = 5000;
/** At a sharp corner, a row beside a line is at most this many times its offset away. */
const MAX_MITRE = 3;

/** The line of a path, or of one image of a road. */
export interface Track {
  readonly points: readonly Position[];
  readonly closed: boolean;
  /** Whether each point is a corner at which joined pieces must meet, and not a station of a curve. */
  readonly hasCorners: boolean;
  readonly halfWidth: number;
}

/** A path or a road that repeats a model. */
export interface Repeater extends Pick<Described, 'id' | 'author'> {
  readonly kind: 'path' | 'road';
  readonly name: string;
  readonly repeat: Repeat;
  readonly tracks: readonly Track[];
}

/** A place in a row, with the unit direction in which the row goes on. */
export interface Stop extends Position {
  readonly heading: Position;
}

/** A joined piece spans from each stop to the next. Any other piece stands on a stop. */
export interface Row {
  readonly stops: readonly Stop[];
  /** Whether the last stop repeats the first, as it does in a joined ring. */
  readonly isRing: boolean;
}

export const isJoined = ({ joined, model }: Repeat): boolean => joined ?? postOf(model) !== undefined;

export const repeaterOfPath = ({ id, author, name, repeat, points, closed }: Path): Repeater => ({
  ...{ kind: 'path', id, author, name, repeat },
  tracks: [{ points: points.map(([x, z]) => ({ x, z })), closed, hasCorners: true, halfWidth: 0 }],
});

function headingOf(from: Position, to: Position): Position {
  const length = distanceBetween(from, to);
  return { x: (to.x - from.x) / length, z: (to.z - from.z) / length };
}

const withoutRepeats = (points: readonly Position[]): Position[] =>
  points.filter((point, index) => index === 0 || distanceBetween(point, points[index - 1]) > 1e-6);

/** The line that runs `distance` to the right of a track. A closed one ends where it starts. */
function lineBeside({ points, closed }: Track, distance: number): Position[] {
  const line = withoutRepeats(closed ? [...points, points[0]] : points);
  if (distance === 0 || line.length < 2) return line;
  const headings = line.slice(1).map((to, index) => headingOf(line[index], to));
  const last = headings.length - 1;
  const shifted = line.map(({ x, z }, index) => {
    const before = headings[index - 1] ?? headings[closed ? last : 0];
    const after = headings[index] ?? headings[closed ? 0 : last];
    const straightness = 1 + before.x * after.x + before.z * after.z;
    const reach = distance / Math.max(straightness, 2 / (MAX_MITRE * MAX_MITRE));
    return { x: x - (before.z + after.z) * reach, z: z + (before.x + after.x) * reach };
  });
  return withoutRepeats(shifted);
}

/** A row on the left runs backwards, so that the pieces on both sides turn the same face to the middle. */
function linesOf({ tracks, repeat: { model, side, offset } }: Repeater) {
  if (model === NO_MODEL) return [];
  return tracks.flatMap((track) =>
    (side === 'both' ? ['left', 'right'] : [side]).flatMap((each) => {
      const distance = each === 'middle' ? offset : (each === 'left' ? -1 : 1) * (track.halfWidth + offset);
      const line = lineBeside(track, distance);
      return line.length > 1 ? { track, line, isBackwards: each === 'left' } : [];
    }),
  );
}

/** The stretches of a line that are each divided evenly. */
const legsOf = (line: readonly Position[], track: Track, joined: boolean): (readonly Position[])[] =>
  joined && track.hasCorners ? line.slice(1).map((to, index) => [line[index], to]) : [line];

/** Joined pieces and rings share a leg out evenly. Otherwise the spacing is exact, and the rest stays empty. */
function divide(leg: readonly Position[], spacing: number, isEven: boolean) {
  const length = chordLength(leg);
  if (!isEven) return { count: Math.floor(length / spacing + 1e-6) + 1, step: spacing };
  const count = Math.max(1, Math.round(length / spacing));
  return { count, step: length / count };
}

/** How many pieces it asks for. The posts between those of a fence or a wall do not count. */
export function pieceCountOf(repeater: Repeater, spacing = repeater.repeat.spacing): number {
  const joined = isJoined(repeater.repeat);
  return linesOf(repeater)
    .flatMap(({ track, line }) =>
      legsOf(line, track, joined).map((leg) => divide(leg, spacing, joined || track.closed).count),
    )
    .reduce((sum, count) => sum + count, 0);
}

/** One that was past the limit `before` may still be changed, as long as it asks for no more. */
export function checkPieceCount(repeater: Repeater, before?: Repeater): void {
  const count = pieceCountOf(repeater);
  if (count > MAX_PIECES && (!before || count > pieceCountOf(before)))
    throw new InputError(
      `that makes ${count} pieces, past the limit of ${MAX_PIECES} for one ${repeater.kind}. Widen the spacing, or split it.`,
    );
}

/** Changes that are each within the limit can pass it together. The spacing then doubles until the pieces fit. */
export function spacingThatFits(repeater: Repeater): number {
  let { spacing } = repeater.repeat;
  while (pieceCountOf(repeater, spacing) > MAX_PIECES && spacing < Number.MAX_SAFE_INTEGER) spacing *= 2;
  return spacing;
}

function stopsAlong(leg: readonly Position[], count: number, step: number): Stop[] {
  const alongs = [0];
  for (let index = 1; index < leg.length; index++)
    alongs.push(alongs[index - 1] + distanceBetween(leg[index - 1], leg[index]));
  return Array.from({ length: count }, (_, number) => {
    const along = number * step;
    const end = Math.min(
      leg.length - 1,
      firstIndexWhere(alongs, (other) => other > along),
    );
    const [from, to] = [leg[end - 1], leg[end]];
    const share = Math.min(1, (along - alongs[end - 1]) / (alongs[end] - alongs[end - 1]));
    return { x: mix(from.x, to.x, share), z: mix(from.z, to.z, share), heading: headingOf(from, to) };
  });
}

const turnedRound = ({ x, z, heading }: Stop): Stop => ({ x, z, heading: { x: -heading.x, z: -heading.z } });

export function rowsOf(repeater: Repeater): Row[] {
  const [joined, spacing] = [isJoined(repeater.repeat), spacingThatFits(repeater)];
  return linesOf(repeater).map(({ track, line, isBackwards }) => {
    const stops = legsOf(line, track, joined).flatMap((leg) => {
      const { count, step } = divide(leg, spacing, joined || track.closed);
      return stopsAlong(leg, count, step);
    });
    if (joined) stops.push({ ...line[line.length - 1], heading: stops[stops.length - 1].heading });
    return { stops: isBackwards ? stops.map(turnedRound).reverse() : stops, isRing: joined && track.closed };
  });
}
