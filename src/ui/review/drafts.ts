/** The list of drafts, and the bar that says which draft the tools work in. */
import { css, html, nothing } from 'lit';
import { GitPullRequestDraft, Plus } from 'lucide';
import { plural } from '../../base/plural.js';
import type { WhoIs } from '../../editor/people.js';
import { type Draft, type DraftBoard, MAX_DRAFT_TITLE_LENGTH } from '../../editor/review/draft-board.js';
import { adoptStyles, avatar, button, emptyState, icon, shortName } from '../kit/index.js';
import { composer } from '../talk/composer.js';

adoptStyles(css`
  .draft-bar {
    gap: 8px;
    max-width: 100%;
    padding-left: 12px;
    outline: 2px solid var(--warning);
  }
  .draft-bar > .icon {
    color: var(--warning);
  }
  .draft-list {
    flex: none;
    margin-inline: -8px;
  }
  .draft-list strong {
    display: block;
  }
  .draft-closed > :is(.avatar, .grow) {
    opacity: 0.7;
  }
`);

export interface DraftsContext {
  readonly board: DraftBoard;
  readonly whoIs: WhoIs;
  readonly mayEdit: boolean;
  /** The id of the draft that the tools work in. */
  readonly current: string | undefined;
  /** Throws if the title will not do. */
  readonly onStart: (title: string) => void;
  /** With none, goes back to the list. */
  readonly onPreview: (draft: Draft | undefined) => void;
  /** With none, leaves the current draft. */
  readonly onJoin: (draft: Draft | undefined) => void;
  readonly onWalk: (draft: Draft) => void;
  readonly onExport: (draft: Draft) => void;
  readonly onReject: (draft: Draft) => void;
  readonly onReopen: (draft: Draft) => void;
  readonly onComment: (draft: Draft, text: string) => void;
}

/** `onSend` throws if the title will not do. */
const titleField = (action: string, onSend: (title: string) => void): unknown =>
  composer({
    key: action,
    label: 'The draft’s title',
    action,
    icon: Plus,
    maxLength: MAX_DRAFT_TITLE_LENGTH,
    onSend,
  });

export const titleQuestion = (
  explanation: string,
  action: string,
  onSend: (title: string) => void,
): unknown =>
  html`<p>${explanation}</p>
    ${titleField(action, onSend)}`;

export function draftBar({ board, current, mayEdit, onPreview, onJoin }: DraftsContext): unknown {
  const draft = board.find(current);
  if (!draft) return nothing;
  return html`<div class="surface bar draft-bar" role="status">
    ${icon(GitPullRequestDraft)}
    <span class="truncate">${mayEdit ? 'Drafting' : 'Looking at'} <strong>${draft.title}</strong></span>
    ${button({ label: 'Look it over', onClick: () => onPreview(draft) })}
    ${button({ label: 'Leave', kind: 'quiet', onClick: () => onJoin(undefined) })}
  </div>`;
}

export function summaryOf({ board, whoIs }: DraftsContext, draft: Draft): string {
  const { edits, authors } = board.workOf(draft);
  const names = (authors.length > 0 ? authors : [draft.author]).map((author) =>
    shortName(whoIs(author).name),
  );
  const { length: comments } = draft.comments;
  return [names.join(', '), plural(edits, 'edit'), comments > 0 && plural(comments, 'comment')]
    .filter(Boolean)
    .join(' · ');
}

function draftRow(context: DraftsContext, draft: Draft): unknown {
  const state =
    draft.clash.length > 0
      ? `${draft.state}, clash`
      : draft.id === context.current
        ? 'you are in it'
        : draft.state;
  return html`<li>
    <button
      class="list-item ${draft.state === 'open' ? '' : 'draft-closed'}"
      @click=${() => context.onPreview(draft)}
    >
      ${avatar(context.whoIs(draft.author))}
      <div class="grow">
        <strong class="truncate">${draft.title}</strong>
        <div class="small muted truncate">${summaryOf(context, draft)}</div>
      </div>
      <span class="small muted">${state}</span>
    </button>
  </li>`;
}

export function draftList(context: DraftsContext): unknown {
  const needsAttention = ({ state, clash }: Draft) => Number(state === 'open' || clash.length > 0);
  const drafts = context.board.drafts.toReversed().sort((a, b) => needsAttention(b) - needsAttention(a));
  return html`${context.mayEdit ? titleField('Start a draft', context.onStart) : nothing}
  ${
    drafts.length > 0
      ? html`<ul class="list draft-list" aria-label="Drafts">
          ${drafts.map((draft) => draftRow(context, draft))}
        </ul>`
      : emptyState(
          GitPullRequestDraft,
          'No drafts yet',
          'Try an idea in a draft. The team’s land changes only when somebody accepts it.',
        )
  }`;
}
