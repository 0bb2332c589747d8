/** Imported heights, paint and holes. The samples are in assets, one for each block's worth of them. */
import { InputError } from '../../base/input-error.js';
import { decodeHeightAsset, decodePaintAsset } from '../height-asset.js';
import { asset, choice, length, list, pair, point, type Values, withDefault } from '../parameters/index.js';
import type { Canvas } from '../replay/canvas.js';
import { Plane } from '../replay/tiles.js';
import { changeUnsculptedToo } from '../replay/unsculpted.js';
import { PAINT_LAYERS } from '../source.js';
import {
  BLOCK_CELLS,
  type Bounds,
  clampHeight,
  intersection,
  MAX_WORLD_BLOCKS,
  NO_LAND,
  TILE_SIZE,
} from '../space.js';
import { defineTool } from '../tool.js';

export const IMPORT_MODES = ['replace', 'add'] as const;
export const MAX_IMPORT_SIDE = MAX_WORLD_BLOCKS * BLOCK_CELLS + 1;
/** A little over 64 × 64, so that any shape of that area fits once it is padded to whole blocks. */
export const MAX_IMPORT_PIECES = 4352;
export const MAX_RIM_CELLS = 1024;

const pieceList = (description: string) =>
  withDefault(list(description, asset('A piece.'), { max: MAX_IMPORT_PIECES }), []);

const parameters = {
  at: point('The north-west corner, which is moved to the nearest vertex.'),
  size: pair('Vertices east and south.', { min: 2, max: MAX_IMPORT_SIDE }),
  mode: withDefault(
    choice('Whether the heights replace the ground or are added to it.', IMPORT_MODES),
    'replace',
  ),
  rim: withDefault(
    length('How far in from its edges it fades into the ground.', { min: 0, max: MAX_RIM_CELLS }),
    0,
  ),
  heights: pieceList('The heights of each piece, north to south, then west to east; or none.'),
  paint: pieceList('The paint of each piece, or none.'),
};

type Import = Values<typeof parameters>;

export const piecesAlong = (vertices: number): number => Math.ceil((vertices - 1) / BLOCK_CELLS);

/** The samples of a piece. Like a block it shares its edges with its neighbours. */
export function pieceBounds(index: number, [width, height]: readonly [number, number]): Bounds {
  const across = piecesAlong(width);
  const [minX, minZ] = [(index % across) * BLOCK_CELLS, Math.floor(index / across) * BLOCK_CELLS];
  return {
    minX,
    minZ,
    maxX: Math.min(minX + BLOCK_CELLS, width - 1),
    maxZ: Math.min(minZ + BLOCK_CELLS, height - 1),
  };
}

function areaOf({ at, size }: Import): Bounds {
  const [minX, minZ] = [Math.round(at.x), Math.round(at.z)];
  return { minX, minZ, maxX: minX + size[0] - 1, maxZ: minZ + size[1] - 1 };
}

/** Decodes pieces as they are needed and keeps two rows of them. One that is nonsense changes nothing. */
function pieceReader<Piece extends { columns: number; rows: number }>(
  canvas: Canvas,
  { size }: Import,
  hashes: readonly string[],
  decode: (bytes: Uint8Array) => Piece,
): (index: number) => Piece | undefined {
  const kept = new Map<number, Piece | undefined>();
  const read = (index: number) => {
    const { minX, minZ, maxX, maxZ } = pieceBounds(index, size);
    try {
      const piece = decode(canvas.base.assets.get(hashes[index]) ?? new Uint8Array());
      return piece.columns === maxX - minX + 1 && piece.rows === maxZ - minZ + 1 ? piece : undefined;
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  };
  return (index) => {
    if (!kept.has(index)) {
      if (kept.size > 2 * piecesAlong(size[0])) kept.delete(kept.keys().next().value!);
      kept.set(index, read(index));
    }
    return kept.get(index);
  };
}

/** For each sample along a side, its share of the result: none on the edge of a rim, all inside it. */
const fadeAlong = (count: number, rim: number): Float64Array =>
  Float64Array.from({ length: count }, (_, i) => {
    const t = rim > 0 ? Math.min(1, Math.min(i, count - 1 - i) / rim) : 1;
    return t * t * (3 - 2 * t);
  });

/** One row's stretch within one tile and one piece. `from` indexes the piece, `to` the tile, `column` the import. */
type RunVisitor = (
  piece: number,
  from: number,
  to: number,
  count: number,
  column: number,
  row: number,
) => void;

function forEachRun(edit: Import, tile: Bounds, visit: RunVisitor): void {
  const area = areaOf(edit);
  const part = intersection(tile, area);
  const [width, height] = edit.size;
  const [across, down] = [piecesAlong(width), piecesAlong(height)];
  for (let z = part.minZ; z <= part.maxZ; z++) {
    const row = z - area.minZ;
    const pieceZ = Math.min(Math.floor(row / BLOCK_CELLS), down - 1);
    for (let x = part.minX, count; x <= part.maxX; x += count) {
      const column = x - area.minX;
      const pieceX = Math.min(Math.floor(column / BLOCK_CELLS), across - 1);
      const west = pieceX * BLOCK_CELLS;
      const from = (row - pieceZ * BLOCK_CELLS) * Math.min(BLOCK_CELLS + 1, width - west) + column - west;
      count = Math.min(part.maxX - x + 1, pieceX < across - 1 ? west + BLOCK_CELLS - column : Infinity);
      visit(pieceZ * across + pieceX, from, (z - tile.minZ) * TILE_SIZE + x - tile.minX, count, column, row);
    }
  }
}

function applyHeights(canvas: Canvas, edit: Import): void {
  const pieceAt = pieceReader(canvas, edit, edit.heights, decodeHeightAsset);
  const [fadeX, fadeZ] = edit.size.map((count) => fadeAlong(count, edit.rim));
  const replaced = edit.mode === 'replace' ? 1 : 0;
  const layOn = (tile: Bounds, ground: Int32Array) =>
    forEachRun(edit, tile, (index, from, to, count, column, row) => {
      const heights = pieceAt(index)?.heights;
      for (let i = 0; heights && i < count; i++) {
        const before = ground[to + i];
        if (before === NO_LAND) continue;
        const change = (heights[from + i] - replaced * before) * fadeX[column + i] * fadeZ[row];
        ground[to + i] = clampHeight(before + Math.round(change));
      }
    });
  changeUnsculptedToo(canvas, layOn);
}

function applyPaint(canvas: Canvas, edit: Import): void {
  const pieceAt = pieceReader(canvas, edit, edit.paint, decodePaintAsset);
  const [fadeX, fadeZ] = edit.size.map((count) => fadeAlong(count, edit.rim));
  canvas.forEachTile([Plane.heights, Plane.paintLow, Plane.paintHigh], (tile, ground, ...planes) =>
    forEachRun(edit, tile, (index, from, to, count, column, row) => {
      const layers = pieceAt(index)?.layers;
      for (let i = 0; layers && i < count; i++) {
        if (ground[to + i] === NO_LAND) continue;
        const share = Math.round(256 * fadeX[column + i] * fadeZ[row]);
        for (let layer = 0; layer < PAINT_LAYERS; layer++) {
          const [plane, shift] = [planes[layer >> 2], 8 * (layer & 3)];
          // Rounding down keeps the sum of the weights within 255.
          const weight =
            (((plane[to + i] >>> shift) & 255) * (256 - share) + layers[layer][from + i] * share) >> 8;
          plane[to + i] = (plane[to + i] & ~(255 << shift)) | (weight << shift);
        }
      }
    }),
  );
}

const import1 = defineTool({
  name: 'import',
  description: 'Lays imported heights or paint on the land. `terrajam import` makes its assets.',
  parameters,
  check({ size, heights, paint }) {
    const count = piecesAlong(size[0]) * piecesAlong(size[1]);
    if (
      heights.length + paint.length === 0 ||
      [heights, paint].some(({ length }) => length > 0 && length !== count)
    ) {
      throw new InputError(
        `${size.join('×')} vertices need ${count} pieces of heights, of paint or of both.`,
      );
    }
  },
  assets: ({ heights, paint }) => [...new Set([...heights, ...paint])],
  assetKind: ({ paint }, hash) => (paint.includes(hash) ? 'paint' : 'heights'),
  land: {
    areas: (edit) => [areaOf(edit)],
    apply(canvas, edit) {
      if (edit.heights.length > 0) applyHeights(canvas, edit);
      if (edit.paint.length > 0) applyPaint(canvas, edit);
    },
  },
});

/** The import's last column and row of vertices have no cell in it. */
function cutHoles(canvas: Canvas, edit: Import, hashes: readonly string[]): void {
  const pieceAt = pieceReader(canvas, edit, hashes, decodeHeightAsset);
  const [columns, rows] = edit.size.map((vertices) => vertices - 1);
  canvas.forEachTile([Plane.heights, Plane.holes], (tile, ground, holes) =>
    forEachRun(edit, tile, (index, from, to, count, column, row) => {
      const cut = row < rows ? pieceAt(index)?.heights : undefined;
      for (let i = 0; cut && i < Math.min(count, columns - column); i++)
        if (cut[from + i] > 0 && ground[to + i] !== NO_LAND) holes[to + i] = 1;
    }),
  );
}

export const importGrid = defineTool({
  ...import1,
  previous: import1,
  completion: undefined,
  parameters: { ...parameters, holes: pieceList('The cells to cut out of each piece, or none.') },
  check(edit) {
    import1.check!(edit);
    const count = Math.max(edit.heights.length, edit.paint.length);
    if (edit.holes.length > 0 && edit.holes.length !== count)
      throw new InputError(`${edit.size.join('×')} vertices need ${count} pieces of holes, or none.`);
  },
  assets: ({ heights, paint, holes }) => [...new Set([...heights, ...paint, ...holes])],
  land: {
    areas: (edit) => [areaOf(edit)],
    apply(canvas, edit) {
      import1.land!.apply(canvas, edit);
      if (edit.holes.length > 0) cutHoles(canvas, edit, edit.holes);
    },
  },
});
