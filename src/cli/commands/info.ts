import type { Command } from 'commander';
import { plural } from '../../base/plural.js';
import type { Summary } from '../../engine/summary.js';
import { CachedWorld } from '../cache.js';
import { readWorld } from '../files.js';
import { printable, summaryOf, withExample } from '../terminal.js';

function describe({
  name,
  width,
  height,
  blocks,
  cell,
  minHeight,
  maxHeight,
  edits,
  authors,
  fingerprint,
}: Summary): string {
  return [
    printable(name),
    `Size         ${width}×${height} vertices, ${plural(blocks, 'block')}, ${cell} m cells`,
    `Heights      ${minHeight.toFixed(2)} m to ${maxHeight.toFixed(2)} m`,
    `Edits        ${edits}`,
    ...authors.map(
      (author) =>
        `             ${author.edits} by ${printable(author.name)} (${author.color}, id ${author.id})`,
    ),
    `Fingerprint  ${fingerprint}`,
  ].join('\n');
}

export default function define(command: Command): void {
  command
    .description("print a world's size, heights, authors and fingerprint")
    .argument('<world>', 'a world file')
    .option('--json', 'print JSON')
    .addHelpText('after', withExample('info level.terrajam --json'))
    .action(async (path: string, { json }: { json?: boolean }) => {
      const summary = await summaryOf(await CachedWorld.open(await readWorld(path)), path);
      console.log(json ? JSON.stringify(summary) : describe(summary));
    });
}
