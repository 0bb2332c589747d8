/** What the area tool shows over the land: its two handles, and a bar that says what holds now. */
import { css, html, nothing } from 'lit';
import { MoveVertical, RotateCw, SquareDashed, X } from 'lucide';
import type { Pixel } from '../../editor/gesture.js';
import { adoptStyles, button, icon, iconButton, toggle } from '../kit/index.js';

adoptStyles(css`
  .area-handle {
    position: absolute;
    top: -16px;
    left: -16px;
    display: flex;
    align-items: center;
    gap: 6px;
    height: 32px;
    padding: 0 6px;
    border-radius: 16px;
    font-weight: 600;
    white-space: nowrap;
    pointer-events: none;
  }
  .area-handle.held {
    background: var(--accent);
    color: var(--on-accent);
  }
  .area-bar {
    max-width: 100%;
    gap: 8px;
    padding-left: 12px;
  }
  .area-bar.holds {
    border-color: var(--accent);
    outline: 1px solid var(--accent);
  }
`);

const HANDLE_ICONS = { turn: RotateCw, lift: MoveVertical };

export interface Handle {
  readonly grip: keyof typeof HANDLE_ICONS;
  readonly at: Pixel;
  /** Whether the pointer is on it. */
  readonly isHeld: boolean;
  /** What it is set to, while it is dragged. */
  readonly text?: string;
}

/** The handles take no input themselves: the gesture knows where they are. */
export const areaHandles = (handles: readonly Handle[]): unknown =>
  handles.map(
    ({ grip, at, isHeld, text }) =>
      html`<div
        class="surface area-handle ${isHeld ? 'held' : ''}"
        data-grip=${grip}
        style="transform: translate(${Math.round(at.x)}px, ${Math.round(at.y)}px)"
      >
        ${icon(HANDLE_ICONS[grip])}${text ?? nothing}
      </div>`,
  );

interface FloatingBar {
  readonly text: string;
  readonly onPlace: () => unknown;
  readonly onCancel: () => unknown;
}

/** Shown while an area floats: nothing is shared until it is placed. */
export const floatingBar = ({ text, onPlace, onCancel }: FloatingBar): unknown =>
  html`<div class="surface bar area-bar holds" role="group" aria-label="Floating area">
    <span class="truncate">${text}</span>
    ${button({ label: 'Cancel', onClick: onCancel })}
    ${button({ label: 'Place', kind: 'primary', onClick: onPlace })}
  </div>`;

export interface Confinement {
  readonly value: boolean;
  readonly onInput: (isConfined: boolean) => unknown;
}

export const confinementToggle = (confinement: Confinement): unknown =>
  toggle({
    label: 'Brush only inside',
    description: 'Brushes, stamps, roads and forests leave all else alone, until you deselect the area.',
    ...confinement,
  });

/** Shown with the other tools, for as long as an area is selected. */
export const selectionBar = (confinement: Confinement, onDeselect: () => unknown): unknown =>
  html`<div
    class="surface bar area-bar ${confinement.value ? 'holds' : ''}"
    role="group"
    aria-label="Selected area"
  >
    ${icon(SquareDashed)}${confinementToggle(confinement)}
    ${iconButton({ label: 'Deselect', icon: X, shortcut: 'Escape', onClick: onDeselect })}
  </div>`;
