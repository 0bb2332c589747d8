/**
 * What people say about drafts. The work itself is ordinary edits under holds; see log/holds.ts.
 *
 * Each of these edits shares its stroke with a retraction of that same stroke. Release 09964d8 refuses to export while
 * an edit that it does not know is in force, and so it never finds one. Ask `Force.stands` whether one counts.
 */
import { choice, hex, integer, text, withDefault } from '../../terrain/parameters/index.js';
import { defineTool } from '../../terrain/tool.js';
import type { Edit } from '../log/edit.js';
import { SHORT_ID_BYTES } from '../log/ids.js';
import { MAX_MESSAGE_LENGTH } from './remarks.js';

export const MAX_DRAFT_TITLE_LENGTH = 80;
/** The most finished strokes that go back into one draft. */
export const MAX_TAKEN_STROKES = 100_000;

const draftId = hex("The draft's id.", SHORT_ID_BYTES);

export const draftStart = defineTool({
  name: 'draft',
  description: 'Starts a draft.',
  role: 'internal',
  ignorable: true,
  parameters: {
    draft: draftId,
    title: text("The draft's title.", { min: 1, max: MAX_DRAFT_TITLE_LENGTH }),
    taken: withDefault(
      integer('How many of the strokes that follow hold finished work.', { min: 0, max: MAX_TAKEN_STROKES }),
      0,
    ),
  },
});

const VERDICTS = ['accept', 'accept-part', 'reject', 'reopen'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const draftDecision = defineTool({
  name: 'draft-decision',
  description: 'Says what the retractions in the same stroke decide about a draft.',
  role: 'internal',
  ignorable: true,
  // Decisions clash only if they were made apart.
  recordsSeen: () => true,
  parameters: { draft: draftId, verdict: choice('What was decided.', VERDICTS) },
});

export const draftComment = defineTool({
  name: 'draft-comment',
  description: 'Comments on a draft.',
  role: 'internal',
  ignorable: true,
  parameters: { draft: draftId, text: text('What the author says.', { min: 1, max: MAX_MESSAGE_LENGTH }) },
});

export const draftTools = [draftStart, draftDecision, draftComment];

export const isDraftRemark = ({ tool }: Edit): boolean => draftTools.some(({ name }) => name === tool);
