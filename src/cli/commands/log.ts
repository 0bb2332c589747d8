import { type Command, Option } from 'commander';
import { findDraft } from '../../doc/review/drafts.js';
import type { LogRange } from '../../doc/review/range.js';
import { chatOf, pinsOf } from '../../doc/review/talk.js';
import { findNamed, versionsOf } from '../../doc/review/versions.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { whoIsIn } from '../../editor/people.js';
import { changeWords, measureWords, standingWords } from '../../editor/review/words.js';
import { type Bounds, centreOf } from '../../terrain/space.js';
import { CachedWorld } from '../cache.js';
import { readWorld } from '../files.js';
import { logRangeOf } from '../reverting.js';
import { table, withExample } from '../terminal.js';

interface Options {
  readonly author?: string;
  readonly since?: string;
  readonly until?: string;
  readonly draft?: string;
  readonly chat?: boolean;
  readonly json?: boolean;
}

const isoOf = (time: number) => new Date(time).toJSON() ?? '';
const minuteOf = (iso: string) => iso.slice(0, 16).replace('T', ' ');

async function historyOf(doc: WorldDoc, range: LogRange, isWanted: (author: string) => boolean) {
  const whoIs = whoIsIn(doc);
  const nameOf = (id: string) => whoIs(id).name;
  const by = (author: string, time: number) => ({
    author: nameOf(author),
    authorId: author,
    time: isoOf(time),
  });
  const placeOf = (bounds?: Bounds) =>
    bounds && centreOf(bounds).map((cells) => Math.round(cells * (doc.creation?.cell ?? 1)));
  const world = await CachedWorld.open(doc);
  const { calls } = world.engine;
  const isWhole = Object.values(range).every((end) => end === undefined);
  const changes = isWhole ? await world.measuredChanges() : (await calls.review(range)).changes;
  return {
    changes: changes
      .filter(({ author, kind }) => isWanted(author) && kind !== 'absent')
      .reverse()
      .map((change) => ({
        id: change.id,
        kind: change.kind,
        ...by(change.author, change.end),
        summary: [changeWords(doc.log, change, nameOf), standingWords(change, nameOf)]
          .filter(Boolean)
          .join('; '),
        tools: Object.fromEntries(change.tools),
        edits: change.strokes.length,
        inForce: change.standing,
        at: placeOf(change.bounds),
        area: change.area,
        added: change.added,
        removed: change.removed,
      })),
    versions: versionsOf(doc.log).map(({ id, name, author, time }) => ({ id, name, ...by(author, time) })),
    overlaps: (await calls.overlaps(range))
      .filter(({ sides }) => sides.some(({ author }) => isWanted(author)))
      .map(({ id, sides, bounds, isClash }) => ({
        id,
        authors: sides.map(({ author }) => nameOf(author)),
        at: placeOf(bounds),
        clash: isClash,
      })),
    chat: chatOf(doc.log).map(({ author, time, text }) => ({ ...by(author, time), text })),
    comments: pinsOf(doc.log).map(({ x, z, resolvedBy, messages }) => ({
      at: [x, z],
      resolved: resolvedBy !== undefined,
      messages: messages.map(({ author, time, text }) => ({ ...by(author, time), text })),
    })),
  };
}

type History = Awaited<ReturnType<typeof historyOf>>;
const tableOf = (...[head, rows]: Parameters<typeof table>) => (rows.length > 0 ? [table(head, rows)] : []);

function changeTables({ changes, versions, overlaps }: History): string[] {
  return [
    ...tableOf(
      ['Change', 'Time (UTC)', 'Author', 'At', 'Ground', 'What'],
      changes.map((change) => {
        const { id, time, author, at, summary } = change;
        return [id, minuteOf(time), author, at?.join(', ') ?? '', measureWords(change), summary];
      }),
    ),
    ...tableOf(
      ['Version', 'Time (UTC)', 'Author', 'Name'],
      versions.map(({ id, time, author, name }) => [id, minuteOf(time), author, name]),
    ),
    ...tableOf(
      ['Overlap', 'At', 'Made apart by', 'State'],
      overlaps.map(({ id, at, authors, clash }) => [
        id,
        at?.join(', ') ?? '',
        authors.join(' and '),
        clash ? 'clash: settled both ways, so both sides are reverted' : 'both sides count',
      ]),
    ),
  ];
}

function talkTables({ chat, comments }: History): string[] {
  const cells = ({ time, author, text }: History['chat'][number]) => [minuteOf(time), author, text];
  return [
    ...tableOf(['Time (UTC)', 'Author', 'Chat'], chat.map(cells)),
    ...tableOf(
      ['Pin at', 'Time (UTC)', 'Author', 'Comment'],
      comments.flatMap(({ at, resolved, messages }) =>
        messages.map((message, index) => [
          index > 0 ? '' : at.join(', ') + (resolved ? ' (resolved)' : ''),
          ...cells(message),
        ]),
      ),
    ),
  ];
}

export default function define(command: Command): void {
  command
    .description('list who changed what, newest first, with the named versions and open overlaps')
    .argument('<world>', 'a world file')
    .option('--author <name>', "only this author's changes")
    .option('--since <version>', 'only changes after this named version')
    .option('--until <version>', 'only changes up to this named version')
    .addOption(
      new Option('--draft <draft>', 'only the changes that wait in this draft').conflicts(['since', 'until']),
    )
    .option('--chat', 'list the chat and the comments instead')
    .option('--json', 'print everything as JSON')
    .addHelpText('after', withExample('log level.terrajam --since "First playtest"'))
    .action(async (path: string, options: Options) => {
      const doc = await readWorld(path);
      const only =
        options.author === undefined ? undefined : findNamed('author', doc.authors(), options.author);
      const range =
        options.draft === undefined
          ? logRangeOf(doc.log, options)
          : { draft: findDraft(doc.log, options.draft).id };
      const history = await historyOf(doc, range, (id) => !only || id === only.id);
      if (options.json) return console.log(JSON.stringify(history));
      const tables = options.chat ? talkTables(history) : changeTables(history);
      console.log(
        tables.join('\n\n') || (options.chat ? 'Nobody has said anything.' : 'There are no changes.'),
      );
    });
}
