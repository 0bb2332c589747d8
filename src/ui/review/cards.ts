/** The card under the land for whatever review has in focus: a change, an overlap, or a revert's preview. */
import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { Check, EyeOff, Focus, GitPullRequestDraft, Redo2, Undo2, X } from 'lucide';
import { plural } from '../../base/plural.js';
import {
  BOTH,
  type MeasuredChange,
  NEITHER,
  type Overlap,
  proposeForStrokes,
  strokesIn,
} from '../../editor/review/actions.js';
import { toolWords } from '../../editor/review/edit-words.js';
import type { Proposal } from '../../editor/review/review.js';
import {
  actionWords,
  changeWords,
  measureWords,
  renamingWords,
  standingWords,
} from '../../editor/review/words.js';
import { avatar, button, choice, iconButton, notice, progressBar, shortName } from '../kit/index.js';
import { dateOf, type ReviewContext } from './context.js';

const MOST_NAMED = 3;
const OVERLAP = ' changed this place without seeing each other’s work.';
const CLASH = ': this overlap was settled in opposite ways, so both sides are reverted.';

function card({ review }: ReviewContext, label: string, heading: unknown, body: unknown): unknown {
  return html`<section class="surface stack land-card review-card" aria-label=${label}>
    <div class="row">
      ${heading}${iconButton({ label: 'Put away', icon: X, onClick: () => review.setFocus(undefined) })}
    </div>
    ${body}
  </section>`;
}

function strokeList({ review, whoIs, mayEdit, point }: ReviewContext, change: MeasuredChange): unknown {
  const { name } = whoIs(change.author);
  const rows = () =>
    strokesIn(review, change).map(({ id, tool, time, bounds, isInForce }, index) => {
      const verb = isInForce ? 'Revert' : 'Restore';
      const onClick = () => proposeForStrokes(review, verb, `one ${toolWords(tool)} stroke by ${name}`, [id]);
      return html`<li
        class="list-item"
        @pointerenter=${() => point(bounds)}
        @pointerleave=${() => point(undefined)}
      >
        <span class="grow ${isInForce ? '' : 'review-struck'}">${toolWords(tool)}</span>
        <span class="small muted">${dateOf(time)}</span>
        ${mayEdit ? iconButton({ label: `${verb} stroke ${index + 1}`, icon: isInForce ? Undo2 : Redo2, onClick }) : nothing}
      </li>`;
    });
  return html`<details>
    <summary class="small muted">${plural(change.strokes.length, 'stroke')}</summary>
    <ul class="list">
      ${guard([change, mayEdit, name], rows)}
    </ul>
  </details>`;
}

/** The first click shows the land with only this change of the draft, and the second accepts that. */
function acceptButton({ review, onAccept }: ReviewContext, { id }: MeasuredChange): unknown {
  if (!onAccept) return nothing;
  if (review.solo !== id)
    return button({ label: 'Accept…', icon: Check, onClick: () => review.toggleSolo(id) });
  const disabled = !review.shownHolds?.length;
  return button({ label: 'Accept this change', icon: Check, kind: 'primary', disabled, onClick: onAccept });
}

function draftButton({ onDraft }: ReviewContext, label: string, strokes: readonly string[]): unknown {
  if (!onDraft || strokes.length === 0) return nothing;
  return button({ label, icon: GitPullRequestDraft, onClick: () => onDraft(strokes) });
}

function changeCard(context: ReviewContext, change: MeasuredChange): unknown {
  const { review, whoIs, mayEdit } = context;
  const { id, author, kind, strokes, standing } = change;
  const nameOf = (other: string) => shortName(whoIs(other).name);
  const propose = (verb: Proposal['verb']) =>
    button({
      label: `${verb}…`,
      icon: verb === 'Revert' ? Undo2 : Redo2,
      onClick: () => proposeForStrokes(review, verb, `${nameOf(author)}’s change`, strokes),
    });
  const details = [dateOf(change.end), standingWords(change, nameOf), measureWords(change)];
  return card(
    context,
    'Change',
    html`${avatar(whoIs(author))}
      <div class="grow">
        <div><strong>${nameOf(author)}</strong> · ${changeWords(review.world.doc.log, change, nameOf)}</div>
        <div class="small muted">${details.filter(Boolean).join(' · ')}</div>
      </div>`,
    kind === 'absent' || kind === 'draft'
      ? nothing
      : html`<div class="actions">
            ${button({ label: 'Hide', icon: EyeOff, pressed: review.hidden.has(id), onClick: () => review.toggleHidden(id) })}
            ${button({ label: 'Only this', icon: Focus, pressed: review.solo === id, onClick: () => review.toggleSolo(id) })}
            ${mayEdit && standing > 0 ? propose('Revert') : nothing}
            ${mayEdit && kind === 'work' && standing < strokes.length ? propose('Restore') : nothing}
            ${kind === 'work' && standing > 0 ? draftButton(context, 'To a draft…', strokes) : nothing}
            ${acceptButton(context, change)}
          </div>
          ${strokes.length > 1 ? strokeList(context, change) : nothing}`,
  );
}

function overlapCard(context: ReviewContext, overlap: Overlap, previewed: string | undefined): unknown {
  const { review, whoIs, mayEdit } = context;
  const sides = overlap.sides.map(({ author }) => ({ author, ...whoIs(author) }));
  const [first, second] = sides.map(({ name }) => shortName(name));
  const asItIs = overlap.isClash ? NEITHER : BOTH;
  const shown = previewed ?? asItIs;
  const ways = [
    ...sides.map(({ author, name }) => {
      const label = `${shortName(name)}’s`;
      return { value: author, label, action: `Keep ${label}` };
    }),
    { value: BOTH, label: 'Both', action: 'Keep both' },
    ...(overlap.isClash ? [{ value: NEITHER, label: 'Neither', action: 'Keep neither' }] : []),
  ];
  const preview = (kept: string) =>
    review.setFocus({ kind: 'overlap', overlap, kept: kept === asItIs ? undefined : kept });
  const keep = ({ value, action }: (typeof ways)[number]) =>
    button({
      label: action,
      kind: value === shown && value !== NEITHER ? 'primary' : undefined,
      onClick: () => review.settle(overlap, value),
    });
  return card(
    context,
    'Overlap',
    html`${sides.map(avatar)}
      <div class="grow"><strong>${first} and ${second}</strong>${overlap.isClash ? CLASH : OVERLAP}</div>`,
    html`<div class="stack review-ways">
      ${choice({ label: 'Preview', value: shown, options: ways, onInput: preview })}
      ${mayEdit ? html`<div class="actions">${ways.map(keep)}</div>` : nothing}
    </div>`,
  );
}

function builtOnNotice({ review, whoIs }: ReviewContext, changes: readonly MeasuredChange[]): unknown {
  if (changes.length === 0) return nothing;
  const nameOf = (author: string) => shortName(whoIs(author).name);
  const named = changes
    .slice(0, MOST_NAMED)
    .map((change) => `${nameOf(change.author)} (${changeWords(review.world.doc.log, change, nameOf)})`);
  const more = changes.length > MOST_NAMED ? ` and ${changes.length - MOST_NAMED} more` : '';
  const keepsHeight = changes.some(({ tools }) => tools.has('flatten'));
  return notice(
    'warning',
    `Built on top, and outlined: ${named.join(', ')}${more}. That work stays, replayed on the ground beneath.` +
      (keepsHeight ? ' Flattened ground keeps its height.' : ''),
  );
}

function proposalCard(context: ReviewContext, { verb, subject, effect }: Proposal): unknown {
  const { review } = context;
  const action = (effect && actionWords(effect)) || verb;
  const label = action[0].toUpperCase() + action.slice(1);
  const renaming = effect && renamingWords(effect);
  return card(
    context,
    'Preview',
    html`<div class="grow">
      <strong>${verb} ${subject}?</strong>
      <div class="small muted">Only you see this until you confirm. You can undo it afterwards.</div>
    </div>`,
    html`${effect ? builtOnNotice(context, effect.builtOn) : progressBar('Building the preview')}
      ${renaming ? notice('warning', renaming) : nothing}
      <div class="actions">
        ${button({ label, kind: 'primary', disabled: !effect, onClick: () => review.confirm() })}
        ${effect?.restored.length === 0 ? draftButton(context, 'To a draft instead…', effect.reverted) : nothing}
        ${button({ label: 'Cancel', onClick: () => review.setFocus(undefined) })}
      </div>`,
  );
}

export function focusCard(context: ReviewContext): unknown {
  const { focus } = context.review;
  if (focus?.kind === 'change') return changeCard(context, focus.change);
  if (focus?.kind === 'overlap') return overlapCard(context, focus.overlap, focus.kept);
  return focus ? proposalCard(context, focus) : nothing;
}
