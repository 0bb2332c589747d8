import type { Command } from 'commander';
import { encode } from 'fast-png';
import { InputError } from '../../base/input-error.js';
import { countWork } from '../../doc/kinds/authors.js';
import { filterLog } from '../../doc/log/filter.js';
import type { LogRange } from '../../doc/review/range.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { overlay, topViewOf } from '../../editor/review/top-view.js';
import { LiveWorld } from '../../engine/live-world.js';
import { emptyMeasure } from '../../engine/review/attribution.js';
import type { Report } from '../../engine/review/reviewer.js';
import { tintByAuthor } from '../../engine/review/tint.js';
import { readWorld, writeAtomically } from '../files.js';
import { logRangeOf } from '../reverting.js';
import { showProgress, table, withExample } from '../terminal.js';

interface Options {
  readonly since?: string;
  readonly until?: string;
  readonly png?: string;
  readonly json?: boolean;
}

const MAP_SIDE = 2048;
const UNCHANGED_GREY = [200, 200, 200];

/** One document that holds both ends, and the range between them. */
async function load(path: string, otherPath: string | undefined, options: Options) {
  const doc = await readWorld(path);
  if (otherPath === undefined) {
    if (options.since === undefined && options.until === undefined)
      throw new InputError('Give two world files, or one with --since VERSION.');
    return { doc, range: logRangeOf(doc.log, options) };
  }
  const other = await readWorld(otherPath);
  if (other.id !== doc.id)
    throw new InputError(
      `${path} and ${otherPath} are different worlds. Only copies of one can be compared.`,
    );
  const ends = { since: doc.log.vector(), until: other.log.vector() };
  for (const asset of other.assets.all()) doc.assets.addChecked(asset);
  doc.recover(other.log.edits.map(({ bytes }) => bytes));
  const { since = ends.since, until = ends.until } = logRangeOf(doc.log, options);
  return { doc, range: { since, until } };
}

/** For each author, the edits that came into force and went out of it, and what they did to the ground. */
function rowsOf(doc: WorldDoc, { since = new Map(), until }: LogRange, { changes, totals }: Report) {
  const [before, after] = [since, until].map((within) => filterLog(doc.log, { within }));
  const [had, has] = [before, after].map(
    ({ edits, force }) => new Set(edits.filter((edit) => force.has(edit))),
  );
  const onlyIn = (one: typeof had, other: typeof had) =>
    countWork([...one].filter((edit) => !other.has(edit)));
  const [gained, lost] = [onlyIn(has, had), onlyIn(had, has)];
  return doc
    .authors()
    .filter(({ id }) => gained.has(id) || lost.has(id) || changes.some(({ author }) => author === id))
    .map(({ id, name, color }) => ({
      id,
      name,
      color,
      newEdits: gained.get(id) ?? 0,
      goneEdits: lost.get(id) ?? 0,
      ...(totals.get(id) ?? emptyMeasure()),
    }));
}

async function drawMap(world: LiveWorld, { until }: LogRange, { map }: Report): Promise<Uint8Array> {
  const view = await topViewOf(await world.variant({ within: until }), MAP_SIDE, () => UNCHANGED_GREY);
  if (!view) throw new InputError('There is no land to draw a map of.');
  const colors = new Map(world.doc.authors().map(({ id, color }) => [id, color]));
  if (map)
    overlay(
      view,
      map,
      tintByAuthor(map, (id) => colors.get(id) ?? '#000000'),
    );
  return encode({ width: view.width, height: view.height, data: view.data, channels: 4 });
}

export default function define(command: Command): void {
  command
    .description('show by author what changed from one copy of a world to another')
    .argument('<a>', 'the earlier world file')
    .argument('[b]', 'the later world file')
    .option('--since <version>', 'start from this named version')
    .option('--until <version>', 'end at this named version')
    .option('--png <file>', "write a top-down map in the authors' colours")
    .option('--json', 'print JSON')
    .addHelpText('after', withExample('diff yesterday.terrajam level.terrajam --png changes.png'))
    .action(async (path: string, otherPath: string | undefined, options: Options) => {
      if (options.png !== undefined && !/\.png$/i.test(options.png))
        throw new InputError(`--png: ${options.png} does not end in .png.`);
      const { doc, range } = await load(path, otherPath, options);
      const world = showProgress(new LiveWorld(doc));
      const report = await world.engine.calls.review(range);
      const authors = rowsOf(doc, range, report);
      if (options.png) await writeAtomically(options.png, await drawMap(world, range, report));
      if (options.json) return console.log(JSON.stringify({ authors }));
      const head = ['Author', 'Colour', 'New edits', 'Gone edits', 'Area m²', 'Added m³', 'Removed m³'];
      const rows = authors.map((row) => [
        ...[row.name, row.color, row.newEdits, row.goneEdits],
        ...[row.area, row.added, row.removed],
      ]);
      console.log(rows.length > 0 ? table(head, rows) : 'There are no changes.');
    });
}
