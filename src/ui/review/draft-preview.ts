/** The panel of one draft: what to decide, what changed beneath it, its changes and its comments. */
import { css, html, nothing } from 'lit';
import { ArrowLeft, Check, Download, Footprints, Pencil, RotateCcw, X } from 'lucide';
import { plural } from '../../base/plural.js';
import type { Draft } from '../../editor/review/draft-board.js';
import { beneathWords, clashWords, decisionWords } from '../../editor/review/draft-words.js';
import { MAX_MESSAGE_LENGTH } from '../../editor/talk/conversation.js';
import { adoptStyles, button, iconButton, notice, progressBar, shortName, timeAgo } from '../kit/index.js';
import { messageLine } from '../talk/chat.js';
import { composer } from '../talk/composer.js';
import type { ReviewContext } from './context.js';
import { type DraftsContext, summaryOf } from './drafts.js';
import { changeRow } from './panel.js';

adoptStyles(css`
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
