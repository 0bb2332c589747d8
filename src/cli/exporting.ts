/** What `export` and `keep --export` share. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../base/input-error.js';
import { exportPinsOf } from '../doc/kinds/export-pins.js';
import type { WorldDoc } from '../doc/world-doc.js';
import { type ExportOptions, FITS, type Preset, PRESETS } from '../formats/export/options.js';
import type { NamedFile } from '../formats/files.js';
import { DESCRIPTION_NAME, presetOfDescription } from '../formats/read/own-export.js';
import type { StageFile } from './replace-files.js';
import { heightRange, numbers, oneNumber, wordOption, position } from './values.js';

export interface ExportFlags extends ExportOptions {
  readonly for?: Preset;
  readonly ignorePins?: boolean;
}

export function addExportFlags(command: Command): Command {
  return command
    .addOption(wordOption('--for <preset>', 'write what this consumer needs', Object.keys(PRESETS)))
    .option(
      '--region <W,N,E,S>',
      'export only this part, in metres',
      numbers(4, 'WEST,NORTH,EAST,SOUTH in metres'),
    )
    .option('--origin <X,Z>', "the place that becomes the engine's origin", position)
    .option('--height-range <MIN:MAX>', 'what the lowest and highest 16-bit codes stand for', heightRange)
    .option('--ignore-pins', 'do not use the origin, region and height range pinned in the world')
    .addOption(wordOption('--fit <how>', "how to reach the engine's size; pad keeps every vertex", FITS))
    .option('--tile-size <samples>', 'cut the heightmap into tiles of this size', oneNumber)
    .option(
      '--error <metres>',
      'how far a mesh may stray from the land (default: a twentieth of a cell)',
      oneNumber,
    )
    .option('--collision-error <metres>', 'the same for the collision mesh', oneNumber)
    .option(
      '--texture-size <texels>',
      "the side of a GLB's texture of 4×4 blocks: 512 to 8192 (default: 1024)",
      oneNumber,
    );
}

/** A flag wins over a pin. */
export const withPins = (doc: WorldDoc, flags: ExportFlags): ExportOptions => ({
  ...(flags.ignorePins ? {} : exportPinsOf(doc.log)),
  ...flags,
});

const readIfThere = (path: string) => readFile(path).catch(() => undefined);

/**
 * The commands replace any file that has a name which the export needs. A Godot scene has names that a team may well
 * have used, such as `level.tscn`, so its first export into a folder stops at one of those.
 */
export async function checkExportFolder(folder: string, preset: Preset | undefined): Promise<void> {
  if (preset !== 'godot-scene') return;
  const description = await readIfThere(join(folder, DESCRIPTION_NAME));
  if (description && presetOfDescription(description) === preset) return;
  const { SOURCES } = await import('../formats/export/embedded/godot.js');
  for (const [name, text] of Object.entries(SOURCES)) {
    const path = join(folder, name);
    const found = await readIfThere(path);
    // Git may have changed the line endings.
    if (found && found.toString().replaceAll('\r\n', '\n') !== text)
      throw new InputError(`The export would replace ${path}. Move that file, or choose another folder.`);
  }
}

/** Leaves alone the files that are the same, which an engine would import again. Returns how many differ. */
export async function stageChanged(
  stage: StageFile,
  folder: string,
  files: readonly NamedFile[],
): Promise<number> {
  let changed = 0;
  for (const { name, bytes } of files) {
    const path = join(folder, name);
    if ((await readIfThere(path))?.equals(bytes)) continue;
    await stage(path, bytes);
    changed++;
  }
  return changed;
}
