/** Where a file's samples go on a world's vertices. */
import { InputError } from '../../base/input-error.js';
import { BLOCK_CELLS } from '../../terrain/space.js';
import { MAX_IMPORT_PIECES, MAX_IMPORT_SIDE, piecesAlong } from '../../terrain/tools/import.js';
import { rounded } from '../files.js';
import type { Lattice } from '../grid.js';
import type { Heightmap } from '../read/heightmap.js';
import type { ImportOptions } from './options.js';

export interface Fit {
  /** Each vertex's place among the file's samples. */
  readonly lattice: Lattice;
  /** The world's metres a cell. */
  readonly cell: number;
  readonly notes: readonly string[];
}

type Source = Pick<Heightmap, 'width' | 'height' | 'cell' | 'isOurs'>;

/** A file that lacks no more samples than this to fill whole blocks keeps them all, and its edge is repeated. */
const NEARLY_WHOLE = 16;
/** The share of a world that may be repeated edge before more blocks are tried. */
const SMALL_PADDING = 1 / 8;
/** Cells whose sides differ by less count as square. */
const SQUARE = 1e-4;

const wholeBlocks = (cells: number) => Math.max(1, Math.ceil(cells / BLOCK_CELLS - 1e-6)) * BLOCK_CELLS;
const isWithinLimit = (width: number, height: number) =>
  Math.max(width, height) <= MAX_IMPORT_SIDE && piecesAlong(width) * piecesAlong(height) <= MAX_IMPORT_PIECES;

function spacingOf(source: Source, { cell, span }: ImportOptions): readonly [number, number] | undefined {
  if (span !== undefined) {
    if (!(span > 0)) throw new InputError(`--span must be above 0, and is ${span}.`);
    const [east, south] = source.cell ?? [1, 1];
    const scale = span / Math.max((source.width - 1) * east, (source.height - 1) * south);
    return [east * scale, south * scale];
  }
  if (cell === undefined) return source.cell;
  if (!(cell > 0)) throw new InputError(`--cell must be above 0, and is ${cell}.`);
  return [cell, cell];
}

const latticeOf = (width: number, height: number, stepX = 1, stepZ = 1): Lattice => ({
  width,
  height,
  x: 0,
  z: 0,
  stepX,
  stepZ,
});

/** Whole blocks, in the file's true proportions. The shorter side is filled by repeating the edge. */
export function fitNewWorld(source: Source, options: ImportOptions): Fit {
  const spacing = spacingOf(source, options);
  const [east, south] = spacing ?? [1, 1];
  const [across, down] = [source.width - 1, source.height - 1];
  const isSquare = Math.abs(east / south - 1) < SQUARE;
  const assumed = (metres: number) =>
    spacing
      ? []
      : [`The file gives no cell size. Took ${rounded(metres, 3)} m between samples; --cell overrides that.`];
  const longer = Math.max(across, down);
  if (
    options.resample === false ||
    source.isOurs ||
    (isSquare && wholeBlocks(longer) - longer <= NEARLY_WHOLE)
  ) {
    const notes = assumed(1);
    if (!isSquare)
      notes.push('The cells are not square, so without resampling the land is out of proportion.');
    const lattice = latticeOf(wholeBlocks(across) + 1, wholeBlocks(down) + 1);
    return { lattice, cell: Math.sqrt(east * south), notes };
  }
  const metres = Math.max(across * east, down * south);
  const cellsAlong = (extent: number, cell: number) => wholeBlocks(extent / cell) + 1;
  const fitted = (cell: number) =>
    latticeOf(cellsAlong(across * east, cell), cellsAlong(down * south, cell), cell / east, cell / south);
  const paddingOf = (cells: number) => {
    const { width, height, stepX, stepZ } = fitted(metres / cells);
    return 1 - ((across / stepX) * (down / stepZ)) / ((width - 1) * (height - 1));
  };
  const fewest = wholeBlocks(metres / Math.min(east, south));
  // A few more blocks may suit the proportions better. With no cell size they would change the world's size.
  const choices = (spacing ? [0, 1, 2, 3] : [0]).map((more) => fewest + more * BLOCK_CELLS);
  let cells =
    choices.find((choice) => paddingOf(choice) <= SMALL_PADDING) ??
    choices.reduce((a, b) => (paddingOf(a) <= paddingOf(b) ? a : b));
  while (!isWithinLimit(fitted(metres / cells).width, fitted(metres / cells).height)) cells -= BLOCK_CELLS;
  const lattice = fitted(metres / cells);
  const notes = assumed(cells / metres);
  const scale = spacing ? 'at true scale' : 'to fill whole blocks';
  notes.push(
    `Resampled to ${lattice.width}×${lattice.height} vertices ${scale}; --no-resample turns that off.`,
  );
  if (paddingOf(cells) > 0.02) notes.push('The edge is repeated to fill the last blocks.');
  return { lattice, cell: spacing ? metres / cells : 1, notes };
}

/** On the cells of a world that exists, at true scale. A file that gives no cell size takes the world's. */
export function fitOpenWorld(source: Source, options: ImportOptions, cell: number): Fit {
  const [east, south] = (options.resample !== false && spacingOf(source, options)) || [cell, cell];
  const [width, height] = [(source.width - 1) * east, (source.height - 1) * south].map(
    (metres) => Math.floor(metres / cell + 1e-6) + 1,
  );
  if (Math.min(width, height) < 2 || !isWithinLimit(width, height)) {
    throw new InputError(
      `With ${rounded(east, 3)} m between its samples it covers ${width}×${height} of this world's vertices, and an ` +
        'import takes 2×2 to about 8193×8193. Pass --span to give it another size, or make a new world of it.',
    );
  }
  return { lattice: latticeOf(width, height, cell / east, cell / south), cell, notes: [] };
}
