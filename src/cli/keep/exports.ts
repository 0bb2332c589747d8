/** Keeps a folder in step with a world. */
import { plural } from '../../base/plural.js';
import type { LiveWorld } from '../../engine/live-world.js';
import { exportSceneOf } from '../../exchange/export-scene.js';
import { exportFiles } from '../../formats/export/index.js';
import type { Export, Preset } from '../../formats/export/options.js';
import { type ExportFlags, stageChanged, withPins } from '../exporting.js';
import { replaceFiles } from '../replace-files.js';
import { follow } from './follow.js';
import { log, warn } from './room-log.js';

/** A stroke in progress commits a piece about every second, so a shorter rest would export in the middle of it. */
const PACE = { quietMs: 1250, patienceMs: 20_000 };

export interface FolderExport {
  readonly folder: string;
  readonly preset: Preset;
  readonly flags: ExportFlags;
}

/** The function that it returns finishes an export that is due, and stops. */
export function keepExporting(
  world: LiveWorld,
  { folder, preset, flags }: FolderExport,
): () => Promise<void> {
  let last: Partial<Export> = {};
  return follow(world, PACE, async () => {
    const options = withPins(world.doc, flags);
    const scene = await exportSceneOf(world, options.region);
    const { files, instructions, warnings } = await exportFiles(scene, preset, options);
    const written = await replaceFiles((stage) => stageChanged(stage, folder, files));
    if (written > 0) log(`Exported ${plural(written, 'changed file')} to ${folder}.`);
    if (String(warnings) !== String(last.warnings)) for (const warning of warnings) warn(warning);
    if (instructions !== last.instructions) for (const step of instructions.split('\n')) log(step);
    last = { instructions, warnings };
  });
}
