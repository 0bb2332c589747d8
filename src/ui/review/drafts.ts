/** The list of drafts, one draft's panel, and the bar that says which draft the tools work in. */
import { css, html, nothing } from 'lit';
import {
  ArrowLeft,
  Check,
  Download,
  Footprints,
  GitPullRequestDraft,
  Pencil,
  Plus,
  RotateCcw,
  X,
} from 'lucide';
import { plural } from '../../base/plural.js';
import type { WhoIs } from '../../editor/people.js';
import { type Draft, type DraftBoard, MAX_DRAFT_TITLE_LENGTH } from '../../editor/review/draft-board.js';
import { beneathWords, clashWords, decisionWords } from '../../editor/review/draft-words.js';
import { MAX_MESSAGE_LENGTH } from '../../editor/talk/conversation.js';
import {
  adoptStyles,
  avatar,
  button,
  emptyState,
  icon,
  iconButton,
  notice,
  progressBar,
  shortName,
  timeAgo,
} from '../kit/index.js';
import { messageLine } from '../talk/chat.js';
import { composer } from '../talk/composer.js';
import type { ReviewContext } from './context.js';
import { changeRow } from './panel.js';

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
  .draft-list .review-row {
    height: auto;
    padding-block: 4px;
  }
  .draft-actions {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
  }
  .draft-actions > .button {
    flex: 1 1 auto;
    padding-inline: 8px;
  }
`);

/** A draft with more changes lists only its newest. */
const MOST_CHANGES = 200;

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
export const titleField = (action: string, onSend: (title: string) => void): unknown =>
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

function summaryOf({ board, whoIs }: DraftsContext, draft: Draft): string {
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
      class="list-item ${draft.state === 'open' ? '' : 'review-faded'}"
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

function decisionButtons(context: DraftsContext, draft: Draft, preview: ReviewContext): unknown {
  const { review, onAccept } = preview;
  const reject = (label: string) => button({ label, icon: X, onClick: () => context.onReject(draft) });
  const accept = (label: string, disabled: boolean) =>
    button({ label, icon: Check, kind: 'primary', disabled, onClick: () => onAccept?.() });
  if (draft.clash.length > 0 && draft.state === 'accepted')
    return [accept('Keep it', false), reject('Reject after all')];
  if (draft.state !== 'open' && draft.clash.length === 0)
    return button({ label: 'Reopen', icon: RotateCcw, onClick: () => context.onReopen(draft) });
  return [
    accept(review.isPreviewing ? 'Accept what shows' : 'Accept', !review.shownHolds?.length),
    reject('Reject'),
  ];
}

function changeList(preview: ReviewContext): unknown {
  const { changes } = preview.review.findings;
  if (!changes) return progressBar('Listing the changes');
  const earlier = changes.length - MOST_CHANGES;
  return html`<span class="section-title">${plural(changes.length, 'change')}</span>
    <ul class="list draft-list" aria-label="Changes">
      ${changes
        .slice(-MOST_CHANGES)
        .reverse()
        .map((change) => html`<li>${changeRow(preview, change)}</li>`)}
    </ul>
    ${earlier > 0 ? html`<p class="small muted">And ${plural(earlier, 'earlier change')}.</p>` : nothing}`;
}

export function draftPanel(context: DraftsContext, draft: Draft, preview: ReviewContext): unknown {
  const { whoIs, mayEdit, current } = context;
  const nameOf = (author: string) => shortName(whoIs(author).name);
  const [isOpen, isAccepted] = [draft.state === 'open', draft.state === 'accepted'];
  const last = draft.decisions.at(-1);
  const warnings = [clashWords(draft, nameOf), beneathWords(preview.review.findings.beneath)];
  const onSend = (text: string) => context.onComment(draft, text);
  return html`<div class="row">
      ${iconButton({ label: 'All drafts', icon: ArrowLeft, onClick: () => context.onPreview(undefined) })}
      <div class="grow">
        <div class="truncate"><strong>${draft.title}</strong></div>
        <div class="small muted truncate">${summaryOf(context, draft)}</div>
      </div>
    </div>
    ${last && draft.clash.length === 0 ? notice('info', `${decisionWords(last, nameOf)} it, ${timeAgo(last.time)}.`) : nothing}
    ${warnings.filter(Boolean).map((warning) => notice('warning', warning))}
    ${mayEdit ? html`<div class="draft-actions">${decisionButtons(context, draft, preview)}</div>` : nothing}
    ${
      isAccepted
        ? nothing
        : html`<div class="draft-actions">
              ${isOpen && mayEdit ? button({ label: draft.id === current ? 'Go on' : 'Join', icon: Pencil, onClick: () => context.onJoin(draft) }) : nothing}
              ${isOpen ? button({ label: 'Walk in it', icon: Footprints, onClick: () => context.onWalk(draft) }) : nothing}
              ${button({ label: 'Export it', icon: Download, onClick: () => context.onExport(draft) })}
            </div>
            ${changeList(preview)}`
    }
    <div class="stack" role="log" aria-label="Comments">
      ${draft.comments.map((comment) => messageLine(comment, whoIs))}
    </div>
    ${composer({ key: draft.id, label: 'Comment on the draft', action: 'Send', maxLength: MAX_MESSAGE_LENGTH, onSend })}`;
}
