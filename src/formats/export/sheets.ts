/** Fits a region to the sizes that an engine's terrain takes, at true scale, as one sheet of samples or several. */
import { InputError } from '../../base/input-error.js';
import { blockBounds, type Bounds, intersection, overlaps } from '../../terrain/space.js';
import { checkChoice } from '../files.js';
import { sizeOf } from './export-grid.js';
import { type ExportFrame, hasArea } from './frame.js';
import { type ExportOptions, FITS } from './options.js';

export interface SizeRule {
  /** The samples that a side may have, ascending. */
  readonly sides: readonly number[];
  /** Whether a sheet of this size must be square. */
  readonly isSquare: (side: number) => boolean;
  /** The samples that neighbouring sheets share. */
  readonly overlap: 0 | 1;
  /** Where the terrain cannot be moved: sheets start a multiple of this many samples from the origin. */
  readonly alignment?: number;
}

export interface SheetPlace {
  /** Counted east and south. */
  readonly tile: readonly [x: number, z: number];
  /** Its north-west sample among the land's; negative where padding comes first. */
  readonly column: number;
  readonly row: number;
  /** The same sample in world metres. */
  readonly x: number;
  readonly z: number;
}

export interface SheetPlan {
  readonly width: number;
  readonly height: number;
  /** Metres between samples. */
  readonly cell: number;
  /** The samples that the region takes up. */
  readonly land: { readonly width: number; readonly height: number };
  readonly tiles: readonly [across: number, down: number];
  /** Only the tiles that hold land. */
  readonly places: readonly SheetPlace[];
}

const tilesAlong = (samples: number, side: number, { overlap }: SizeRule) =>
  Math.ceil((samples - overlap) / (side - overlap));

function sheetSize(needed: number[], rule: SizeRule, tileSize?: number): number[] {
  const { sides } = rule;
  if (tileSize !== undefined) {
    if (sides.includes(tileSize)) return [tileSize, tileSize];
    throw new InputError(`The tile size must be one of ${sides.join(', ')}, and is ${tileSize}.`);
  }
  const fitting = needed.map((samples) => sides.find((side) => side >= samples) ?? Infinity);
  const longer = Math.max(...fitting);
  if (longer < Infinity) return rule.isSquare(longer) ? [longer, longer] : fitting;
  const area = (side: number) =>
    needed.reduce((product, samples) => product * tilesAlong(samples, side, rule) * side, 1);
  const best = sides.slice(-3).reduce((a, b) => (area(a) < area(b) ? a : b));
  return [best, best];
}

/** The world's cells between two samples. */
function strideOf(cells: number, rule: SizeRule, { fit, tileSize }: ExportOptions): number {
  checkChoice('fit', fit, FITS);
  if (fit !== 'resample') return 1;
  const misfit = (side: number) => Math.abs(Math.log((side - 1) / cells));
  const side = tileSize ?? rule.sides.reduce((a, b) => (misfit(a) < misfit(b) ? a : b));
  const tiles = Math.max(1, Math.round(cells / (side - 1)));
  return cells / (tiles * (side - rule.overlap) + rule.overlap - 1);
}

export function planSheets(
  { bounds, scene, origin }: ExportFrame,
  rule: SizeRule,
  options: ExportOptions,
): SheetPlan {
  const cells = sizeOf(bounds).map((vertices) => vertices - 1);
  const stride = strideOf(Math.max(...cells), rule, options);
  const cell = stride * scene.cell;
  const land = cells.map((count) => Math.ceil(count / stride - 1e-6) + 1);
  const corner = [bounds.minX * scene.cell, bounds.minZ * scene.cell];
  const lead = corner.map((metres, axis) => {
    const [samples, alignment] = [Math.round((metres - origin[axis]) / cell), rule.alignment ?? 1];
    return ((samples % alignment) + alignment) % alignment;
  });
  const needed = land.map((samples, axis) => lead[axis] + samples);
  const [width, height] = sheetSize(needed, rule, options.tileSize);
  const tiles = [tilesAlong(needed[0], width, rule), tilesAlong(needed[1], height, rule)] as const;
  if (tiles[0] * tiles[1] > 4096)
    throw new InputError(`That makes ${tiles.join('×')} tiles, past the limit of 4096.`);
  const places = Array.from({ length: tiles[0] * tiles[1] }, (_, i) => {
    const tile = [i % tiles[0], Math.floor(i / tiles[0])] as const;
    const [column, row] = [width, height].map(
      (side, axis) => tile[axis] * (side - rule.overlap) - lead[axis],
    );
    return { tile, column, row, x: corner[0] + column * cell, z: corner[1] + row * cell };
  });
  const lands = scene.blocks.map((block) => intersection(blockBounds(block), bounds)).filter(hasArea);
  // Where sheets share no samples, the land's last row or column can be all that a sheet holds.
  const touches = rule.overlap === 0 ? overlaps : (a: Bounds, b: Bounds) => hasArea(intersection(a, b));
  const holdsLand = ({ column, row }: SheetPlace) => {
    const [minX, minZ] = [bounds.minX + column * stride, bounds.minZ + row * stride];
    const sheet = { minX, minZ, maxX: minX + (width - 1) * stride, maxZ: minZ + (height - 1) * stride };
    return lands.some((part) => touches(part, sheet));
  };
  return {
    width,
    height,
    cell,
    land: { width: land[0], height: land[1] },
    tiles,
    places: places.filter(holdsLand),
  };
}
