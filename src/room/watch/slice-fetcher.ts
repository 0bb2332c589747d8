import { concatBytes } from '@noble/hashes/utils.js';
import { entryOf } from '../../base/collections.js';
import { InputError } from '../../base/input-error.js';
import { type ParcelOf, SLICE_BYTES } from './wire.js';

/** How many slices are on their way at once. */
const WINDOW = 6;
/** After this long without any slice, those that are outstanding are asked for again. */
const PATIENCE_TICKS = 8;
/** How long an item that the feeder lacks is left alone. */
const ABSENT_TICKS = 5;

/** A page or an asset, and the feeder to ask for it. */
export interface WantedItem {
  readonly hash: string;
  readonly feeder: string;
}

interface Unfinished {
  total?: number;
  readonly slices: Map<number, Uint8Array>;
  readonly asked: Set<number>;
  absentTicks: number;
}

const sliceCount = ({ total = 0 }: Unfinished) => Math.max(1, Math.ceil(total / SLICE_BYTES));

/** Downloads a watcher's pages and assets. An item is named by its hash, so any feeder can go on with it. */
export class SliceFetcher {
  private readonly items = new Map<string, Unfinished>();
  private outstanding = 0;
  private stalledTicks = 0;

  constructor(
    /** The most urgent first. */
    private readonly wanted: () => Iterable<WantedItem>,
    private readonly ask: (item: WantedItem, index: number) => void,
  ) {}

  /** The items that slices are on their way for. */
  get underWay(): { hash: string; bytes: number; total: number | undefined }[] {
    return [...this.items]
      .filter(([, { asked }]) => asked.size > 0)
      .map(([hash, { slices, total }]) => ({ hash, bytes: slices.size * SLICE_BYTES, total }));
  }

  fetchMore(): void {
    for (const wanted of this.wanted()) {
      if (this.outstanding >= WINDOW) return;
      const item = entryOf(this.items, wanted.hash, () => ({
        slices: new Map(),
        asked: new Set<number>(),
        absentTicks: 0,
      }));
      for (let index = 0; index < sliceCount(item) && item.absentTicks <= 0; index++) {
        if (this.outstanding >= WINDOW || item.slices.has(index) || item.asked.has(index)) continue;
        item.asked.add(index);
        this.outstanding++;
        this.ask(wanted, index);
      }
    }
  }

  /** Gives the item's bytes once they are complete. Throws for a slice that is not needed, as a replayed one. */
  receive({ hash, index, total, bytes }: ParcelOf<'slice'>): Uint8Array | undefined {
    const item = this.items.get(hash);
    if (!item || index >= sliceCount(item) || item.slices.has(index))
      throw new InputError('Nobody asked for this slice.');
    if (item.asked.delete(index)) this.outstanding--;
    this.stalledTicks = 0;
    item.total = total;
    item.slices.set(index, bytes);
    if (item.slices.size < sliceCount(item)) return undefined;
    this.items.delete(hash);
    return concatBytes(...[...item.slices].sort(([a], [b]) => a - b).map(([, slice]) => slice));
  }

  /** The feeder does not have the item. */
  giveUp(hash: string): void {
    const item = this.items.get(hash);
    if (!item) return;
    this.outstanding -= item.asked.size;
    item.asked.clear();
    item.absentTicks = ABSENT_TICKS;
  }

  /** Forgets what it has asked for, and keeps what has come. */
  interrupt(): void {
    for (const { asked } of this.items.values()) asked.clear();
    this.outstanding = this.stalledTicks = 0;
  }

  tick(): void {
    for (const item of this.items.values()) item.absentTicks--;
    if (this.outstanding > 0 && ++this.stalledTicks >= PATIENCE_TICKS) this.interrupt();
    this.fetchMore();
  }
}
