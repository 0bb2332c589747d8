import type { Bus } from '../net/bus.js';
import type { Offer } from './offer.js';
import { type Get, type Parcel, SLICE_BYTES } from './wire.js';

/** The share of the editor's time that all watchers' downloads together may take. */
const TIME_SHARE = 0.15;
/** How much unused time is saved up, so that a small world goes out at once. */
const BURST_MS = 250;
/** Downloads wait while this much is unsent, so that news never queues behind them. */
const BUSY_BYTES = 256 * 1024;
const BUSY_WAIT_MS = 20;
const MAX_WAITING = 1024;
/** Watchers who arrive together ask for the same slices, which are then signed only once. */
const KEPT_SLICES = 128;

/** Answers watchers' requests for pages and assets in turn, within a fixed share of the editor's time. */
export class SliceServer {
  private urgent: (() => void) | undefined;
  private readonly waiting = new Map<string, () => void>();
  private readonly signed = new Map<string, Uint8Array>();
  private freeAt = -Infinity;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly bus: Pick<Bus, 'publish' | 'backlog'>,
    private readonly seal: (parcel: Parcel) => Uint8Array,
  ) {}

  add(get: Get, offer: Offer): void {
    if (this.waiting.size >= MAX_WAITING) return;
    const answer = () => this.bus.publish(get.watcher, this.answerTo(get, offer));
    this.waiting.set(`${get.watcher} ${get.hash} ${get.index}`, answer);
    this.serve();
  }

  /** Runs a job ahead of the waiting requests, in place of the last such job if that has not run yet. */
  first(job: () => void): void {
    this.urgent = job;
    this.serve();
  }

  clear(): void {
    clearTimeout(this.timer);
    this.urgent = undefined;
    this.waiting.clear();
    this.signed.clear();
  }

  private serve(): void {
    clearTimeout(this.timer);
    while (this.urgent || this.waiting.size > 0) {
      const start = performance.now();
      const waitMs = Math.max(this.freeAt - start, this.bus.backlog > BUSY_BYTES ? BUSY_WAIT_MS : 0);
      if (waitMs > 0) return void (this.timer = setTimeout(() => this.serve(), waitMs));
      this.takeNext()();
      this.freeAt = Math.max(this.freeAt, start - BURST_MS) + (performance.now() - start) / TIME_SHARE;
    }
  }

  private takeNext(): () => void {
    const { urgent } = this;
    this.urgent = undefined;
    if (urgent) return urgent;
    const [[name, job]] = this.waiting;
    this.waiting.delete(name);
    return job;
  }

  private answerTo({ hash, index }: Get, offer: Offer): Uint8Array {
    const name = `${hash} ${index}`;
    const known = offer.has(hash) ? this.signed.get(name) : undefined;
    if (known) return known;
    const whole = offer.bytesOf(hash);
    if (!whole) return this.seal({ type: 'absent', hash });
    const bytes = whole.subarray(index * SLICE_BYTES, (index + 1) * SLICE_BYTES);
    const sealed = this.seal({ type: 'slice', hash, index, total: whole.length, bytes });
    this.signed.set(name, sealed);
    for (const oldest of this.signed.keys()) if (this.signed.size > KEPT_SLICES) this.signed.delete(oldest);
    return sealed;
  }
}
