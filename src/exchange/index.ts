/** Import and export in one call each, for the library. The formats load when first used. */
import { exportPinsOf } from '../doc/kinds/export-pins.js';
import type { WorldDoc } from '../doc/world-doc.js';
import type { LiveWorld } from '../engine/live-world.js';
import type { Export, ExportOptions, Target } from '../formats/export/options.js';
import { baseName, type NamedFile } from '../formats/files.js';
import type { ImportFiles, ImportSummary } from '../formats/import/index.js';
import type { ImportOptions } from '../formats/import/options.js';
import type { RoleOptions, TextureFile, TextureSet } from '../formats/textures/read.js';
import type { PictureRole } from '../terrain/paint/pictures.js';
import { exportSceneOf } from './export-scene.js';
import { commonName, worldOfImport } from './import-edits.js';
import {
  addColorMap,
  addTexture,
  type ColorMapSettings,
  findLayer,
  type TextureSettings,
} from './textures.js';

/** A new world from a heightmap or its tiles. The summary's notes say what was assumed. `introduce` sets its author. */
export async function importWorld(
  files: ImportFiles,
  options: ImportOptions = {},
  introduce?: (doc: WorldDoc) => void,
): Promise<{ doc: WorldDoc; summary: ImportSummary }> {
  const { planImport, readSource } = await import('../formats/import/index.js');
  const { piecesOf } = await import('./import-pieces.js');
  const plan = planImport(await readSource(files, options), options);
  const name = files.heights.length > 0 ? commonName(files.heights.map((file) => file.name)) : '';
  return { doc: worldOfImport(piecesOf(plan), name, introduce), summary: plan.summary };
}

export interface TextureOptions extends TextureSettings, RoleOptions {
  /** A material, or what the world calls the layer. */
  readonly layer: string;
}

export interface TextureSummary extends Omit<TextureSet, 'pictures'> {
  readonly pictures: readonly { readonly name: string; readonly role: PictureRole; readonly asset: string }[];
}

const inMemory = ({ name, bytes }: NamedFile): TextureFile => ({
  name: baseName(name),
  size: bytes.length,
  read: () => bytes,
});

/** Gives a layer its texture, from pictures or a zip. */
export async function importTexture(
  doc: WorldDoc,
  files: readonly NamedFile[],
  options: TextureOptions,
): Promise<TextureSummary> {
  const layer = findLayer(doc, options.layer);
  const { readTextureSet } = await import('../formats/textures/read.js');
  const set = await readTextureSet(files.map(inMemory), options);
  const pictures = addTexture(doc, layer, set, options).map(({ name, role, asset }) => ({
    name,
    role,
    asset,
  }));
  return { ...set, pictures };
}

export async function importColorMap(
  doc: WorldDoc,
  file: NamedFile,
  settings?: ColorMapSettings,
): Promise<void> {
  const { readColorMap } = await import('../formats/textures/read.js');
  addColorMap(doc, baseName(file.name), await readColorMap(inMemory(file)), settings);
}

/** The files of a preset or a plain format. An option wins over what is pinned in the world. */
export async function exportWorld(
  world: LiveWorld,
  target: Target,
  options: ExportOptions = {},
): Promise<Export> {
  const { exportFiles } = await import('../formats/export/index.js');
  const framed = { ...exportPinsOf(world.doc.log), ...options };
  return exportFiles(await exportSceneOf(world, framed.region), target, framed);
}
