import { type Command, Option } from 'commander';
import { InputError } from '../../base/input-error.js';
import { editAs } from '../../doc/authoring.js';
import { BOTH, findOverlaps, NEITHER, type Overlap, planKeeping } from '../../doc/review/overlaps.js';
import { carryOut, effectOf } from '../../doc/review/reverts.js';
import { findNamed } from '../../doc/review/versions.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { effectWords } from '../../editor/review/words.js';
import { runSliced } from '../../engine/slices.js';
import { shown } from '../../terrain/parameters/index.js';
import { readWorld, saveWorld } from '../files.js';
import { withExample } from '../terminal.js';
import { asOption } from '../values.js';

interface Options {
  readonly keep?: string;
  readonly both?: boolean;
  readonly neither?: boolean;
  readonly as: string;
}

function keptBy({ keep, both, neither }: Options, doc: WorldDoc, { sides }: Overlap): string {
  if (both) return BOTH;
  if (neither) return NEITHER;
  if (keep === undefined) throw new InputError('Say what stays, with --keep NAME, --both or --neither.');
  const authors = doc.authors().filter(({ id }) => sides.some(({ author }) => author === id));
  return findNamed('side', authors, keep).id;
}

export default function define(command: Command): void {
  command
    .description("settle an overlap by keeping one author's side, both or neither")
    .argument('<world>', 'a world file')
    .argument('<overlap>', 'an id that terrajam log lists')
    .option('--keep <name>', "keep this author's side and revert the other")
    .addOption(new Option('--both', 'keep both sides').conflicts('keep'))
    .addOption(new Option('--neither', 'revert both sides').conflicts(['keep', 'both']))
    .addOption(asOption())
    .addHelpText('after', withExample('settle level.terrajam OVERLAP --keep Ada'))
    .action(async (path: string, id: string, options: Options) => {
      const doc = await readWorld(path);
      const overlap = (await runSliced(findOverlaps(doc.log))).find((open) => open.id === id);
      if (!overlap)
        throw new InputError(`There is no open overlap ${shown(id)}. terrajam log lists their ids.`);
      const plan = planKeeping(doc.log, overlap, keptBy(options, doc, overlap));
      const counts = effectWords(effectOf(doc.log, plan));
      editAs(doc, options.as);
      carryOut(doc, plan);
      await saveWorld(path, doc);
      console.log(`${path}: the overlap is settled${counts && `, ${counts}`}.`);
    });
}
