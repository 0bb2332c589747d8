/** What the import and export dialogs share: a Worker, its progress, and the message of what went wrong. */
import { html, nothing } from 'lit';
import { messageOf } from '../../../base/input-error.js';
import { FormatsClient } from '../../../exchange/worker/formats-client.js';
import { button, notice, progressBar } from '../../../ui/kit/index.js';
import type { Dialog } from '../../../ui/shell/dialogs.js';
import type { Page } from '../../context.js';

const FIELD_OF_FLAG: Record<string, string> = {
  '--height-range': 'Lowest and Highest',
  '--no-resample': 'Keep samples as they are',
  '--smooth': 'Smooth the steps',
  '--stretch': 'Stretch to a range',
  '--cell': 'Sample spacing',
  '--span': 'Longer side',
  '--nodata': 'Void value',
  '--decimal': 'Decimal mark',
  '--ignore-alpha': 'Transparent pixels are land',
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

export abstract class JobDialog {
  protected readonly client = new FormatsClient();
  protected problem = '';
  private readonly lifetime = new AbortController();
  /** Aborts when the dialog closes. */
  protected readonly signal = this.lifetime.signal;
  private dialog?: Dialog;
  private busy?: { doing: string; fraction?: number };
  private jobs = 0;

  constructor(protected readonly page: Page) {}

  protected abstract render(): unknown;

  protected show(title: string): void {
    this.dialog = this.page.dialog({
      title,
      wide: true,
      className: 'exchange-dialog',
      render: () => this.render(),
    });
    void this.dialog.closed.then(() => {
      this.lifetime.abort();
      this.client.cancel();
    });
    this.client.progress.on((progress) => {
      this.busy &&= progress;
      this.refresh();
    });
  }

  protected refresh(): void {
    this.dialog?.refresh();
  }

  protected close(): void {
    this.dialog?.close();
  }

  /** Shows progress while `work` runs, and its failure after. A later job, or closing, makes `isCurrent` false. */
  protected async perform(doing: string, work: (isCurrent: () => boolean) => Promise<void>): Promise<void> {
    const job = ++this.jobs;
    this.busy = { doing };
    this.refresh();
    const problem = await work(() => job === this.jobs && !this.signal.aborted).then(() => '', messageOf);
    if (job !== this.jobs) return;
    [this.problem, this.busy] = [problem, undefined];
    this.refresh();
  }

  /** Any problem or else the `notices`, the progress, and the buttons. Cancel closes the dialog, which ends the Worker. */
  protected footer(label: string, onClick: () => unknown, isReady: boolean, notices?: unknown): unknown {
    const { busy, problem } = this;
    return html`<div class="stack exchange-footer">
      ${problem ? notice('error', inDialogWords(problem)) : notices}
      <div class="actions">
        <div class="grow stack small muted" role="status">
          ${busy ? html`${busy.doing}…${progressBar(busy.doing, busy.fraction)}` : nothing}
        </div>
        ${button({ label: 'Cancel', onClick: () => this.close() })}
        ${button({ label, kind: 'primary', disabled: !isReady, onClick })}
      </div>
    </div>`;
  }
}
