import { concatBytes } from '@noble/hashes/utils.js';
import { Signal } from '../../base/signal.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { RefusedError, type Box } from './box.js';
import { storedBytesOf, unpack, type Bundle, type Sealer } from './bundles.js';
import { isWithin } from './ranges.js';
import type { CollectedShelf } from './shelves.js';

const AT_ONCE = 4;

export type AssetKeyOf = (hash: string) => Sealer & { id: string };

interface Job {
  readonly bundle: Bundle;
  readonly sealer: Sealer;
  /** Throws if the content is bad. */
  accept(content: Uint8Array): void;
}

/** Downloads the bundles that hold something that this peer lacks, and no others. */
export class Collector {
  /** Sent for each bundle that is damaged or forged. */
  readonly dropped = new Signal();
  readonly progressed = new Signal();
  /** Of the download under way, in sealed bytes. */
  progress: { bytes: number; total: number } | undefined;
  /** The labels of bad bundles. A bundle that is left again comes with a new label, and is tried again. */
  readonly bad = new WeakSet<Uint8Array>();
  /** The bundles of edits that were downloaded. Their edits may wait for earlier ones, and so still be lacking. */
  private readonly collected = new Set<string>();
  private pieces: Uint8Array[] = [];

  constructor(
    private readonly world: WorldDoc,
    private readonly shelf: CollectedShelf,
    private readonly assetKeyOf: AssetKeyOf,
    /** While this is true a peer is sending, most likely the same things. */
    private readonly isFedByPeers: () => boolean,
  ) {}

  /** Resolves to whether it got to the end. */
  async collect(box: Box): Promise<boolean> {
    for (;;) {
      const edits = this.editJobs(box);
      if (edits.length === 0) this.takePieces();
      const jobs = edits.length > 0 ? edits : this.assetJobs(box);
      if (jobs.length === 0) return true;
      if (!(await this.download(box, jobs))) return false;
    }
  }

  private editJobs(box: Box): Job[] {
    const { labels, sealer } = this.shelf;
    const held = this.shelf.held();
    return [...box.bundles.values()].flatMap((bundle) => {
      if (bundle.label[0] !== labels.kind || !this.isUsable(bundle) || this.collected.has(bundle.id))
        return [];
      const ranges = labels.rangesOf(bundle);
      if (!ranges) this.drop(bundle);
      if (!ranges || isWithin(ranges, held)) return [];
      const accept = (content: Uint8Array) => {
        for (const piece of this.shelf.check(content)) this.pieces.push(piece);
        this.collected.add(bundle.id);
      };
      return { bundle, sealer, accept };
    });
  }

  private assetJobs(box: Box): Job[] {
    return this.world.missingAssets().flatMap(({ hash }) => {
      const sealer = this.assetKeyOf(hash);
      const bundle = box.bundles.get(sealer.id);
      if (!bundle || !this.isUsable(bundle)) return [];
      return { bundle, sealer, accept: (content) => void this.world.assets.add(content, hash) };
    });
  }

  private isUsable({ isWhole, label }: Bundle): boolean {
    return isWhole && !this.bad.has(label);
  }

  private takePieces(): void {
    const { pieces } = this;
    this.pieces = [];
    if (pieces.length > 0) this.shelf.take(pieces);
  }

  private async download(box: Box, jobs: readonly Job[]): Promise<boolean> {
    const progress = { bytes: 0, total: jobs.reduce((sum, { bundle }) => sum + storedBytesOf(bundle), 0) };
    const queue = jobs.flatMap((job) => {
      const arrived = new Map<string, Uint8Array>();
      return job.bundle.parts.map((part) => ({ job, part, arrived }));
    });
    let next = 0;
    const work = async () => {
      while (next < queue.length && !this.isFedByPeers()) {
        const { job, part, arrived } = queue[next++];
        if (!this.bad.has(job.bundle.label)) await this.fetch(box, job, part.name, arrived);
        progress.bytes += part.size;
        this.progressed.emit();
      }
    };
    this.progress = progress;
    const outcomes = await Promise.allSettled(Array.from({ length: AT_ONCE }, work));
    this.progress = undefined;
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    return next === queue.length;
  }

  private async fetch(box: Box, job: Job, name: string, arrived: Map<string, Uint8Array>): Promise<void> {
    try {
      arrived.set(name, unpack(name, await box.get(name), job.sealer));
      if (arrived.size < job.bundle.parts.length) return;
      job.accept(concatBytes(...job.bundle.parts.map((part) => arrived.get(part.name)!)));
      arrived.clear();
    } catch (error) {
      if (error instanceof RefusedError && error.reason !== 'damaged') throw error;
      this.drop(job.bundle);
    }
  }

  private drop({ label }: Bundle): void {
    if (!this.bad.has(label)) this.dropped.emit();
    this.bad.add(label);
  }
}
