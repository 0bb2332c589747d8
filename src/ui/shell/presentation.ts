/** What stays on the screen while the land is presented. */
import { css, html } from 'lit';
import { Camera, X } from 'lucide';
import { adoptStyles, button } from '../kit/index.js';

adoptStyles(css`
  body:has(.presentation) :is(.frame, .slot-overlay > :not(.presentation, .walk-stick, .walk-jump)),
  body:has(.presentation) .toast:not(.tone-error) {
    display: none;
  }
  .presentation {
    position: absolute;
    top: max(10px, env(safe-area-inset-top));
    right: max(10px, env(safe-area-inset-right));
    gap: 4px;
    pointer-events: auto;
    transition: opacity 0.4s;
  }
  .presentation.resting:not(:hover, :has(:focus-visible)) {
    opacity: 0;
    pointer-events: none;
  }
`);

export interface PresentationBar {
  /** Whether the pointer has been still for a while, so the bar fades away. */
  readonly isResting: boolean;
  readonly onSave: () => unknown;
  readonly onLeave: () => unknown;
}

export const presentationBar = ({ isResting, onSave, onLeave }: PresentationBar): unknown =>
  html`<div class="surface bar presentation ${isResting ? 'resting' : ''}">
    ${button({ label: 'Save a picture', icon: Camera, onClick: onSave })}
    ${button({ label: 'Stop presenting', icon: X, onClick: onLeave })}
  </div>`;
