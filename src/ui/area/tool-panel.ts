/** The area tool's panel, below its settings. */
import { css, html } from 'lit';
import { ChevronDown } from 'lucide';
import type { Adjustment } from '../../editor/area/mover.js';
import { adoptStyles, button, choice, icon, type Icon, numberField } from '../kit/index.js';

adoptStyles(css`
  .area-actions {
    display: grid;
    grid-template-columns: repeat(4, 1fr);
    gap: 2px;
  }
  .area-actions .button {
    flex-direction: column;
    gap: 1px;
    height: 44px;
    padding: 0;
    font-size: 10.5px;
  }
  .area-section {
    border-top: 1px solid var(--hover);
  }
  .area-section > summary {
    padding-top: 6px;
  }
  .area-paste-field {
    width: 100%;
    height: 96px;
  }
`);

export interface AreaAction {
  readonly label: string;
  readonly icon: Icon;
  readonly disabled: boolean;
  readonly onClick: () => unknown;
}

/** Each has a word beside its icon, since a finger gets no tooltip. */
export const areaActions = (actions: readonly AreaAction[]): unknown =>
  html`<div class="area-actions">${actions.map((action) => button({ ...action, kind: 'quiet' }))}</div>`;

export const areaSection = (title: string, content: unknown): unknown =>
  html`<details class="tool-more area-section">
    <summary class="spread">${title}${icon(ChevronDown)}</summary>
    <div class="stack">${content}</div>
  </details>`;

const MIRRORS = [
  { value: 'none', label: 'Off' },
  { value: 'east-west', label: 'E–W' },
  { value: 'north-south', label: 'N–S' },
] as const;

export function placementFields(
  placement: Adjustment,
  onInput: (change: Partial<Adjustment>) => void,
): unknown {
  const { by, turn, lift, mirror } = placement;
  return [
    numberField({
      label: 'East',
      unit: 'm',
      value: by[0],
      onInput: (east) => onInput({ by: [east, by[1]] }),
    }),
    numberField({
      label: 'South',
      unit: 'm',
      value: by[1],
      onInput: (south) => onInput({ by: [by[0], south] }),
    }),
    numberField({
      label: 'Turn',
      unit: '°',
      min: -360,
      max: 360,
      value: turn,
      onInput: (turn) => onInput({ turn }),
    }),
    numberField({ label: 'Lift', unit: 'm', value: lift, onInput: (lift) => onInput({ lift }) }),
    choice<Adjustment['mirror']>({
      label: 'Mirror',
      options: MIRRORS,
      value: mirror,
      onInput: (mirror) => onInput({ mirror }),
    }),
  ];
}

/** For a browser that lets no button read the clipboard. */
export const pasteField = (onPaste: (text: string) => unknown): unknown =>
  html`<label class="field">
    <span class="field-label">Paste the copied area here: press and hold, or use the keyboard.</span>
    <textarea
      class="input area-paste-field"
      autofocus
      @paste=${(event: ClipboardEvent) => {
        event.preventDefault();
        onPaste(event.clipboardData?.getData('text/plain') ?? '');
      }}
    ></textarea>
  </label>`;
