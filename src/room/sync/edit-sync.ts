import * as Y from 'yjs';
import { Signal } from '../../base/signal.js';
import { applyUpdate } from '../../doc/update-decoder.js';
import type { Mesh } from '../net/mesh.js';
import { Download } from './downloads.js';
import { nearest, type Session } from './session.js';
import {
  beyond,
  checkUpdate,
  covers,
  encodeBetween,
  joinVectors,
  type StateVector,
  vectorOf,
} from './updates.js';
import { tagged, type Content } from './uploads.js';

/** A larger update is only announced, and each peer then downloads it at its own pace. */
const MAX_PUSH_BYTES = 64 * 1024;
const MAX_EDITS_BYTES = 1024 * 1024 * 1024;
/** How long to wait before asking a peer again that did not deliver the edits that it reported. */
const BACKOFF_TICKS = 5;
/** How long the last update that was encoded for a peer is kept for the next who asks. */
const CACHE_TICKS = 20;
/**
 * Yjs holds back items that arrive before their predecessors. That counts as a gap only once it has lasted this long.
 */
const GAP_TICKS = 3;
const GIVE_WAY_MS = 1500;

interface Source {
  /**
   * Edits that the peer has held for so long that they can no longer be on their way to us. Any that we lack must be
   * downloaded.
   */
  due: StateVector;
  /** The peer's state vector at the last tick. It becomes `due` at the next. */
  recent: StateVector;
  backoffTicks: number;
}

/**
 * Keeps the document in sync with the peers. An author sends each edit once to every peer, and nobody forwards it. A
 * peer that missed edits sees that from the others' state vectors, and downloads them from one of those peers.
 */
export class EditSync {
  readonly changed = new Signal();
  private readonly sources = new Map<Session, Source>();
  private cachedVector: StateVector | undefined;
  private unfinished: { download: Download; to: StateVector } | undefined;
  private isFetching = false;
  private holds = 0;
  private encoded: { name: string; content: Content; ticks: number } | undefined;
  private gapTicks = 0;

  constructor(
    private readonly ydoc: Y.Doc,
    private readonly mesh: Mesh,
  ) {
    ydoc.on('beforeObserverCalls', this.forgetVector);
    ydoc.on('update', this.onUpdate);
  }

  get vector(): StateVector {
    return (this.cachedVector ??= vectorOf(this.ydoc));
  }

  /** Whether some edits are held back because earlier ones are missing. */
  get hasGap(): boolean {
    return this.gapTicks >= GAP_TICKS && this.ydoc.store.pendingStructs !== null;
  }

  /** The most edits that any one peer holds and we lack. */
  get lacking(): number {
    const { vector } = this;
    const lead = (session: Session) =>
      [...beyond(session.vector, vector)].reduce(
        (sum, [id, clock]) => sum + clock - (vector.get(id) ?? 0),
        0,
      );
    return Math.max(0, ...Array.from(this.sources.keys(), lead));
  }

  add(session: Session): void {
    const source: Source = { due: new Map(), recent: new Map(), backoffTicks: 0 };
    this.sources.set(session, source);
    session.reported.on((isComplete) => {
      if (isComplete) source.due = session.vector;
      void this.fetch();
    });
  }

  remove(session: Session): void {
    this.sources.delete(session);
    // Edits that this peer was sending will not arrive now, but we can download them from peers that got them.
    for (const [other, source] of this.sources) source.due = other.vector;
    void this.fetch();
  }

  /**
   * Checks and applies an update. One that came on y-webrtc's own connection has `deliver`, which lets y-webrtc apply
   * it.
   */
  receive(session: Session, update: Uint8Array, deliver?: () => void): void {
    session.vector = joinVectors(session.vector, checkUpdate(update));
    if (deliver) deliver();
    else Y.applyUpdate(this.ydoc, update, this);
  }

  /** The update between two states, for a peer to download. Undefined if we do not hold all of `to`. */
  content(from: StateVector, to: StateVector): Content | undefined {
    if (!covers(this.vector, to)) return undefined;
    const name = JSON.stringify([[...from], [...to]]);
    if (this.encoded?.name !== name) {
      this.encoded = { name, content: tagged(encodeBetween(this.ydoc, from, to)), ticks: 0 };
    }
    return this.encoded.content;
  }

  /** Starts no download until `other` settles, or for a short while at most. */
  async giveWayTo(other: Promise<unknown>): Promise<void> {
    this.holds++;
    let timer: ReturnType<typeof setTimeout> | undefined;
    await Promise.race([other, new Promise((resolve) => (timer = setTimeout(resolve, GIVE_WAY_MS)))]);
    clearTimeout(timer);
    this.holds--;
    void this.fetch();
  }

  tick(): void {
    for (const [session, source] of this.sources) {
      source.due = joinVectors(source.due, source.recent);
      source.recent = session.vector;
      source.backoffTicks--;
    }
    if (this.encoded && ++this.encoded.ticks > CACHE_TICKS) this.encoded = undefined;
    this.gapTicks = this.ydoc.store.pendingStructs && !this.isFetching ? this.gapTicks + 1 : 0;
    void this.fetch();
  }

  close(): void {
    this.ydoc.off('beforeObserverCalls', this.forgetVector);
    this.ydoc.off('update', this.onUpdate);
  }

  private readonly forgetVector = () => void (this.cachedVector = undefined);

  private readonly onUpdate = (
    update: Uint8Array,
    _origin: unknown,
    _ydoc: Y.Doc,
    { local }: Y.Transaction,
  ) => {
    if (local && update.length <= MAX_PUSH_BYTES) this.mesh.broadcastUpdate(update);
    else if (local) for (const session of this.sources.keys()) session.report();
    this.changed.emit();
  };

  private async fetch(): Promise<void> {
    if (this.isFetching || this.holds > 0) return;
    const ahead = [...this.sources]
      .filter(
        ([session, { due, backoffTicks }]) =>
          session.isGreeted && backoffTicks <= 0 && !covers(this.vector, due),
      )
      .map(([session]) => session);
    if (this.unfinished && covers(this.vector, this.unfinished.to)) this.unfinished = undefined;
    const { unfinished } = this;
    const resumer = unfinished && nearest(ahead.filter(({ vector }) => covers(vector, unfinished.to)));
    const session = resumer ?? nearest(ahead);
    if (!session) return;
    const to = resumer ? unfinished.to : session.vector;
    const download = resumer
      ? unfinished.download
      : new Download({ type: 'edits', from: this.vector, to }, MAX_EDITS_BYTES);

    this.unfinished = { download, to };
    this.isFetching = true;
    const outcome = await session.downloader.fetch(download);
    this.isFetching = false;
    if (outcome === 'done') {
      this.unfinished = undefined;
      this.apply(download.bytes);
    }
    const source = this.sources.get(session);
    if (source && outcome !== 'broken' && !covers(this.vector, to)) source.backoffTicks = BACKOFF_TICKS;
    this.changed.emit();
    void this.fetch();
  }

  private apply(update: Uint8Array): void {
    try {
      checkUpdate(update);
      applyUpdate(this.ydoc, update, this);
    } catch {
      this.mesh.drop();
    }
    // Report our new state at once, since the sender is waiting to hear that its edits are held elsewhere.
    for (const session of this.sources.keys()) session.wire.probe();
  }
}
