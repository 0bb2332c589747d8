/** Import and export in one call each, for the library. The formats load when first used. */
import { exportPinsOf } from '../doc/kinds/export-pins.js';
import type { WorldDoc } from '../doc/world-doc.js';
import type { LiveWorld } from '../engine/live-world.js';
import type { Export, ExportOptions, Target } from '../formats/export/options.js';
import type { NamedFile } from '../formats/files.js';
import type { ImportSummary } from '../formats/import/index.js';
import type { ImportOptions } from '../formats/import/options.js';
import { exportSceneOf } from './export-scene.js';
import { worldOfImport } from './import-edits.js';

/** A new world from a heightmap's file. The summary's notes say what was assumed. `introduce` sets its author. */
export async function importWorld(
  file: NamedFile,
  options: ImportOptions = {},
  introduce?: (doc: WorldDoc) => void,
): Promise<{ doc: WorldDoc; summary: ImportSummary }> {
  const { planImport, readSource } = await import('../formats/import/index.js');
  const { piecesOf } = await import('./import-pieces.js');
  const plan = planImport(await readSource({ heights: [file] }, options), options);
  return { doc: worldOfImport(piecesOf(plan), file.name, introduce), summary: plan.summary };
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
