import type { Command } from 'commander';
import { plural } from '../../base/plural.js';
import { LiveWorld } from '../../engine/live-world.js';
import type { Summary } from '../../engine/summary.js';
import { readWorld } from '../files.js';
import { printable, shortfallsOf, showProgress, withExample } from '../terminal.js';

/** Replays a world file from nothing. Warns on standard error of whatever does not show. */
export async function summarizeFile(path: string): Promise<Summary> {
  const summary = await showProgress(new LiveWorld(await readWorld(path))).info();
  for (const shortfall of shortfallsOf(summary)) console.error(`terrajam: ${path}: ${shortfall}.`);
  return summary;
}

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
      const summary = await summarizeFile(path);
      console.log(json ? JSON.stringify(summary) : describe(summary));
    });
}
