import type { Command } from 'commander';
import { rejectDraft } from '../../doc/review/drafting.js';
import { type DecisionOptions, saveDecision, withDecisionArguments } from '../deciding.js';
import { withExample } from '../terminal.js';

export default function define(command: Command): void {
  withDecisionArguments(command)
    .description('close a draft without accepting it; it keeps its work and can be reopened')
    .addHelpText('after', withExample('reject level.terrajam "North road"'))
    .action((path: string, title: string, options: DecisionOptions) =>
      saveDecision(path, title, options, {
        from: ['open'],
        decide: (doc, draft) => rejectDraft(doc, draft) && 'is rejected',
      }),
    );
}
