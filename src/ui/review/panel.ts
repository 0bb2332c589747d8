/** Review's side panel: the range, the legend, and the lists of changes and overlaps. */
import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { Combine, Eye, EyeOff, Focus, History, Redo2, Undo2 } from 'lucide';
import { plural } from '../../base/plural.js';
import {
  type MeasuredChange,
  type Overlap,
  proposeForAuthor,
  talliesOf,
  type Tally,
} from '../../editor/review/actions.js';
import { toolWords } from '../../editor/review/edit-words.js';
import { changeWords, measureWords, standingWords } from '../../editor/review/words.js';
import {
  avatar,
  choice,
  emptyState,
  iconButton,
  progressBar,
  select,
  shortName,
  timeAgo,
} from '../kit/index.js';
import { dateOf, LAST_LOOK, NOW, type ReviewContext, START } from './context.js';
import './styles.js';
import { virtualList } from './virtual-list.js';

const ROW_PIXELS = 72;
const tallies = new WeakMap<object, Tally[]>();

function rangeFields({ choices, choose, versions }: ReviewContext): unknown {
  const named = versions.toReversed().map(({ id, name }) => ({ value: id, label: name }));
  const starts = [
    { value: START, label: 'The beginning' },
    { value: LAST_LOOK, label: 'When I last looked' },
  ];
  return html`<div class="review-range">
    ${select({ label: 'From', value: choices.from, options: [...starts, ...named], onInput: (from) => choose({ from }) })}
    ${select({ label: 'To', value: choices.to, options: [{ value: NOW, label: 'Now' }, ...named], onInput: (to) => choose({ to }) })}
  </div>`;
}

function legendRow(
  { review, whoIs, mayEdit }: ReviewContext,
  { author, standing, reverted, undos }: Tally,
): unknown {
  const who = whoIs(author);
  const isHidden = review.hidden.has(author);
  const isFaded =
    isHidden || standing + undos === 0 || (review.solo?.includes('.') === false && review.solo !== author);
  const propose = (verb: 'Revert' | 'Restore') =>
    iconButton({
      label: `${verb} ${who.name}`,
      description: 'All their work in this range. You see it first.',
      icon: verb === 'Revert' ? Undo2 : Redo2,
      onClick: () => proposeForAuthor(review, verb, `${who.name}’s work`, author),
    });
  const counts = [
    standing > 0 && plural(standing, 'edit'),
    reverted > 0 && `${reverted} reverted`,
    undos > 0 && plural(undos, 'undo'),
  ];
  return html`<li class="list-item ${isFaded ? 'review-faded' : ''}">
    ${avatar(who)}
    <div class="grow">
      <div class="truncate">${who.name}</div>
      <div class="small muted truncate">${counts.filter(Boolean).join(' · ')}</div>
    </div>
    ${mayEdit && reverted > 0 ? propose('Restore') : nothing}${mayEdit && standing + undos > 0 ? propose('Revert') : nothing}
    ${iconButton({ label: `Only ${who.name}`, icon: Focus, pressed: review.solo === author, onClick: () => review.toggleSolo(author) })}
    ${iconButton({ label: `Hide ${who.name}`, icon: isHidden ? EyeOff : Eye, pressed: isHidden, onClick: () => review.toggleHidden(author) })}
  </li>`;
}

interface Row {
  readonly stripe: string;
  readonly title: string;
  readonly time: number;
  readonly lines: readonly unknown[];
  readonly isCurrent: boolean;
  readonly isFaded?: boolean;
  readonly bounds: MeasuredChange['bounds'];
  readonly onClick: () => void;
}

function row(
  { flyTo, point }: ReviewContext,
  { stripe, title, time, lines, bounds, ...state }: Row,
): unknown {
  return html`<button
    class="list-item review-row ${state.isFaded ? 'review-faded' : ''}"
    style="--stripe: ${stripe}"
    aria-current=${state.isCurrent}
    @click=${() => (state.onClick(), flyTo(bounds))}
    @pointerenter=${() => point(bounds)}
    @pointerleave=${() => point(undefined)}
  >
    <div class="grow">
      <div class="spread">
        <strong class="truncate">${title}</strong>
        <time class="small muted" title=${guard([time], () => dateOf(time))}>${timeAgo(time)}</time>
      </div>
      ${lines}
    </div>
  </button>`;
}

export function changeRow(context: ReviewContext, change: MeasuredChange): unknown {
  const { review, whoIs } = context;
  const nameOf = (author: string) => shortName(whoIs(author).name);
  const { focus } = review;
  const isHidden = review.hidden.has(change.id) || review.hidden.has(change.author);
  const note = change.kind === 'absent' ? 'only at the start' : standingWords(change, nameOf);
  return row(context, {
    stripe: whoIs(change.author).color,
    title: whoIs(change.author).name,
    time: change.end,
    lines: [
      html`<div class="small review-words ${change.standing === 0 ? 'review-struck' : ''}">
        ${changeWords(review.world.doc.log, change, nameOf)}
      </div>`,
      html`<div class="small muted truncate">
        ${[isHidden && 'hidden', note, measureWords(change)].filter(Boolean).join(' · ')}
      </div>`,
    ],
    isCurrent: focus?.kind === 'change' && focus.change === change,
    isFaded: isHidden || change.standing === 0,
    bounds: change.bounds,
    onClick: () => review.setFocus({ kind: 'change', change }),
  });
}

function overlapRow(context: ReviewContext, overlap: Overlap): unknown {
  const { review, whoIs } = context;
  const [a, b] = overlap.sides.map(({ author }) => whoIs(author));
  return row(context, {
    stripe: `linear-gradient(${a.color} 50%, ${b.color} 50%)`,
    title: `${overlap.isClash ? 'Clash: ' : ''}${shortName(a.name)} and ${shortName(b.name)}`,
    time: Math.max(...overlap.sides.map(({ time }) => time)),
    lines: overlap.sides.map(
      ({ author, tools }) =>
        html`<div class="small muted truncate">
          ${shortName(whoIs(author).name)}: ${tools.map(toolWords).join(', ')}
        </div>`,
    ),
    isCurrent: review.focus?.kind === 'overlap' && review.focus.overlap === overlap,
    bounds: overlap.bounds,
    onClick: () => review.setFocus({ kind: 'overlap', overlap }),
  });
}

function list(context: ReviewContext, changes: readonly MeasuredChange[]): unknown {
  const {
    focus,
    findings: { overlaps },
  } = context.review;
  if (context.choices.tab === 'overlaps') {
    if (overlaps.length === 0)
      return emptyState(Combine, 'No overlaps', 'Places that two people changed while apart show here.');
    const at = (index: number) => overlapRow(context, overlaps[index]);
    return virtualList({ label: 'Overlaps', count: overlaps.length, height: ROW_PIXELS, row: at });
  }
  if (changes.length === 0)
    return emptyState(History, 'No changes', 'Nobody changed anything in this range.');
  const newest = changes.length - 1;
  return virtualList({
    label: 'Changes',
    count: changes.length,
    height: ROW_PIXELS,
    row: (index) => changeRow(context, changes[newest - index]),
    current: focus?.kind === 'change' ? newest - changes.indexOf(focus.change) : undefined,
  });
}

export function reviewPanel(context: ReviewContext): unknown {
  const { review, choices, choose } = context;
  const changes = review.findings.changes;
  if (!changes) return html`${rangeFields(context)}${progressBar('Listing the changes')}`;
  if (!tallies.has(changes)) tallies.set(changes, talliesOf(changes));
  const tabs = [
    { value: 'changes', label: plural(changes.length, 'change') },
    {
      value: 'overlaps',
      label: plural(review.findings.overlaps.length, 'overlap'),
      icon: review.findings.overlaps.length > 0 ? Combine : undefined,
    },
  ] as const;
  return html`${rangeFields(context)}
    ${review.findings.isAwaitingMap ? progressBar('Working out who changed which ground') : nothing}
    <ul class="list review-legend" aria-label="Authors">
      ${tallies.get(changes)?.map((tally) => legendRow(context, tally))}
    </ul>
    <div class="review-tabs">
      ${choice({ label: 'List', value: choices.tab, options: tabs, onInput: (tab) => choose({ tab }) })}
    </div>
    <div class="review-list">${keyed(choices.tab, list(context, changes))}</div>`;
}
