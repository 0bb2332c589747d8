import { Command } from 'commander';
import { messageOf } from '../terrain/input-error.js';
import { printable } from './terminal.js';

/** Each command's file is loaded only when it is needed, which keeps every command quick to start. */
const commands: Record<string, () => Promise<{ default: (command: Command) => void }>> = {
  serve: () => import('./serve.js'),
  new: () => import('./new.js'),
  apply: () => import('./apply.js'),
  merge: () => import('./merge.js'),
  info: () => import('./info.js'),
  verify: () => import('./verify.js'),
  tools: () => import('./tools.js'),
  log: () => import('./log.js'),
  diff: () => import('./diff.js'),
  revert: () => import('./revert.js'),
  restore: () => import('./restore.js'),
  'name-version': () => import('./name-version.js'),
  keep: () => import('./keep.js'),
  import: () => import('./import.js'),
  model: () => import('./model.js'),
  export: () => import('./export.js'),
};

const program = new Command('terrajam').description('Sculpt one terrain together, peer to peer.');
const asked = process.argv[2];
for (const name of Object.hasOwn(commands, asked) ? [asked] : Object.keys(commands)) {
  (await commands[name]()).default(program.command(name));
}

try {
  await program.parseAsync();
} catch (error) {
  // A message may quote names from a world file.
  console.error(`terrajam: ${messageOf(error).split('\n').map(printable).join('\n')}`);
  process.exit(1);
}
