import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { InputError } from '../../base/input-error.js';
import { Signal } from '../../base/signal.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { decodePage, pagesOf } from './pages.js';
import { SliceFetcher, type WantedItem } from './slice-fetcher.js';
import { HERE_TICKS, type Parcel, type ParcelOf, type WatchRequest } from './wire.js';

/** A feeder that leaves a request unanswered for this long has gone. */
const UNANSWERED_TICKS = 6;

type Numbered = ParcelOf<'index' | 'news' | 'bye'>;

interface Source {
  /** The pages of its index that have not come yet. */
  lacking: Set<string>;
  /** Some of its news was missed, so a new index is needed. */
  isStale: boolean;
  /** Undefined unless it owes an answer. */
  unansweredTicks?: number;
}

const randomId = () => bytesToHex(randomBytes(8));

/**
 * Fills a watcher's document from parcels whose signatures have been checked. A signature does not say when a parcel
 * was made, so a feeder counts only once it has repeated our random challenge, and its numbers must rise from there.
 */
export class Reception {
  readonly id = randomId();
  /** A feeder's word on who is in the editors' room. `isWhole` means that it names everyone. */
  readonly heardOfPeople = new Signal<{ feeder: string; people: unknown; isWhole: boolean }>();
  readonly lost = new Signal<string>();
  readonly fetcher = new SliceFetcher(
    () => this.wanted(),
    ({ hash, feeder }, index) => this.ask({ type: 'get', watcher: this.id, feeder, hash, index }),
  );
  private readonly sources = new Map<string, Source>();
  /** The last number of each feeder, of those that have gone too. */
  private readonly serials = new Map<string, number>();
  private readonly fetchedPages = new Set<string>();
  /** Edits wait here until the history is whole, so that no half of it is ever shown or exported. */
  private readonly arrivals: (readonly Uint8Array[])[] = [];
  private missing: Set<string> | undefined;
  private challenge = randomId();
  private wantsIndex = true;
  private mayGreet = true;
  private askedAt = -Infinity;

  constructor(
    private readonly doc: WorldDoc,
    private readonly ask: (request: WatchRequest) => void,
    private readonly tickMs: number,
  ) {}

  get hasFeeder(): boolean {
    return this.sources.size > 0;
  }

  get isCatchingUp(): boolean {
    return [...this.sources.values()].some(({ lacking, isStale }) => isStale || lacking.size > 0);
  }

  get missingAssets(): ReadonlySet<string> {
    return (this.missing ??= new Set(this.doc.missingAssets().map(({ hash }) => hash)));
  }

  /** Call this when the document has gained edits or assets, from whatever source. */
  reconsider(): void {
    this.missing = undefined;
  }

  /** Call this when the socket has opened or closed. Whatever was heard before may be out of date. */
  restart(): void {
    for (const feeder of [...this.sources.keys()]) this.forget(feeder);
    this.challenge = randomId();
    this.mayGreet = true;
    this.greet();
  }

  /** Throws for a parcel that came before. */
  receive(parcel: Parcel): void {
    if (parcel.type === 'slice') this.receiveSlice(parcel);
    else if (parcel.type === 'absent') {
      this.fetcher.giveUp(parcel.hash);
      for (const source of this.sources.values()) source.isStale ||= source.lacking.has(parcel.hash);
    } else this.receiveNumbered(parcel);

    if ([...this.sources.values()].some(({ isStale }) => isStale)) this.greet();
    else if (this.hasFeeder && !this.isCatchingUp && this.arrivals.length > 0)
      this.doc.recover(this.arrivals.splice(0).flat());
    this.fetcher.fetchMore();
  }

  tick(): void {
    for (const [feeder, source] of this.sources) {
      if (source.unansweredTicks !== undefined && ++source.unansweredTicks >= UNANSWERED_TICKS)
        this.forget(feeder);
    }
    this.mayGreet = true;
    if (this.wantsIndex) this.greet();
    else if (performance.now() - this.askedAt >= HERE_TICKS * this.tickMs) this.askAll({ type: 'here' });
    this.fetcher.tick();
  }

  private receiveNumbered(parcel: Numbered): void {
    const { feeder, serial } = parcel;
    const last = this.serials.get(feeder) ?? 0;
    if (serial <= last) throw new InputError('A parcel came twice.');
    if (!this.sources.has(feeder)) {
      if (parcel.type === 'bye') return;
      if (parcel.type !== 'index' || !parcel.challenges.includes(this.challenge)) return this.greet();
      // It has probably taken the place of one that is gone.
      if (this.hasFeeder) this.askAll({ type: 'here' });
      this.sources.set(feeder, { lacking: new Set(), isStale: true });
    }
    const source = this.sources.get(feeder)!;
    this.serials.set(feeder, serial);
    source.unansweredTicks = undefined;
    source.isStale ||= serial !== last + 1;
    if (parcel.type === 'bye') return this.forget(feeder);
    if (parcel.type === 'news' && parcel.edits.length > 0) this.arrivals.push(parcel.edits);
    if (parcel.type === 'index' && source.isStale) {
      const held = pagesOf(this.doc.log.edits);
      source.lacking = new Set(
        parcel.pages.filter((hash) => !held.has(hash) && !this.fetchedPages.has(hash)),
      );
      source.isStale = this.wantsIndex = false;
    }
    this.heardOfPeople.emit({ feeder, people: parcel.people, isWhole: parcel.type === 'index' });
  }

  private receiveSlice(slice: ParcelOf<'slice'>): void {
    const { hash } = slice;
    const bytes = this.fetcher.receive(slice);
    for (const source of this.sources.values()) source.unansweredTicks &&= 0;
    if (!bytes) return;
    if (this.missingAssets.has(hash)) return void this.doc.assets.add(bytes, hash);
    if (this.doc.assets.has(hash)) return;
    this.arrivals.push(decodePage(bytes));
    this.fetchedPages.add(hash);
    for (const { lacking } of this.sources.values()) lacking.delete(hash);
  }

  private *wanted(): Iterable<WantedItem> {
    for (const [feeder, { lacking }] of this.sources) for (const hash of lacking) yield { hash, feeder };
    // The newest feeder is the likeliest to be there still.
    const feeder = [...this.sources.keys()].at(-1);
    if (feeder) for (const hash of this.missingAssets) yield { hash, feeder };
  }

  /** Asks every feeder for its index, at most once a tick. */
  private greet(): void {
    this.wantsIndex = !this.mayGreet;
    if (!this.mayGreet) return;
    this.mayGreet = false;
    this.askAll({ type: 'hello', challenge: this.challenge });
  }

  private askAll(request: WatchRequest): void {
    for (const source of this.sources.values()) source.unansweredTicks ??= 0;
    this.askedAt = performance.now();
    this.ask(request);
  }

  private forget(feeder: string): void {
    this.sources.delete(feeder);
    this.wantsIndex = true;
    this.challenge = randomId();
    this.fetcher.interrupt();
    this.lost.emit(feeder);
  }
}
