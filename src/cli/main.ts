import { Command } from 'commander';
import { messageOf } from '../terrain/input-error.js';

const program = new Command('terrajam').description('Sculpt one terrain together, peer to peer.');

try {
  await program.parseAsync();
} catch (error) {
  console.error(`terrajam: ${messageOf(error)}`);
  process.exit(1);
}
