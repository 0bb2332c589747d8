/** What review lays over the view: its bar, the wipe's handle, and the tip under the pointer. */
import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { Eye } from 'lucide';
import { clamp } from '../../base/clamp.js';
import type { WhoIs } from '../../editor/people.js';
import { type Contribution, fullScaleOf, LOWERED_COLOR, RAISED_COLOR } from '../../editor/review/actions.js';
import { signedMetres } from '../../editor/review/words.js';
import { avatar, button, choice, timeAgo } from '../kit/index.js';
import type { ReviewContext } from './context.js';

const TINTS = [
  { value: 'authors', label: 'Who' },
  { value: 'rise', label: 'Height' },
  { value: 'none', label: 'Plain' },
] as const;
const SIDES = [
  { value: 'before', label: 'Before' },
  { value: 'wipe', label: 'Wipe' },
  { value: 'after', label: 'After' },
] as const;
const DRAFT_SIDES = [
  { value: 'before', label: 'Without' },
  { value: 'wipe', label: 'Wipe' },
  { value: 'after', label: 'With' },
] as const;
const TIP = { width: 230, rowHeight: 44, gap: 16, rows: 4 };
const WIPE_KEYS: Record<string, number> = { ArrowLeft: -0.05, ArrowRight: 0.05 };

function riseScale(rise: Float32Array): unknown {
  const metres = fullScaleOf(rise);
  const ramp = `linear-gradient(90deg, ${LOWERED_COLOR}, #8886, ${RAISED_COLOR})`;
  return html`<div class="surface bar row small review-bar" style="padding-inline: 10px">
    Lowered ${signedMetres(-metres)}<span class="review-scale" style="background: ${ramp}"></span
    >${signedMetres(metres)} Raised
  </div>`;
}

export function reviewBar({ review, choices, choose }: ReviewContext): unknown {
  const { map } = review.findings;
  return html`${choices.tint === 'rise' && map ? guard([map], () => riseScale(map.rise)) : nothing}
    <div class="surface bar review-bar">
      ${choice({ label: 'Tint', value: choices.tint, options: TINTS, onInput: (tint) => choose({ tint }) })}
      ${choice({ label: 'Compare', value: review.side, options: review.range.draft ? DRAFT_SIDES : SIDES, onInput: (side) => review.setSide(side) })}
      ${review.isPreviewing ? button({ label: 'Show all', icon: Eye, onClick: () => review.showAll() }) : nothing}
    </div>`;
}

export function wipeHandle({ review, choices: { split }, choose }: ReviewContext): unknown {
  const moveTo = (share: number) => choose({ split: clamp(share, 0.02, 0.98) });
  const handleOf = (event: Event) => event.currentTarget as HTMLElement;
  function onKey(event: KeyboardEvent): void {
    if (!(event.key in WIPE_KEYS)) return;
    event.preventDefault();
    event.stopPropagation();
    moveTo(split + WIPE_KEYS[event.key]);
  }
  return html`<div
    class="review-wipe"
    style="left: ${100 * split}%"
    role="slider"
    tabindex="0"
    aria-label="Wipe between before and after"
    aria-valuenow=${Math.round(100 * split)}
    @keydown=${onKey}
    @pointerdown=${(event: PointerEvent) => handleOf(event).setPointerCapture(event.pointerId)}
    @pointermove=${(event: PointerEvent) => handleOf(event).hasPointerCapture(event.pointerId) && moveTo(event.clientX / innerWidth)}
  >
    <span class="surface small">${review.range.draft ? 'Without ‹ › With' : 'Before ‹ › After'}</span>
  </div>`;
}

/** Who changed the spot under the pointer, when, and by how much. */
export function spotTip(parts: readonly Contribution[], at: { x: number; y: number }, whoIs: WhoIs): unknown {
  const shown = parts.slice(0, TIP.rows);
  if (shown.length === 0) return nothing;
  const x = Math.min(at.x + TIP.gap, innerWidth - TIP.width);
  const y = Math.max(0, at.y - TIP.gap - shown.length * TIP.rowHeight);
  const line = ({ author, time, metres }: Contribution) =>
    html`<div class="row">
      ${avatar(whoIs(author))}
      <div class="grow">
        <div class="truncate">${whoIs(author).name}</div>
        <div class="small muted">${timeAgo(time)}</div>
      </div>
      <strong>${metres === 0 ? '' : signedMetres(metres)}</strong>
    </div>`;
  return html`<div class="surface stack review-tip" style="translate: ${x}px ${y}px">
    ${shown.map(line)}
  </div>`;
}
