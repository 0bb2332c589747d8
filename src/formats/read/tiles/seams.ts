/** Compares neighbouring tiles along their edges, to tell whether they continue or repeat one another. */
import type { Cell } from './names.js';

/** A tile of heights or of a picture. */
export interface Tile {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  readonly data: ArrayLike<number>;
}

/** Where two tiles meet. `a` lies west or north of `b`. */
interface Seam {
  /** The values along it, or NaN if the two tiles have different numbers of them. */
  readonly length: number;
  /** The samples across the narrower tile. */
  readonly depth: number;
  /** The value at a place along the seam, so many samples into either tile. */
  readonly a: (along: number, depth: number) => number;
  readonly b: (along: number, depth: number) => number;
}

function seamOf(a: Tile, b: Tile, isSideBySide: boolean): Seam {
  const [lengthOf, depthOf] = [isSideBySide, !isSideBySide].map(
    (isHeight) => (tile: Tile) => (isHeight ? tile.height : tile.width),
  );
  const at = ({ data, width, channels }: Tile, along: number, line: number) => {
    const sample = Math.floor(along / channels);
    return data[
      (isSideBySide ? sample * width + line : line * width + sample) * channels + (along % channels)
    ];
  };
  return {
    length: lengthOf(a) === lengthOf(b) ? lengthOf(a) * a.channels : NaN,
    depth: Math.min(depthOf(a), depthOf(b)),
    a: (along, depth) => at(a, along, depthOf(a) - 1 - depth),
    b: (along, depth) => at(b, along, depth),
  };
}

export function seamsOf(tiles: readonly Tile[], cells: readonly Cell[]): Seam[] {
  const tileAt = new Map(cells.map((cell, i) => [String(cell), tiles[i]]));
  return cells.flatMap(([x, y], i) => {
    const [east, south] = [tileAt.get(String([x + 1, y])), tileAt.get(String([x, y + 1]))];
    return [east && seamOf(tiles[i], east, true), south && seamOf(tiles[i], south, false)].filter(
      (seam) => !!seam,
    );
  });
}

/** The mean difference across the seams, and that between neighbouring samples just inside them. */
export function measureSeams(seams: readonly Seam[]): { across: number; inside: number } {
  let [across, inside, count] = [0, 0, 0];
  for (const { length, a, b } of seams) {
    if (Number.isNaN(length)) across = Infinity;
    for (let along = 0; along < length; along++) {
      const step = (Math.abs(a(along, 0) - a(along, 1)) + Math.abs(b(along, 0) - b(along, 1))) / 2;
      if (Number.isNaN(step)) continue;
      across += Math.abs(a(along, 0) - b(along, 0));
      inside += step;
      count++;
    }
  }
  return { across: across / count, inside: inside / count };
}

const WIDEST_MARGIN = 128;

/** How many lines of samples the tiles have in common, where they were cut with a margin of more than one. */
export function sharedMargin(seams: readonly Seam[]): number | undefined {
  const repeats = ({ length, depth, a, b }: Seam, lines: number) => {
    for (let line = 0; line < lines; line++)
      for (let along = 0; along < length; along++)
        if (!Object.is(a(along, lines - 1 - line), b(along, line))) return false;
    return length > 0 && lines < depth;
  };
  // Flat seams repeat at every width.
  if (!(measureSeams(seams).across > 0)) return undefined;
  for (let lines = 2; lines <= WIDEST_MARGIN; lines++)
    if (seams.every((seam) => repeats(seam, lines))) return lines;
  return undefined;
}
