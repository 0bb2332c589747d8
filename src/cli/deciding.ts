/** What `accept`, `reject` and `reopen` share. */
import type { Command } from 'commander';
import { editAs } from '../doc/authoring.js';
import { type Draft, type DraftState, findDraft } from '../doc/review/drafts.js';
import type { WorldDoc } from '../doc/world-doc.js';
import { readWorld, saveWorld } from './files.js';
import { printable } from './terminal.js';
import { asOption } from './values.js';

export interface DecisionOptions {
  readonly as: string;
}

export const withDecisionArguments = (command: Command): Command =>
  command
    .argument('<world>', 'a world file')
    .argument('<draft>', "the draft's title, or its id where two share one")
    .addOption(asOption());

interface Deciding {
  /** The states in which a draft can get this decision. */
  readonly from: readonly DraftState[];
  /** Returns what happened, to follow the draft's title, or nothing if there was nothing to do. */
  readonly decide: (doc: WorldDoc, draft: Draft) => string | undefined;
}

export async function saveDecision(
  path: string,
  titleOrId: string,
  options: DecisionOptions,
  { from, decide }: Deciding,
): Promise<void> {
  const doc = await readWorld(path);
  const draft = findDraft(doc.log, titleOrId, from);
  editAs(doc, options.as);
  const outcome = decide(doc, draft);
  if (outcome) await saveWorld(path, doc);
  console.log(`${path}: the draft “${printable(draft.title)}” ${outcome ?? `is already ${draft.state}`}.`);
}
