import { html } from 'lit';
import { Download } from 'lucide';
import { button } from '../kit/index.js';

export interface FileOffer {
  /** What could be lost, as a sentence. */
  readonly risk: string;
  readonly isLeaving: boolean;
  readonly onStay: () => void;
  readonly onLeave: () => void;
  readonly onSave: () => unknown;
}

/** Offers the world file to someone whose work is on this device only. */
export const fileOffer = ({ risk, isLeaving, onStay, onLeave, onSave }: FileOffer): unknown =>
  html`<p>${risk}</p>
    <div class="actions">
      ${button({ label: isLeaving ? 'Stay' : 'Not now', kind: 'quiet', onClick: onStay })}
      ${isLeaving ? button({ label: 'Leave', onClick: onLeave }) : undefined}
      ${button({ label: 'Save world file', icon: Download, kind: 'primary', onClick: onSave })}
    </div>`;
