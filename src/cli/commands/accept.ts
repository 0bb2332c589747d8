import type { Command } from 'commander';
import { InputError } from '../../base/input-error.js';
import { findBeneath } from '../../doc/review/beneath.js';
import { changesOf } from '../../doc/review/changes.js';
import { acceptDraft } from '../../doc/review/drafting.js';
import { type Draft, holdsOn } from '../../doc/review/drafts.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { whoIsIn } from '../../editor/people.js';
import { beneathWords, changesBeneath } from '../../editor/review/draft-words.js';
import { shown } from '../../terrain/parameters/index.js';
import { type DecisionOptions, saveDecision, withDecisionArguments } from '../deciding.js';
import { printable, withExample } from '../terminal.js';

function holdsOfChanges({ log }: WorldDoc, { id: draft }: Draft, ids: readonly string[]): string[] {
  const changes = changesOf(log, { draft });
  const strokesOf = (id: string) => {
    const change = changes.find(({ strokes }) => strokes.includes(id));
    if (change) return change.strokes;
    throw new InputError(`The draft has no change ${shown(id)}. terrajam log --draft lists their ids.`);
  };
  return holdsOn(log, draft, ids.flatMap(strokesOf));
}

function warnOfChangesBeneath(doc: WorldDoc, { id }: Draft): void {
  const search = findBeneath(doc.log, id);
  let step = search.next();
  while (!step.done) step = search.next();
  const whoIs = whoIsIn(doc);
  const warning = beneathWords(changesBeneath(doc.log, step.value, (author) => whoIs(author).name));
  if (warning) console.error(`Warning: ${printable(warning)}`);
}

export default function define(command: Command): void {
  withDecisionArguments(command)
    .description("make a draft's work part of the team's land")
    .option('--change <id...>', 'only these changes, which terrajam log --draft lists')
    .addHelpText('after', withExample('accept level.terrajam "North road"'))
    .action((path: string, title: string, options: DecisionOptions & { change?: string[] }) =>
      saveDecision(path, title, options, {
        from: ['open'],
        decide(doc, draft) {
          const holds = options.change && holdsOfChanges(doc, draft, options.change);
          if (draft.state === 'open') warnOfChangesBeneath(doc, draft);
          return acceptDraft(doc, draft, holds) && (holds ? 'had those changes accepted' : 'is accepted');
        },
      }),
    );
}
