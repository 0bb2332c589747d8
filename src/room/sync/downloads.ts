import { InputError } from '../../base/input-error.js';
import type { PeerLink } from '../net/peer-link.js';
import { FRAME_BYTES, type Item, type MessageOf } from '../net/wire.js';

/** With its header, a slice fills one frame. */
export const SLICE_BYTES = FRAME_BYTES - 64;

/**
 * Slices are asked for a few at a time, and only as many as add this much delay to the link. Whatever else the peer
 * sends, a stroke for one, waits no longer than that.
 */
const TARGET_DELAY_MS = 25;
const MIN_WINDOW = 2;
const MAX_WINDOW = 48;
const STALL_TICKS = 15;

/** What has arrived of one item. It outlives any one holder. */
export class Download {
  bytes = new Uint8Array(0);
  received = 0;
  /** The peers that the bytes so far came from. */
  readonly senders = new Set<string>();
  private tag: number | undefined;

  constructor(
    readonly item: Item,
    readonly maxBytes: number,
  ) {}

  get isStarted(): boolean {
    return this.tag !== undefined;
  }

  /** Returns false if the slice does not continue what is here; one of other bytes starts the download over. */
  add({ offset, total, tag, bytes }: MessageOf<'slice'>, sender: string): boolean {
    if (tag !== this.tag || total !== this.bytes.length) {
      [this.tag, this.bytes, this.received] = [tag, new Uint8Array(total), 0];
      this.senders.clear();
    }
    if (offset !== this.received) return false;
    if (bytes.length !== Math.min(SLICE_BYTES, total - offset))
      throw new InputError('A slice has the wrong size.');
    this.bytes.set(bytes, offset);
    this.received += bytes.length;
    this.senders.add(sender);
    return true;
  }
}

/** `broken` is worth another try at once. `absent`: the peer lacks it, does not send it, or it is too large. */
export type Outcome = 'done' | 'absent' | 'broken';

interface Attempt {
  readonly download: Download;
  readonly settle: (outcome: Outcome) => void;
  /** When each slice that is on its way was asked for. The first has no time: the holder had work to do for it. */
  readonly askedAt: (number | undefined)[];
  /** Undefined until the first slice has told the size. */
  nextOffset?: number;
  stalledTicks: number;
}

/** The downloads from one peer. */
export class Downloader {
  private readonly attempts = new Map<number, Attempt>();
  private ids = 0;
  private window = MIN_WINDOW;
  private quickestMs = Infinity;

  constructor(private readonly link: Pick<PeerLink, 'id' | 'send'>) {}

  get downloads(): Download[] {
    return Array.from(this.attempts.values(), ({ download }) => download);
  }

  /** Continues the download where it stands. */
  fetch(download: Download): Promise<Outcome> {
    return new Promise((settle) => {
      const id = ++this.ids;
      this.attempts.set(id, { download, settle, askedAt: [undefined], stalledTicks: 0 });
      this.link.send({ type: 'open', id, offset: download.received, item: download.item });
    });
  }

  receive(message: MessageOf<'slice' | 'absent'>): void {
    const { id } = message;
    const attempt = this.attempts.get(id);
    if (!attempt) return;
    const { download } = attempt;
    if (message.type === 'absent' || message.total > download.maxBytes) return this.end(id, 'absent');
    try {
      if (!download.add(message, this.link.id)) return this.end(id, 'broken');
    } catch (error) {
      this.end(id, 'absent');
      throw error;
    }
    for (const waiting of this.attempts.values()) waiting.stalledTicks = 0;
    attempt.nextOffset ??= download.received;
    this.pace(attempt.askedAt.shift());
    if (download.received === download.bytes.length) this.end(id, 'done');
    else this.askForMore();
  }

  tick(): void {
    for (const [id, attempt] of this.attempts)
      if (++attempt.stalledTicks >= STALL_TICKS) this.end(id, 'absent');
  }

  /** Requests or slices may have been lost, and the route may be another. */
  interrupt(): void {
    const attempts = [...this.attempts.values()];
    this.attempts.clear();
    [this.window, this.quickestMs] = [MIN_WINDOW, Infinity];
    for (const { settle } of attempts) settle('broken');
  }

  private pace(askedAt: number | undefined): void {
    if (askedAt === undefined) return;
    const tookMs = performance.now() - askedAt;
    this.quickestMs = Math.min(this.quickestMs, tookMs);
    const delayMs = tookMs - this.quickestMs;
    const step = delayMs < TARGET_DELAY_MS / 2 ? 0.5 : delayMs > TARGET_DELAY_MS ? -0.5 : 0;
    this.window = Math.min(MAX_WINDOW, Math.max(MIN_WINDOW, this.window + step));
  }

  private askForMore(): void {
    let room = this.window;
    for (const { askedAt } of this.attempts.values()) room -= askedAt.filter(Boolean).length;
    for (const [id, attempt] of this.attempts) {
      if (attempt.nextOffset === undefined) continue;
      for (; room >= 1 && attempt.nextOffset < attempt.download.bytes.length; room--) {
        attempt.askedAt.push(performance.now());
        this.link.send({ type: 'get', id, offset: attempt.nextOffset });
        attempt.nextOffset += SLICE_BYTES;
      }
    }
  }

  private end(id: number, outcome: Outcome): void {
    this.attempts.get(id)?.settle(outcome);
    this.attempts.delete(id);
    this.askForMore();
  }
}
