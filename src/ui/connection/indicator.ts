import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { CircleAlert, CircleCheck, HardDrive, History, RefreshCw, TriangleAlert } from 'lucide';
import { adoptStyles, icon, UiElement } from '../kit/index.js';
import { headline, type ConnectionReport } from './report.js';

adoptStyles(css`
  .sync-indicator > .button {
    padding: 0 10px 0 8px;
    font-weight: 450;
    font-variant-numeric: tabular-nums;
  }
  .sync-indicator > .button[aria-expanded='true'] {
    background: var(--hover);
  }
  .sync-good .icon {
    color: var(--success);
  }
  :is(.sync-alone, .sync-busy) .icon {
    color: var(--text-muted);
  }
  .sync-caveat {
    max-width: clamp(80px, 100vw - 920px, 340px);
  }
  :is(.sync-warning, .sync-stale) .icon {
    color: var(--warning);
  }
  .sync-error {
    color: var(--danger);
  }
  @media (max-width: 1000px) {
    .sync-indicator :is(.sync-saved, .sync-caveat) {
      display: none;
    }
    .sync-indicator .sync-error .sync-saved {
      display: inline;
    }
  }
`);

const ICONS = {
  good: CircleCheck,
  alone: HardDrive,
  stale: History,
  busy: RefreshCw,
  warning: TriangleAlert,
  error: CircleAlert,
};

/** The one line that says whether the work is saved here and who else has it. */
@customElement('tj-sync-indicator')
export class SyncIndicator extends UiElement {
  @property({ attribute: false }) report!: ConnectionReport;
  @property({ type: Boolean }) expanded = false;

  protected override render(): unknown {
    const { mood, saved, shared, caveat, lastHeard } = headline(this.report);
    const text = saved ? `${saved} · ${shared}` : shared;
    return html`<div class="surface bar sync-indicator">
      <button
        type="button"
        class="button quiet sync-${mood}"
        aria-label="Connection: ${text}"
        aria-expanded=${this.expanded}
        aria-description=${caveat ?? lastHeard ?? nothing}
        data-tip=${text}
        data-tip-text=${lastHeard ?? nothing}
      >
        ${icon(ICONS[mood])}
        <span class="wide-only">
          ${saved ? html`<span class="sync-saved">${saved} <span class="muted">·</span></span>` : nothing}
          ${shared}
        </span>
        ${caveat ? html`<span class="muted truncate sync-caveat">· ${caveat}</span>` : nothing}
      </button>
    </div>`;
  }
}

export const syncIndicator = (report: ConnectionReport, isExpanded: boolean, onClick: () => void): unknown =>
  html`<tj-sync-indicator .report=${report} .expanded=${isExpanded} @click=${onClick}></tj-sync-indicator>`;
