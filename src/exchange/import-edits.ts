/** Writes a prepared import into a document: a new one, or one that is open. */
import { InputError } from '../base/input-error.js';
import type { Asset } from '../doc/assets.js';
import { MAX_WORLD_NAME_LENGTH, settings } from '../doc/kinds/settings.js';
import { addStamp, MAX_STAMP_NAME_LENGTH } from '../doc/kinds/stamps.js';
import type { EditContent } from '../doc/log/content.js';
import { WorldDoc } from '../doc/world-doc.js';
import { encodeHeightAsset } from '../terrain/height-asset.js';
import { type Block, BLOCK_CELLS, blockOf, gridKey } from '../terrain/space.js';
import { addBlock } from '../terrain/tools/blocks.js';
import { type IMPORT_MODES, importGrid } from '../terrain/tools/import.js';
import { STAMP_FULL_HEIGHT } from '../terrain/tools/stamp.js';

export interface ImportPieces {
  readonly vertices: readonly [width: number, height: number];
  /** Metres a cell. */
  readonly cell: number;
  /** Their hashes are taken on trust. */
  readonly heights: readonly Asset[];
  readonly paint: readonly Asset[];
  readonly holes: readonly Asset[];
}

/** Metres. */
export interface ImportPlacement {
  /** The north-west corner. */
  readonly at: readonly [x: number, z: number];
  readonly mode?: (typeof IMPORT_MODES)[number];
  readonly rim?: number;
  /** Whether to add the blocks that are missing under it. Otherwise what is off the land is left out. */
  readonly addBlocks?: boolean;
}

/** The blocks under an import, by whether they are among `land`. */
export function blocksUnder(
  { vertices, cell }: Pick<ImportPieces, 'vertices' | 'cell'>,
  at: ImportPlacement['at'],
  land: readonly Block[],
): { present: Block[]; missing: Block[] } {
  const keys = new Set(land.map((block) => gridKey(...block)));
  const [x, z] = at.map((metres) => Math.round(metres / cell));
  const [present, missing]: Block[][] = [[], []];
  for (let blockZ = blockOf(z); blockZ <= blockOf(z + vertices[1] - 2); blockZ++) {
    for (let blockX = blockOf(x); blockX <= blockOf(x + vertices[0] - 2); blockX++) {
      (keys.has(gridKey(blockX, blockZ)) ? present : missing).push([blockX, blockZ]);
    }
  }
  return { present, missing };
}

function commitImport(
  doc: WorldDoc,
  pieces: ImportPieces,
  { at, mode, rim }: ImportPlacement,
  newBlocks: Block[],
): void {
  const lists = [pieces.heights, pieces.paint, pieces.holes];
  const [heights, paint, holes] = lists.map((assets) => assets.map(({ hash }) => hash));
  const corner = at.map((metres) => Math.round(metres / pieces.cell) * pieces.cell);
  const contents = [
    ...newBlocks.map((block) => doc.content(addBlock, { block })),
    doc.content(importGrid, { at: corner, size: pieces.vertices, mode, rim, heights, paint, holes }),
  ];
  for (const asset of lists.flat()) doc.assets.addChecked(asset);
  doc.commit(contents, { together: true });
}

/** One undo step, with any new blocks. Returns how many blocks' worth of it fell off the land. */
export function landImport(
  doc: WorldDoc,
  land: readonly Block[],
  pieces: ImportPieces,
  placement: ImportPlacement,
): number {
  const { present, missing } = blocksUnder(pieces, placement.at, land);
  if (present.length === 0 && !placement.addBlocks) {
    // Paint alone is of no use on new blocks, and the dialog does not offer them.
    const orAdd = pieces.heights.length > 0 ? ', or pass --add-blocks' : '';
    throw new InputError(`At ${placement.at.join(',')} the import lies off the land. Move it${orAdd}.`);
  }
  commitImport(doc, pieces, placement, placement.addBlocks ? missing : []);
  return placement.addBlocks ? 0 : missing.length;
}

/** "Fuji.hgt.zip" gives "Fuji". */
export const titleOf = (fileName: string): string => fileName.replace(/(\.\w{2,4}){1,2}$/, '');

/** What to call the land of several files: their folder, or the first one's name without a tile's numbers. */
export function commonName([first, ...others]: readonly string[]): string {
  const folder = /^[^/]+(?=\/)/.exec(first)?.[0];
  if (others.length === 0) return first;
  if (folder) return folder;
  const stem = first.replace(/[_ -]*[xy]\d+[_ -]*[xy]\d+.*$|(_\d+){2}\..*$/i, '');
  return stem || first;
}

/** The pieces must make whole blocks. `introduce` may set the author before the import is written. */
export function worldOfImport(
  pieces: ImportPieces,
  fileName: string,
  introduce?: (doc: WorldDoc) => void,
): WorldDoc {
  const [east, south] = pieces.vertices.map((vertices) => (vertices - 1) / BLOCK_CELLS);
  const doc = WorldDoc.create({ blocks: [east, south], cell: pieces.cell });
  introduce?.(doc);
  const name = titleOf(fileName).slice(0, MAX_WORLD_NAME_LENGTH);
  if (name) doc.commit([doc.content(settings, { name })]);
  commitImport(doc, pieces, { at: [0, 0] }, []);
  return doc;
}

const MAX_STAMP_SAMPLES = 513;

export interface StampPicture {
  readonly columns: number;
  readonly rows: number;
  /** From 0 to 1, north row first. */
  readonly heights: Float32Array;
}

/** Adds the picture to the world's assets, averaged down if it is large. Commit the result to offer it. */
export function stampContent(
  doc: WorldDoc,
  name: string,
  { columns, rows, heights }: StampPicture,
): EditContent {
  const shrink = Math.max(1, Math.max(columns, rows) / MAX_STAMP_SAMPLES);
  const [width, depth] = [columns, rows].map((count) => Math.max(2, Math.round(count / shrink)));
  const span = (index: number, from: number, to: number) => {
    const first = Math.floor((index * from) / to);
    return [first, Math.max(first + 1, Math.floor(((index + 1) * from) / to))];
  };
  const codes = new Int32Array(width * depth).map((_, index) => {
    const [west, east] = span(index % width, columns, width);
    const [north, south] = span(Math.floor(index / width), rows, depth);
    let sum = 0;
    for (let row = north; row < south; row++)
      for (let column = west; column < east; column++) sum += heights[row * columns + column] || 0;
    return Math.round(STAMP_FULL_HEIGHT * Math.max(0, Math.min(1, sum / ((east - west) * (south - north)))));
  });
  const hash = doc.assets.add(encodeHeightAsset(codes, width));
  return doc.content(addStamp, { name: name.slice(0, MAX_STAMP_NAME_LENGTH) || 'Stamp', asset: hash });
}
