import { Command } from 'commander';
import { messageOf } from '../base/input-error.js';
import { printable } from './terminal.js';

/** Each command's file is loaded only when it is needed, which keeps every command quick to start. */
const commands: Record<string, () => Promise<{ default: (command: Command) => void }>> = {
  serve: () => import('./commands/serve.js'),
  new: () => import('./commands/new.js'),
  apply: () => import('./commands/apply.js'),
  merge: () => import('./commands/merge.js'),
  info: () => import('./commands/info.js'),
  verify: () => import('./commands/verify.js'),
  tools: () => import('./commands/tools.js'),
  log: () => import('./commands/log.js'),
  diff: () => import('./commands/diff.js'),
  revert: () => import('./commands/revert.js'),
  restore: () => import('./commands/restore.js'),
  settle: () => import('./commands/settle.js'),
  'name-version': () => import('./commands/name-version.js'),
  drafts: () => import('./commands/drafts.js'),
  accept: () => import('./commands/accept.js'),
  reject: () => import('./commands/reject.js'),
  reopen: () => import('./commands/reopen.js'),
  'to-draft': () => import('./commands/to-draft.js'),
  keep: () => import('./commands/keep.js'),
  import: () => import('./commands/import.js'),
  model: () => import('./commands/model.js'),
  texture: () => import('./commands/texture.js'),
  export: () => import('./commands/export.js'),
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
