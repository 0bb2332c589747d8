import type { Command } from 'commander';
import { reopenDraft } from '../../doc/review/drafting.js';
import { type DecisionOptions, saveDecision, withDecisionArguments } from '../deciding.js';
import { withExample } from '../terminal.js';

export default function define(command: Command): void {
  withDecisionArguments(command)
    .description("open a rejected or accepted draft again; accepted work leaves the team's land")
    .addHelpText('after', withExample('reopen level.terrajam "North road"'))
    .action((path: string, title: string, options: DecisionOptions) =>
      saveDecision(path, title, options, {
        from: ['rejected', 'accepted'],
        decide: (doc, draft) => reopenDraft(doc, draft) && 'is open again',
      }),
    );
}
