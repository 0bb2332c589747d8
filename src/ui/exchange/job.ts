/** What the import and export dialogs both show: a job's progress, and the message of what went wrong. */
import { html, nothing } from 'lit';
import type { JobForm } from '../../editor/exchange/job-form.js';
import { button, notice, progressBar } from '../kit/index.js';

const FIELD_OF_FLAG: Record<string, string> = {
  '--height-range': 'Lowest and Highest',
  '--no-resample': 'Keep samples as they are',
  '--smooth': 'Smooth the steps',
  '--stretch': 'Stretch to a range',
  '--cell': 'Sample spacing',
  '--span': 'Longer side',
  '--nodata': 'Void value',
  '--decimal': 'Decimal mark',
  '--ignore-alpha': 'Ignore transparency',
  '--flip': 'First row is south',
  '--splat': 'Paint',
  '--add-blocks': 'Add missing blocks',
};

/** Messages name the command line's flags. Here each is a field. */
export const inDialogWords = (message: string): string =>
  message
    .replace(/\b([Pp])ass(?= (another )?--)/g, (_, first) => (first === 'P' ? 'Use' : 'use'))
    .replace(
      /--[a-z-]+/g,
      (flag) => `“${FIELD_OF_FLAG[flag] ?? flag[2].toUpperCase() + flag.slice(3).replace('-', ' ')}”`,
    );

export interface JobFooter {
  /** The main button's. */
  readonly label: string;
  readonly isReady: boolean;
  /** Shown while there is no problem. */
  readonly notices?: unknown;
  readonly onStart: () => unknown;
  readonly onCancel: () => void;
}

export function jobFooter(
  { busy, problem }: Pick<JobForm, 'busy' | 'problem'>,
  { label, isReady, notices, onStart, onCancel }: JobFooter,
): unknown {
  return html`<div class="stack exchange-footer">
    ${problem ? notice('error', inDialogWords(problem)) : notices}
    <div class="actions">
      <div class="grow stack small muted" role="status">
        ${busy ? html`${busy.doing}…${progressBar(busy.doing, busy.fraction)}` : nothing}
      </div>
      ${button({ label: 'Cancel', onClick: onCancel })}
      ${button({ label, kind: 'primary', disabled: !isReady, onClick: onStart })}
    </div>
  </div>`;
}

/** The look of either dialog. */
export const JOB_DIALOG = { wide: true, className: 'exchange-dialog' } as const;
