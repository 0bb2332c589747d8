import { InputError } from '../../base/input-error.js';
import type { PeerLink } from '../net/peer-link.js';
import { FRAME_BYTES, type Item, type MessageOf } from '../net/wire.js';

/** With its header, a slice fills one frame. */
export const SLICE_BYTES = FRAME_BYTES - 64;

/**
 * Flow control: the window, which is the number of slices requested at once, grows only while it adds less than this
 * delay to the link. That keeps a download from holding up the peer's other messages, such as strokes.
 */
const TARGET_DELAY_MS = 25;
const MIN_WINDOW = 2;
const MAX_WINDOW = 48;
const STALL_TICKS = 15;

/** The bytes of one item that have arrived so far. If its sender leaves, another peer can continue it. */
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

  /**
   * Appends a slice, or returns false if it is not the next one. A slice with another tag or total size belongs to
   * different content, and restarts the download.
   */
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

/**
 * How an attempt ended. `broken` means that it was interrupted, and may be tried again at once. `absent` means that the
 * peer lacks the item or does not send it, or that it is too large.
 */
export type Outcome = 'done' | 'absent' | 'broken';

interface Attempt {
  readonly download: Download;
  readonly settle: (outcome: Outcome) => void;
  /**
   * The time of each request that is still unanswered. The first has none, because the sender may have to prepare the
   * item, which says nothing about the link.
   */
  readonly askedAt: (number | undefined)[];
  /** The offset to request next. It is undefined until the first slice has given the item's size. */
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

  /** Asks this peer for the bytes that the download still lacks. */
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

  /**
   * Ends all attempts as `broken` and resets flow control. Call it when messages may have been lost or the route has
   * changed.
   */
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
