/** Our own exports, which `terrain.json` describes: the size, the row order and what the codes stand for. */
import { InputError } from '../../base/input-error.js';
import { baseName, type NamedFile } from '../files.js';
import { flipRows } from '../grid.js';
import { checkSize, type Heightmap, type ReadOptions } from './heightmap.js';

export const DESCRIPTION_NAME = 'terrain.json';
/** The same export's steps, for a person. */
export const STEPS_NAME = 'terrain.txt';

/** The feed has no `terrain.json`, so this file of it says that it is ours. */
export const SCENERY_NAME = 'scenery.json';

export const isDescriptionName = (path: string): boolean =>
  [DESCRIPTION_NAME, SCENERY_NAME].includes(baseName(path));

type Json = Record<string, unknown>;

function parseObject(text: string | undefined): Json {
  try {
    return { ...(JSON.parse(text ?? '{}') as Json) };
  } catch {
    return {};
  }
}

/** The range and the cell size in a piece of our JSON; nothing if it is not ours. */
export function parseScale(text: string | undefined): Pick<Heightmap, 'heightRange' | 'cell' | 'isOurs'> {
  const { minHeight, maxHeight, cell } = parseObject(text);
  if (typeof minHeight !== 'number' || typeof maxHeight !== 'number' || typeof cell !== 'number') return {};
  return { heightRange: [minHeight, maxHeight], cell: [cell, cell], isOurs: true };
}

export interface ExportedTile {
  readonly heightmap: string;
  readonly paint: readonly string[];
  readonly holes: string;
  /** Where its north-west sample lies among the land's. */
  readonly column: number;
  readonly row: number;
}

export interface Description {
  readonly text: string;
  readonly preset: string;
  readonly minHeight: number;
  readonly size: readonly [number, number];
  readonly isSouthFirst: boolean;
  /** The samples that are land; the rest only fills the engine's size. */
  readonly land: readonly [number, number];
  readonly tiles: readonly ExportedTile[];
  /** How many objects and markers it lists. */
  readonly things: number;
}

/** The preset that wrote a description, or undefined if the file is not ours. */
export function presetOfDescription(bytes: Uint8Array): string | undefined {
  const { generator, preset } = parseObject(new TextDecoder().decode(bytes));
  return generator === 'terrajam' ? String(preset) : undefined;
}

/** Undefined for a file that describes no heightmap. */
export function parseExportDescription(bytes: Uint8Array): Description | undefined {
  const text = new TextDecoder().decode(bytes);
  const json = parseObject(text);
  const { heightmap, width, height, rows, land, tiles, objects, markers } = json;
  if (typeof heightmap !== 'string' || typeof width !== 'number' || typeof height !== 'number')
    return undefined;
  const landSize = { width, height, ...(land as Json) };
  const listed = (Array.isArray(tiles) ? tiles : [json]) as (Json | null)[];
  return {
    text,
    preset: String(json.preset),
    minHeight: Number(json.minHeight),
    size: [width, height],
    isSouthFirst: rows === 'south-first',
    land: [landSize.width, landSize.height],
    things: [objects, markers].filter(Array.isArray).flat().length,
    tiles: listed.map((tile) => ({
      heightmap: baseName(String(tile?.heightmap)),
      paint: Array.isArray(tile?.paint) ? tile.paint.map((name) => baseName(String(name))) : [],
      holes: baseName(String(tile?.holes)),
      column: Number(tile?.column) || 0,
      row: Number(tile?.row) || 0,
    })),
  };
}

/** The export's own maps lie beside its description, and its textures in folders below. */
export const fileOfExport = (files: readonly NamedFile[], name: string): NamedFile | undefined =>
  files.filter((file) => baseName(file.name) === name).sort((a, b) => a.name.length - b.name.length)[0];

/** Joins the tiles, and takes away what was added to fit the engine's size. */
export async function readOwnExport(
  description: Description,
  files: readonly NamedFile[],
  read: (file: NamedFile, options: ReadOptions) => Promise<Heightmap>,
): Promise<Heightmap> {
  const [width, height] = description.land;
  checkSize(width, height);
  const values = new Float32Array(width * height).fill(NaN);
  let tile: Heightmap | undefined;
  for (const { heightmap, column, row } of description.tiles) {
    const file = fileOfExport(files, heightmap);
    if (!file) throw new InputError(`${DESCRIPTION_NAME} names ${heightmap}, which is not with it.`);
    const sampleType = heightmap.endsWith('.r32') ? 'float32' : 'uint16';
    tile = await read(file, { size: description.size, byteOrder: 'little', sampleType });
    if (tile.width !== description.size[0] || tile.height !== description.size[1]) {
      throw new InputError(
        `${heightmap} is not the ${description.size.join('×')} that ${DESCRIPTION_NAME} says.`,
      );
    }
    if (description.isSouthFirst) flipRows(tile.values, tile.width);
    const [west, east] = [Math.max(0, column), Math.min(width, column + tile.width)];
    for (let z = Math.max(0, row); z < Math.min(height, row + tile.height) && west < east; z++) {
      const start = (z - row) * tile.width - column;
      values.set(tile.values.subarray(start + west, start + east), z * width + west);
    }
  }
  if (!tile) throw new InputError(`${DESCRIPTION_NAME} lists no heightmap.`);
  const { cell, heightRange } = parseScale(description.text);
  const notes = [`Took the size, the row order and the scale from ${DESCRIPTION_NAME}.`];
  if (description.things > 0)
    notes.push('Its objects and markers are not imported. The world file holds those.');
  const scale = tile.unitless ? { heightRange } : { fullScale: undefined };
  return { ...tile, width, height, values, cell, ...scale, isOurs: true, notes };
}
