import { Signal } from '../../base/signal.js';
import type { FormatsRunner } from '../../exchange/worker/formats-client.js';
import { screenMessageOf } from '../wording.js';

/** What the import and export forms share: the jobs that they run, their progress, and what went wrong. */
export abstract class JobForm {
  readonly changed = new Signal();
  /** Why the latest job failed. It is empty if that did not fail. */
  problem = '';
  busy?: { doing: string; fraction?: number };
  private readonly lifetime = new AbortController();
  /** Aborts when the form is closed. */
  protected readonly signal = this.lifetime.signal;
  private jobs = 0;

  constructor(protected readonly client: FormatsRunner) {
    client.progress.on((progress) => {
      this.busy &&= progress;
      this.changed.emit();
    });
  }

  /** Ends any job that is running. */
  close(): void {
    this.lifetime.abort();
    this.client.cancel();
  }

  /** Shows progress while `work` runs, and its failure after. A later job, or closing, makes `isCurrent` false. */
  protected async perform(doing: string, work: (isCurrent: () => boolean) => Promise<void>): Promise<void> {
    const job = ++this.jobs;
    this.busy = { doing };
    this.changed.emit();
    const problem = await work(() => job === this.jobs && !this.signal.aborted).then(
      () => '',
      screenMessageOf,
    );
    if (job !== this.jobs) return;
    [this.problem, this.busy] = [problem, undefined];
    this.changed.emit();
  }
}
