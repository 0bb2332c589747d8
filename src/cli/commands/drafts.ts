import type { Command } from 'commander';
import { summarizeDrafts } from '../../doc/review/draft-summary.js';
import { draftsOf } from '../../doc/review/drafts.js';
import { whoIsIn } from '../../editor/people.js';
import { clashWords } from '../../editor/review/draft-words.js';
import { readWorld } from '../files.js';
import { printable, table, withExample } from '../terminal.js';

export default function define(command: Command): void {
  command
    .description('list the drafts, oldest first')
    .argument('<world>', 'a world file')
    .option('--json', 'print them as JSON, with their comments')
    .addHelpText('after', withExample('drafts level.terrajam'))
    .action(async (path: string, { json }: { json?: boolean }) => {
      const doc = await readWorld(path);
      const whoIs = whoIsIn(doc);
      for (const draft of draftsOf(doc.log).filter(({ clash }) => clash.length > 0))
        console.error(`Warning: ${printable(clashWords(draft, (author) => whoIs(author).name))}`);
      const drafts = summarizeDrafts(doc);
      if (json) return console.log(JSON.stringify(drafts));
      const rows = drafts.map(({ id, state, edits, author, title }) => [id, state, edits, author, title]);
      console.log(
        rows.length > 0
          ? table(['Draft', 'State', 'Edits', 'Author', 'Title'], rows)
          : 'There are no drafts.',
      );
    });
}
