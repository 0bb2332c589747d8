/** Where each tile of a set lies in the whole: by its place on a map, or by its name and its edges. */
import { InputError } from '../../../base/input-error.js';
import { rounded } from '../../files.js';
import type { Heightmap } from '../heightmap.js';
import { type Cell, countsOf, emptyCells, gridOfNames, type NamedGrid } from './names.js';
import { measureSeams, seamsOf, sharedMargin, type Tile } from './seams.js';

export interface Arrangement {
  readonly width: number;
  readonly height: number;
  /** Each tile's north-west sample among those of the whole. */
  readonly corners: readonly Cell[];
  /** Names or describes the tiles that are lacking. */
  readonly missing: readonly string[];
  /** How the places were found, to follow "Joined 4 tiles". */
  readonly how: string;
  /** How the numbers in the names were read: the bits below. */
  readonly order?: number;
}

const [NORTHWARD, WESTWARD, SWAPPED] = [1, 2, 4];
const ORDER_WORDS = ['numbered from the south', 'numbered from the east', 'the row named first'];

function reordered(cells: readonly Cell[], order: number): Cell[] {
  const turned = cells.map(([x, y]): Cell => (order & SWAPPED ? [y, x] : [x, y]));
  const [columns, rows] = countsOf(turned);
  return turned.map(([x, y]) => [
    order & WESTWARD ? columns - 1 - x : x,
    order & NORTHWARD ? rows - 1 - y : y,
  ]);
}

/** Where each column or row starts, then where the next would. One that has no tile is as large as the largest. */
function startsAlong(tiles: readonly Tile[], cells: readonly Cell[], axis: 0 | 1, overlap: number): number[] {
  const sideOf = (tile: Tile) => (axis === 0 ? tile.width : tile.height);
  const firsts = new Map<number, Tile>();
  tiles.forEach((tile, i) => {
    const first = firsts.get(cells[i][axis]) ?? tile;
    firsts.set(cells[i][axis], first);
    if (sideOf(first) === sideOf(tile)) return;
    const [a, b] = [first, tile].map(({ name, width, height }) => `${name} is ${width}×${height}`);
    throw new InputError(`The tiles do not fit together: ${a}, and ${b}.`);
  });
  const largest = tiles.reduce((a, b) => (sideOf(b) > sideOf(a) ? b : a));
  const starts = [0];
  for (let i = 0; i < countsOf(cells)[axis]; i++)
    starts.push(starts[i] + sideOf(firsts.get(i) ?? largest) - overlap);
  return starts;
}

/** Seams that differ by more than this many steps of the ground beside them do not continue it. */
const BROKEN_SEAM = 4;
/** Seams that differ by less than this share of such a step hold the same samples twice. */
const SHARED_SEAM = 0.25;

/** Programs number rows from either side. The usual order holds unless another has far better seams. */
function bestOrder(tiles: readonly Tile[], { cells, isLabelled }: NamedGrid): number {
  const orders = Array.from({ length: isLabelled ? SWAPPED : 2 * SWAPPED }, (_, order) => order);
  const misfits = orders
    .map((order) => seamsOf(tiles, reordered(cells, order)))
    .map((seams) => (sharedMargin(seams) ? 0 : measureSeams(seams).across));
  return orders.reduce((best, order) => (misfits[order] < misfits[best] / 2 ? order : best));
}

/** Undefined unless they are one set. `knownOrder` is that of the heights which these tiles belong to. */
export function arrangeByName(tiles: readonly Tile[], knownOrder?: number): Arrangement | undefined {
  const grid = gridOfNames(tiles.map(({ name }) => name));
  if (!grid) return undefined;
  const order = knownOrder ?? bestOrder(tiles, grid);
  const cells = reordered(grid.cells, order);
  const seams = seamsOf(tiles, cells);
  const [{ across, inside }, margin] = [measureSeams(seams), sharedMargin(seams)];
  const isContinuous = !!margin || across <= BROKEN_SEAM * inside;
  if (!grid.isLabelled && knownOrder === undefined && !isContinuous) return undefined;
  // Where the seams are flat, only the size tells: 2ⁿ+1 samples are a side of 2ⁿ cells.
  const isShared = across + inside > 0 ? across < SHARED_SEAM * inside : tiles[0].width % 2 === 1;
  const overlap = margin ?? Number(isShared);
  const [columns, rows] = ([0, 1] as const).map((axis) => startsAlong(tiles, cells, axis, overlap));
  const how = [
    `by their names, ${countsOf(cells).join('×')}`,
    ...ORDER_WORDS.filter((_, bit) => order & (1 << bit)),
    margin ? `overlapping by ${margin} samples` : isShared ? 'with shared edges' : 'side by side',
    ...(!margin && across > BROKEN_SEAM * inside ? ['though their edges do not match'] : []),
  ];
  return {
    width: columns.at(-1)! + overlap,
    height: rows.at(-1)! + overlap,
    corners: cells.map(([x, y]) => [columns[x], rows[y]]),
    missing: grid.missing,
    how: how.join(', '),
    order,
  };
}

type PlacedTile = Tile & Pick<Heightmap, 'system'> & { readonly place: NonNullable<Heightmap['place']> };

/**
 * Neighbours in two zones of a projection have coordinates that lie far apart. Tiles whose systems differ only in
 * name have ones that touch.
 */
function checkSystems(tiles: readonly PlacedTile[]): void {
  const nameOf = ({ system }: PlacedTile) => system?.name;
  const touch = (a: PlacedTile, b: PlacedTile) =>
    Math.abs(a.place.x - b.place.x) <= a.place.east * ((a.width + b.width) / 2 + 1) &&
    Math.abs(a.place.y - b.place.y) <= a.place.south * ((a.height + b.height) / 2 + 1);
  for (const name of new Set(tiles.flatMap((tile) => nameOf(tile) ?? []))) {
    const own = tiles.filter((tile) => nameOf(tile) === name);
    const others = tiles.filter((tile) => nameOf(tile) !== name);
    const other = others.find(nameOf);
    if (!other || own.some((a) => others.some((b) => touch(a, b)))) continue;
    throw new InputError(
      `${own[0].name} is in ${name}, and ${other.name} in ${nameOf(other)}. Merge them first, as with gdalwarp.`,
    );
  }
}

/** The middle of each gap in a regular grid of tiles. Tiles at any other places have no grid to lack one from. */
function gapsOnMap(tiles: readonly PlacedTile[], corners: readonly Cell[]): string[] {
  const strides = [0, 1].map((axis) =>
    corners.reduce((least, corner) => Math.min(least, corner[axis] || Infinity), Infinity),
  );
  const [{ width, height, place }] = tiles;
  const cells = corners.map(([x, z]): Cell => [x / strides[0], z / strides[1]]);
  const isRegular = strides[0] > width / 2 && strides[1] > height / 2 && cells.flat().every(Number.isInteger);
  const [columns, rows] = countsOf(cells);
  if (!isRegular || columns * rows > 2 ** 16) return [];
  return emptyCells(cells).map((cell) => {
    const [east, south] = [0, 1].map((axis) => (cell[axis] - cells[0][axis]) * strides[axis] || 0);
    return `the one at ${rounded(place.x + east * place.east)}, ${rounded(place.y - south * place.south)}`;
  });
}

/** Undefined if two lie at the same place, as files do that were given no true one. */
export function arrangeByPlace(tiles: readonly PlacedTile[]): Arrangement | undefined {
  const { east, south } = tiles[0].place;
  const exact = tiles.map(({ place, width, height }) => [
    (place.x - (place.east * (width - 1)) / 2) / east,
    -(place.y + (place.south * (height - 1)) / 2) / south,
  ]);
  const [west, north] = [0, 1].map((axis) =>
    exact.reduce((least, at) => Math.min(least, at[axis]), Infinity),
  );
  const corners = exact.map(([x, z]): Cell => [Math.round(x - west), Math.round(z - north)]);
  if (new Set(corners.map(String)).size < tiles.length) return undefined;
  checkSystems(tiles);
  const odd = tiles.find(
    ({ place, width, height }) =>
      Math.abs(place.east / east - 1) * width > 0.5 || Math.abs(place.south / south - 1) * height > 0.5,
  );
  if (odd) {
    throw new InputError(
      `${tiles[0].name} and ${odd.name} have cells of different sizes. Merge them first, as with gdalwarp.`,
    );
  }
  const [width, height] = countsOf(
    corners.map(([x, z], i) => [x + tiles[i].width - 1, z + tiles[i].height - 1]),
  );
  const isMoved = exact.some(
    ([x, z], i) => Math.hypot(x - west - corners[i][0], z - north - corners[i][1]) > 0.1,
  );
  const [gaps, named] = [gapsOnMap(tiles, corners), gridOfNames(tiles.map(({ name }) => name))?.missing];
  const how = `by their places on the map${isMoved ? ', each moved to the nearest sample' : ''}`;
  return { width, height, corners, missing: named?.length === gaps.length ? named : gaps, how };
}
