import { css, html, render } from 'lit';
import { EyeOff, Flag } from 'lucide';
import { adoptStyles, icon } from '../kit/index.js';

adoptStyles(css`
  .marker-label {
    position: absolute;
    top: 0;
    left: 0;
    display: flex;
    max-width: 160px;
    align-items: center;
    gap: 4px;
    padding: 1px 7px 1px 5px;
    border-radius: 6px;
    background: rgb(16 20 26 / 0.78);
    font-size: 11px;
    font-weight: 600;
    translate: -50% -110%;
  }
  .marker-label.selected {
    outline: 2px solid var(--accent);
  }
  .marker-label .icon {
    width: 12px;
    height: 12px;
    color: var(--author);
  }
`);

export interface MarkerLabel {
  readonly name: string;
  readonly color: string;
  readonly isPrivate: boolean;
  readonly isSelected: boolean;
  /** CSS pixels. */
  readonly x: number;
  readonly y: number;
}

export function renderMarkerLabels(labels: readonly MarkerLabel[], parent: HTMLElement): void {
  const label = ({ name, color, isPrivate, isSelected, x, y }: MarkerLabel) =>
    html`<div
      class="marker-label ${isSelected ? 'selected' : ''}"
      style="--author: ${color}; transform: translate(${Math.round(x)}px, ${Math.round(y)}px)"
    >
      ${icon(isPrivate ? EyeOff : Flag)}<span class="truncate">${name}</span>
    </div>`;
  render(labels.map(label), parent);
}
