/** The named versions, and the timeline under the land. */
import { css, html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import { Bookmark, Download, Pause, Play, RotateCcw, ScanSearch, StepBack, StepForward } from 'lucide';
import type { WhoIs } from '../../editor/people.js';
import type { Version } from '../../editor/review/actions.js';
import type { Timeline } from '../../editor/review/timeline.js';
import { avatar, adoptStyles, button, emptyState, iconButton, shortName, timeAgo } from '../kit/index.js';
import { composer } from '../talk/composer.js';
import { dateOf } from './context.js';

adoptStyles(css`
  .timeline {
    gap: 2px;
    width: min(680px, 100%);
    padding: 4px 14px 6px 6px;
  }
  .timeline > .row {
    gap: 2px;
  }
  .timeline-track {
    position: relative;
    margin-left: 8px;
  }
  .timeline-track input {
    display: block;
    width: 100%;
    height: calc(var(--control) - 10px);
    margin: 0;
    background: var(--authors) center / calc(100% - 8px) 10px no-repeat;
    cursor: pointer;
    appearance: none;
  }
  .timeline-track input::-webkit-slider-thumb {
    width: 8px;
    height: 22px;
    border-radius: 4px;
    background: #fff;
    box-shadow: 0 0 0 2px var(--surface-solid);
    appearance: none;
  }
  .timeline-track input::-moz-range-thumb {
    width: 8px;
    height: 22px;
    border: 0;
    border-radius: 4px;
    background: #fff;
  }
  .timeline-mark {
    position: absolute;
    top: calc(50% - 14px);
    border: 5px solid transparent;
    border-top: 7px solid var(--text);
    border-bottom: 0;
    translate: -50%;
  }
  .versions {
    margin-inline: -8px;
  }
  .versions strong {
    display: block;
  }
  .versions .actions {
    justify-content: flex-start;
    gap: 4px;
    margin: 4px 8px 8px;
  }
  .versions .button {
    padding-inline: 9px;
  }
`);

const TRACK_STRIPES = 200;

export interface HistoryContext {
  readonly timeline: Timeline;
  readonly versions: readonly Version[];
  readonly whoIs: WhoIs;
  readonly mayEdit: boolean;
  readonly maxNameLength: number;
  /** Throws if the name will not do. */
  readonly onName: (name: string) => void;
  readonly onView: (version: Version) => void;
  readonly onGoBack: (version: Version) => void;
  readonly onReviewSince: (version: Version) => void;
  readonly onExport: (version: Version) => void;
}

function versionRow(context: HistoryContext, version: Version): unknown {
  const { timeline, whoIs, mayEdit } = context;
  const isShown = timeline.version?.id === version.id;
  const actions = () =>
    html`<div class="actions">
      ${mayEdit ? button({ label: 'Go back to it', icon: RotateCcw, onClick: () => context.onGoBack(version) }) : nothing}
      ${button({ label: 'Export it', icon: Download, onClick: () => context.onExport(version) })}
      ${button({ label: 'Changes since', icon: ScanSearch, onClick: () => context.onReviewSince(version) })}
    </div>`;
  return html`<li>
    <button class="list-item" aria-current=${isShown} @click=${() => context.onView(version)}>
      <div class="grow">
        <strong class="truncate">${version.name}</strong>
        <div class="small muted truncate" title=${dateOf(version.time)}>
          ${shortName(whoIs(version.author).name)} · ${timeAgo(version.time)}
        </div>
      </div>
      ${avatar(whoIs(version.author))}
    </button>
    ${isShown ? actions() : nothing}
  </li>`;
}

export function historyPanel(context: HistoryContext): unknown {
  const { timeline, versions, mayEdit, maxNameLength: maxLength, onName: onSend } = context;
  const field = {
    key: 'version',
    label: 'Name the world as it is now',
    action: 'Name it',
    icon: Bookmark,
    maxLength,
    onSend,
  };
  return html`${mayEdit && timeline.isNow ? composer(field) : nothing}
  ${timeline.isNow ? nothing : button({ label: 'Back to now', kind: 'primary', onClick: () => timeline.seek(Infinity) })}
  ${
    versions.length > 0
      ? html`<ul class="list versions" aria-label="Versions">
          ${versions.toReversed().map((version) => versionRow(context, version))}
        </ul>`
      : emptyState(
          Bookmark,
          'No versions yet',
          'A named version can be viewed, exported or gone back to, for ever.',
        )
  }`;
}

/** The track shows who worked when. */
function trackOf({ timeline: { steps }, whoIs }: HistoryContext): string {
  const count = Math.min(TRACK_STRIPES, steps.length);
  const stripes = Array.from({ length: count }, (_, index) => {
    const { color } = whoIs(steps[Math.floor((index * steps.length) / count)].author);
    return `${color} 0 ${(100 * (index + 1)) / count}%`;
  });
  return `--authors: linear-gradient(90deg, ${stripes.join() || '#555 0 100%'})`;
}

function caption({ timeline, whoIs }: HistoryContext, position: number): string {
  if (timeline.version) return `“${timeline.version.name}” · ${dateOf(timeline.version.time)}`;
  if (timeline.isNow) return 'Now';
  if (position === 0) return 'The beginning';
  const { author, time } = timeline.steps[position - 1];
  return `${shortName(whoIs(author).name)} · ${timeline.wordsFor(position)} · ${dateOf(time)}`;
}

export function timelineBar(context: HistoryContext): unknown {
  const { timeline, versions } = context;
  const { position, steps, isPlaying } = timeline;
  const marks = () =>
    versions.map(({ name, vector }) => {
      const share = timeline.positionOf(vector) / Math.max(1, steps.length);
      return html`<span
        class="timeline-mark"
        style="left: calc(4px + (100% - 8px) * ${share})"
        data-tip=${name}
      ></span>`;
    });
  const text = caption(context, position);
  return html`<section class="surface stack timeline" aria-label="Timeline">
    <div class="row">
      ${iconButton({ label: isPlaying ? 'Pause' : 'Play', icon: isPlaying ? Pause : Play, disabled: steps.length === 0, onClick: () => (isPlaying ? timeline.pause() : timeline.play()) })}
      ${iconButton({ label: 'Step back', icon: StepBack, disabled: position === 0, onClick: () => timeline.seek(position - 1) })}
      ${iconButton({ label: 'Step forward', icon: StepForward, disabled: timeline.isNow, onClick: () => timeline.seek(position + 1) })}
      <span class="grow truncate">${text}</span>
      <span class="small muted wide-only timeline-count"
        >${position.toLocaleString('en')} of ${steps.length.toLocaleString('en')}</span
      >
    </div>
    <div class="timeline-track" style=${trackOf(context)}>
      <input
        type="range"
        aria-label="Moment"
        aria-valuetext=${text}
        min="0"
        max=${steps.length}
        .value=${live(String(position))}
        @input=${(event: Event) => timeline.seek((event.target as HTMLInputElement).valueAsNumber)}
      />
      ${guard([steps], marks)}
    </div>
  </section>`;
}
