/** The column and row that a tile's name gives, as in `Terrain_x0_y1`, `r01c02`, `N46E007` or `12/2133/1450`. */
import { baseName } from '../../files.js';

export type Cell = readonly [column: number, row: number];

export interface TileName {
  /** The rest of the name, which all tiles of a set share. */
  readonly stem: string;
  readonly cell: Cell;
  /** Whether letters say which number is which. Two bare numbers may also be a version or a date. */
  readonly isLabelled: boolean;
  /** The name that another tile of the same set would have. */
  readonly nameAt: (cell: Cell) => string;
}

const COLUMN = String.raw`(?:x|c|col|column)_?`;
const ROW = String.raw`(?:y|z|r|row)_?`;
const NUMBER = String.raw`(-?\d{1,9})`;
/** Each has five groups: the text before, between and after two numbers, and those. */
const COLUMN_FIRST = new RegExp(`^(.*${COLUMN})${NUMBER}([_ .-]*${ROW})${NUMBER}(.*)$`, 'i');
const ROW_FIRST = new RegExp(`^(.*${ROW})${NUMBER}([_ .-]*${COLUMN})${NUMBER}(.*)$`, 'i');
const BARE = /^(.*\D|)(\d{1,9})([_ /,-])(\d{1,9})(\D*)$/;
const COMPASS = /^(.*)([ns]\d\d)(_?)([ew]\d{3})(.*)$/i;

/** Spells a number with as many digits as `like` has, if that has leading zeros. */
const padded = (value: number, like: string) =>
  value < 0 ? String(value) : String(value).padStart(/^0/.test(like) ? like.length : 1, '0');

function numberedName(name: string): TileName | undefined {
  // An extension such as .r16 would pass for a row.
  const bare = name.replace(/\.\w+$/, '');
  const pattern = [COLUMN_FIRST, ROW_FIRST, BARE].find((each) => each.test(bare));
  if (!pattern) return undefined;
  const [, before, first, between, second, rest] = pattern.exec(bare)!;
  const after = rest + name.slice(bare.length);
  const inOrder = ([a, b]: Cell): Cell => (pattern === ROW_FIRST ? [b, a] : [a, b]);
  return {
    stem: `${before}*${between}*${after}`.toLowerCase(),
    cell: inOrder([Number(first) + 0, Number(second) + 0]),
    isLabelled: pattern !== BARE,
    nameAt: (cell) =>
      before + padded(inOrder(cell)[0], first) + between + padded(inOrder(cell)[1], second) + after,
  };
}

function compassName(name: string): TileName | undefined {
  const [, before, latitude, between, longitude, after] = COMPASS.exec(name) ?? [];
  if (!latitude) return undefined;
  const degrees = (text: string) => Number(text.slice(1)) * (/[sw]/i.test(text) ? -1 : 1);
  const spell = (value: number, letters: string, like: string) =>
    (/[a-z]/.test(like) ? letters.toLowerCase() : letters)[Number(value < 0)] +
    String(Math.abs(value)).padStart(like.length - 1, '0');
  return {
    stem: `${before}*${after}`.toLowerCase(),
    cell: [degrees(longitude), -degrees(latitude)],
    isLabelled: true,
    nameAt: ([column, row]) =>
      before + spell(-row, 'NS', latitude) + between + spell(column, 'EW', longitude) + after,
  };
}

export const tileNameOf = (name: string): TileName | undefined => compassName(name) ?? numberedName(name);

/** The tiles of one set on a grid that starts at column 0 and row 0. */
export interface NamedGrid {
  readonly cells: readonly Cell[];
  readonly isLabelled: boolean;
  /** The names of the tiles that the grid lacks. */
  readonly missing: readonly string[];
}

/** A grid that is emptier than this comes from numbers that count something else. */
const MOST_CELLS_A_TILE = 16;
/** Labelled numbers that step by less than this count tiles, and others count samples or metres. */
const LEAST_STRIDE = 10;

const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));

function gridOf(names: readonly string[]): NamedGrid | undefined {
  const tiles = names.flatMap((name) => tileNameOf(name) ?? []);
  if (tiles.length < names.length || tiles.some(({ stem }) => stem !== tiles[0].stem)) return undefined;
  const [{ isLabelled, nameAt }] = tiles;
  const [across, down] = [0, 1].map((axis) => {
    const numbers = tiles.map(({ cell }) => cell[axis]);
    const first = numbers.reduce((a, b) => Math.min(a, b));
    const step = numbers.reduce((common, number) => divisor(common, number - first), 0);
    const stride = step >= LEAST_STRIDE ? step : 1;
    return { first, stride, count: (numbers.reduce((a, b) => Math.max(a, b)) - first) / stride + 1 };
  });
  const cells = tiles.map(({ cell: [x, y] }): Cell => [
    (x - across.first) / across.stride,
    (y - down.first) / down.stride,
  ]);
  const taken = new Set(cells.map(String));
  if (taken.size < cells.length || across.count * down.count > MOST_CELLS_A_TILE * cells.length)
    return undefined;
  const missing = emptyCells(cells).map(([column, row]) =>
    nameAt([across.first + column * across.stride, down.first + row * down.stride]),
  );
  return { cells, isLabelled, missing };
}

/** The columns and rows of the smallest grid that holds these cells. */
export const countsOf = (cells: readonly Cell[]): Cell =>
  cells.reduce(([columns, rows], [x, y]) => [Math.max(columns, x + 1), Math.max(rows, y + 1)], [0, 0]);

export function emptyCells(cells: readonly Cell[]): Cell[] {
  const [[columns, rows], taken] = [countsOf(cells), new Set(cells.map(String))];
  const all = Array.from({ length: columns * rows }, (_, i): Cell => [i % columns, Math.floor(i / columns)]);
  return all.filter((cell) => !taken.has(String(cell)));
}

/** Undefined unless the paths are those of one set. Their folders count only if the files' own names do not tell. */
export const gridOfNames = (paths: readonly string[]): NamedGrid | undefined =>
  gridOf(paths.map(baseName)) ?? gridOf(paths);
