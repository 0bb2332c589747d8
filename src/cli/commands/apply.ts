import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { decodeText } from '../../base/decode-text.js';
import { at } from '../../base/input-error.js';
import { plural } from '../../base/plural.js';
import { editAs } from '../../doc/authoring.js';
import { lockWarnings } from '../../doc/kinds/locks.js';
import { lake } from '../../doc/kinds/water.js';
import { workInDraft } from '../../doc/review/drafting.js';
import { parseScript } from '../../doc/script.js';
import { appliedOf, LiveWorld } from '../../engine/live-world.js';
import { isVersionOf } from '../../terrain/tool.js';
import { readFileBytes, readWorld, saveWorld } from '../files.js';
import { printable, showProgress, withExample } from '../terminal.js';

interface Options {
  readonly as: string;
  readonly json?: boolean;
  readonly draft?: string;
}

export default function define(command: Command): void {
  command
    .description("add a script's edits to a world, all or none")
    .argument('<world>', 'a world file')
    .argument('<script>', 'one JSON edit a line, or a JSON array; - reads standard input')
    .requiredOption('--as <name>', 'the author; the same name is the same author')
    .option('--draft <title>', 'add them to the open draft of that title, starting it if there is none')
    .option('--json', 'print an id for each edit, as `amends` takes it')
    .addHelpText('after', withExample('apply level.terrajam hills.jsonl --as Ada'))
    .action(async (path: string, scriptPath: string, { as: name, json, draft }: Options) => {
      const doc = await readWorld(path);
      const text = decodeText(
        scriptPath === '-' ? await buffer(process.stdin) : await readFileBytes(scriptPath),
      );
      const script = at(scriptPath, () => parseScript(text));
      const placeOf = (index: number) => `${scriptPath}: ${script.placeOf(index)}`;
      editAs(doc, name);
      if (draft !== undefined) workInDraft(doc, draft);
      const contents = script.edits.map((edit, index) => at(placeOf(index), () => doc.parse(edit)));
      // The terrain is built only for a script that takes heights from it, or floods it.
      const needsTerrain = contents.some(
        ({ kind, values }) => kind.completion?.(values) || isVersionOf(kind, lake),
      );
      const world = needsTerrain ? showProgress(new LiveWorld(doc)) : undefined;
      const commit = async () => {
        const edits = world
          ? await world.commit(script.edits, { placeOf })
          : doc.commit(contents, { placeOf });
        return {
          edits,
          warnings: [...lockWarnings(doc.log, edits), ...((await world?.droughtsAfter(edits)) ?? [])],
        };
      };
      const { edits, warnings } = await commit().finally(() => world?.close());
      if (edits.length > 0 || draft !== undefined) await saveWorld(path, doc);
      for (const warning of warnings) console.error(`Warning: ${printable(warning)}`);
      const applied = appliedOf(edits);
      const where = draft === undefined ? path : `the draft “${printable(draft)}” in ${path}`;
      if (json) console.log(JSON.stringify(applied));
      else console.log(`Added ${plural(applied.strokes.length, 'edit')} by ${printable(name)} to ${where}.`);
    });
}
