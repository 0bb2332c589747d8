import { Signal } from '../../base/signal.js';
import { MAX_ASSET_BYTES } from '../../doc/assets.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { type Bounds } from '../../terrain/space.js';
import { Download } from './downloads.js';
import { nearest, type Session } from './session.js';
import type { Content } from './uploads.js';

/** How many assets are downloaded at once. It is enough to keep a link busy when they are small. */
const AT_ONCE = 6;
/** A peer that did not deliver an asset is asked again after this long, or as soon as it reports more assets. */
const ASK_AGAIN_TICKS = 20;

interface Wanted {
  readonly bounds: Bounds | undefined;
  download?: Download;
  isFetching?: boolean;
}

interface Holder {
  /** The hashes that the peer did not deliver. They are forgotten when its count of `assets` changes. */
  lacks: Set<string>;
  assets: number;
  /** The hashes for which it sent wrong bytes. It is not asked for these again. */
  readonly corrupt: Set<string>;
}

/** Downloads the assets that the world's edits name and that this peer lacks, each from one peer at a time. */
export class AssetSync {
  readonly changed = new Signal();
  /** Sent when a downloaded asset does not match its hash. */
  readonly refused = new Signal();
  /** The vertex that the camera looks at. The assets nearest to it are downloaded first. */
  focus: readonly [x: number, z: number] = [0, 0];
  held: number;
  private wanted = new Map<string, Wanted>();
  private isStale = true;
  private fetching = 0;
  private ticks = 0;
  private readonly holders = new Map<Session, Holder>();
  readonly close: () => void;

  constructor(private readonly world: WorldDoc) {
    this.held = world.assets.all().length;
    this.close = world.assets.added.on(({ hash }) => {
      this.held++;
      this.wanted.delete(hash);
      this.changed.emit();
    });
  }

  get missing(): number {
    this.refresh();
    return this.wanted.size;
  }

  /** Call this when the world's edits have changed, since they may name new assets. */
  reconsider(): void {
    this.isStale = true;
    queueMicrotask(() => this.fetchMore());
  }

  add(session: Session): void {
    const holder: Holder = { lacks: new Set(), assets: 0, corrupt: new Set() };
    this.holders.set(session, holder);
    session.reported.on(() => {
      if (holder.assets !== session.assets) [holder.lacks, holder.assets] = [new Set(), session.assets];
      this.fetchMore();
    });
  }

  remove(session: Session): void {
    this.holders.delete(session);
  }

  tick(): void {
    if (++this.ticks % ASK_AGAIN_TICKS === 0) for (const { lacks } of this.holders.values()) lacks.clear();
  }

  content(hash: string): Content | undefined {
    const bytes = this.world.assets.get(hash);
    return bytes && { bytes, tag: 0 };
  }

  private refresh(): void {
    if (!this.isStale) return;
    this.isStale = false;
    const earlier = this.wanted;
    this.wanted = new Map(
      this.world.missingAssets().map(({ hash, bounds }) => [hash, earlier.get(hash) ?? { bounds }]),
    );
  }

  private fetchMore(): void {
    if (this.fetching >= AT_ONCE || this.holders.size === 0 || this.missing === 0) return;
    const queue = [...this.wanted]
      .filter(([, { isFetching }]) => !isFetching)
      .map(([hash, wanted]) => ({ hash, wanted, distance: this.distanceTo(wanted.bounds) }))
      .sort((a, b) => a.distance - b.distance);
    for (const { hash, wanted } of queue) {
      if (this.fetching >= AT_ONCE) return;
      const session = this.holderOf(hash);
      if (session) void this.fetch(hash, wanted, session);
    }
  }

  private distanceTo(bounds: Bounds | undefined): number {
    if (!bounds) return 0;
    const [x, z] = this.focus;
    return Math.hypot(
      Math.max(bounds.minX - x, 0, x - bounds.maxX),
      Math.max(bounds.minZ - z, 0, z - bounds.maxZ),
    );
  }

  private holderOf(hash: string): Session | undefined {
    const likely = [...this.holders]
      .filter(([, { assets, lacks, corrupt }]) => assets > 0 && !lacks.has(hash) && !corrupt.has(hash))
      .map(([session]) => session);
    return nearest(likely.filter(({ missing }) => missing === 0)) ?? nearest(likely);
  }

  private async fetch(hash: string, wanted: Wanted, session: Session): Promise<void> {
    const download = (wanted.download ??= new Download({ type: 'asset', hash }, MAX_ASSET_BYTES));
    const { lacks, corrupt } = this.holders.get(session)!;
    wanted.isFetching = true;
    this.fetching++;
    const outcome = await session.downloader.fetch(download);
    this.fetching--;
    wanted.isFetching = false;
    if (outcome === 'absent') lacks.add(hash);
    if (outcome === 'done') {
      wanted.download = undefined;
      try {
        this.world.assets.add(download.bytes, hash);
      } catch {
        // If several peers sent parts of it, the faulty one is unknown, so none is blamed this time.
        if (download.senders.size === 1) corrupt.add(hash);
        this.refused.emit();
      }
      if (this.missing === 0) for (const other of this.holders.keys()) other.wire.probe();
    }
    this.fetchMore();
  }
}
