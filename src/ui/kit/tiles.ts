import { css, html, type TemplateResult } from 'lit';
import { adoptStyles } from './element.js';
import { fileDrop } from './file-drop.js';

adoptStyles(css`
  .tiles {
    display: grid;
    gap: 4px;
  }
  .tile {
    min-width: 0;
    padding: 3px;
    border: 0;
    border-radius: var(--radius-small);
    background: none;
    color: var(--text-muted);
    font-size: 11px;
    cursor: pointer;
  }
  .tile:hover {
    background: var(--hover);
  }
  .tile[aria-pressed='true'] {
    box-shadow: inset 0 0 0 2px var(--accent);
    color: var(--text);
  }
  .tile-face {
    display: grid;
    place-items: center;
    overflow: hidden;
    border-radius: 4px;
    background: var(--surface-sunken);
  }
  .tile-face > canvas {
    width: 100%;
    min-height: 0;
    height: 100%;
    object-fit: cover;
  }
  .tile > .truncate {
    display: block;
  }
`);

export interface PictureTile<T> {
  readonly value: T;
  readonly label: string;
  readonly face?: unknown;
  /** A CSS background for the face. */
  readonly background?: string;
  /** Takes the files that are dropped on it. */
  readonly onFiles?: (files: File[]) => unknown;
}

interface TilesOptions<T> {
  readonly label: string;
  readonly value: T;
  readonly options: readonly PictureTile<T>[];
  readonly columns: number;
  /** A face's width against its height. */
  readonly aspect: number;
  readonly onInput: (value: T) => unknown;
}

/** A choice among pictures or colours. */
export function tiles<T>({
  label,
  value,
  options,
  columns,
  aspect,
  onInput,
}: TilesOptions<T>): TemplateResult {
  const tile = (option: PictureTile<T>) =>
    html`<button
      type="button"
      class="tile"
      aria-pressed=${option.value === value}
      @click=${() => onInput(option.value)}
      ${fileDrop(option.onFiles)}
    >
      <span
        class="tile-face"
        style="aspect-ratio: ${aspect}; ${option.background ? `background: ${option.background}` : ''}"
        >${option.face}</span
      >
      <span class="truncate">${option.label}</span>
    </button>`;
  return html`<div
    class="tiles"
    role="group"
    aria-label=${label}
    style="grid-template-columns: repeat(${columns}, 1fr)"
  >
    ${options.map(tile)}
  </div>`;
}
