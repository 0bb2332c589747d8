import { css, html, nothing } from 'lit';
import type { ReshapeState } from '../../editor/area/reshaper.js';
import { adoptStyles, button, type Icon, notice, progressBar } from '../kit/index.js';

adoptStyles(css`
  .reshape-operations {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 4px;
  }
  .reshape-operations .button {
    justify-content: start;
  }
`);

export interface ReshapePanel {
  /** The selected area in a few words. Undefined stands for the whole map. */
  readonly target: string | undefined;
  readonly operations: readonly { label: string; icon: Icon; pressed: boolean; onClick: () => void }[];
  readonly chosen?: {
    readonly description: string;
    readonly controls: unknown;
    readonly state: ReshapeState;
    readonly isDrawing: boolean;
    readonly onApply: () => unknown;
    readonly onCancel: () => unknown;
  };
}

function statusOf({ state, isDrawing }: NonNullable<ReshapePanel['chosen']>): unknown {
  if (isDrawing) return progressBar('Working out the preview');
  if (state.type === 'refused') return notice('warning', state.reason);
  if (state.type === 'shown') return html`<p class="small muted">Only you see this until you apply it.</p>`;
  return notice('info', 'This much land is too slow to preview. Apply it to see it; undo takes it back.');
}

export function reshapePanel({ target, operations, chosen }: ReshapePanel): unknown {
  return html`${
      target
        ? html`<p class="muted">Acts on ${target}.</p>`
        : notice('info', 'Nothing is selected, so this acts on the whole map.')
    }
    <div class="reshape-operations" role="group" aria-label="Operation">${operations.map(button)}</div>
    ${
      chosen
        ? html`<p class="small muted">${chosen.description}</p>
            ${chosen.controls}
            <div class="actions">
              ${button({ label: 'Cancel', onClick: chosen.onCancel })}
              ${button({ label: target ? 'Apply' : 'Apply to the whole map', kind: 'primary', onClick: chosen.onApply })}
            </div>
            ${statusOf(chosen)}`
        : nothing
    }`;
}
