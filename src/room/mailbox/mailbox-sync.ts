import { entryOf } from '../../base/collections.js';
import { Signal } from '../../base/signal.js';
import type { Edit } from '../../doc/log/edit.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import type { ServerBus } from '../net/server-bus.js';
import type { MailboxStatus } from '../status.js';
import { covers, meetVectors, type StateVector } from '../sync/updates.js';
import type { EditorKeys, WatchKeys } from '../watch/keys.js';
import { Box, RefusedError } from './box.js';
import { keyFor } from './bundles.js';
import { Collector } from './collector.js';
import { isLarge, Packer, type Survey } from './packer.js';
import { EditShelf, vectorReachedBy, WatchableShelf, type CollectedShelf } from './shelves.js';

/** The least time between two visits that leave work. It is longer while another device gets each edit anyway. */
const ALONE_TICKS = 5;
const IN_COMPANY_TICKS = 30;
/** How often the list is checked, in case the box was lost or a change went unannounced. */
const RECHECK_TICKS = 60;
const RETRY_TICKS = 5;

/** A watcher has nothing to leave. */
const WATCHED: Survey = { edits: new Map(), hasAssets: true, isComplete: true };

/** What the mailbox needs to know of the room. */
export interface MailboxHost {
  server(): ServerBus | undefined;
  /** Counts a damaged or forged bundle or message. */
  drop(): void;
  /** Whether another device is connected and answers. */
  hasCompany(): boolean;
  /** Whether a peer is sending edits or assets. */
  isFedByPeers(): boolean;
}

/** An editor has the edit link's secret. A watcher only collects. */
export type MailboxAccess = { keys: EditorKeys; secret: string } | { keys: WatchKeys; shelf: CollectedShelf };

/**
 * Keeps a world and its box in step: each visit collects what this peer lacks, and then leaves what the box lacks,
 * whoever made it. So the box is only one more holder, and anyone who has the world fills it again after a loss.
 */
export class MailboxSync {
  readonly changed = new Signal();
  /** The edits that the box was last known to hold, with their assets. */
  vector: StateVector = new Map();
  private firstVector: StateVector | undefined;
  private readonly collector: Collector;
  private readonly editor: { keys: EditorKeys; packer: Packer } | undefined;
  private readonly boxName: string;
  private box: Box | undefined;
  private facts = { bytes: 0, roomBytes: 0, days: 0, wasLost: false };
  private trouble: 'room-full' | 'server-full' | 'failing' | undefined;
  private visiting: Promise<void> | undefined;
  private isLeaving = false;
  /** Counts the changes to the world. */
  private arrivals = 0;
  /** Whether the box, or the world, may have something that the other lacks. */
  private hasNews = { box: true, world: true };
  private hasCollected = false;
  private restTicks = 0;
  private ticksSinceChange = Infinity;
  private ticksSinceList = 0;
  private readonly stops: (() => void)[] = [];

  constructor(
    world: WorldDoc,
    access: MailboxAccess,
    private readonly host: MailboxHost,
  ) {
    const { publicKey, watchSecret } = access.keys.link;
    // A watcher can find and open only the assets whose hashes it has learnt from edits.
    const assetKeys = new Map<string, ReturnType<typeof keyFor>>();
    const assetKeyOf = (hash: string) => entryOf(assetKeys, hash, () => keyFor(watchSecret, hash));
    const shelf = 'shelf' in access ? access.shelf : new EditShelf(world.ydoc, access.secret);
    this.boxName = publicKey;
    this.collector = new Collector(world, shelf, assetKeyOf, () => host.isFedByPeers());
    this.collector.dropped.on(() => host.drop());
    this.collector.progressed.on(() => this.changed.emit());
    this.stops.push(world.changed.on(({ added }) => (this.hasNews.box ||= added.some(namesAssets))));
    if (!('secret' in access && shelf instanceof EditShelf)) return;

    const watchable = new WatchableShelf(world, access.keys);
    const packer = new Packer(world, [shelf, watchable], assetKeyOf, this.collector.bad);
    const notice = (edits: readonly Edit[]) => {
      watchable.notice(edits);
      for (const edit of edits) for (const hash of edit.assets) packer.assets.add(hash);
      this.hasNews.world = true;
      this.arrivals++;
    };
    notice(world.log.edits);
    this.editor = { keys: access.keys, packer };
    this.stops.push(
      world.changed.on(({ added }) => notice(added)),
      world.assets.added.on(({ hash }) => (this.hasNews.world ||= packer.assets.has(hash))),
    );
  }

  get status(): MailboxStatus {
    const { progress } = this.collector;
    return { ...this.facts, state: this.state, progress: progress && { ...progress } };
  }

  private get state(): MailboxStatus['state'] {
    if (!this.box) return 'offline';
    if (this.collector.progress) return 'collecting';
    if (this.trouble) return this.trouble;
    if (!this.hasCollected) return 'checking';
    if (this.isLeaving) return 'leaving';
    return this.editor && this.hasNews.world ? 'waiting' : 'current';
  }

  get canFinishOnClosing(): boolean {
    return this.state === 'waiting' && this.editor!.packer.lacksLittle(this.box!);
  }

  /** Call this whenever the server, or its connection, may have changed. */
  use(server: ServerBus | undefined): void {
    const terms = server?.isOpen ? server.mailbox : undefined;
    if (terms?.challenge === this.box?.terms.challenge) return;
    this.box?.close();
    this.box = server && terms && new Box(this.boxName, server, terms);
    this.changed.emit();
    if (!this.box) return;
    this.box.garbled.on(() => this.host.drop());
    this.box.changed.on(() => {
      this.hasNews.box = true;
      if (this.hasCollected) this.ticksSinceChange = 0;
      if (this.restTicks <= 0) void this.visit();
    });
    [this.trouble, this.hasCollected, this.restTicks, this.ticksSinceChange] = [
      undefined,
      false,
      0,
      Infinity,
    ];
    void this.visit();
  }

  /** Takes what the box held at an earlier opening, so that its loss is noticed. */
  recall(vector: StateVector): void {
    if (!this.firstVector) this.vector = vector;
    else this.facts.wasLost ||= !covers(this.firstVector, vector);
    this.changed.emit();
  }

  tick(): void {
    this.box?.tick();
    this.ticksSinceChange++;
    this.ticksSinceList++;
    if (--this.restTicks <= 0) void this.visit();
  }

  /** Visits the box now, whatever the pace. */
  async flush(): Promise<void> {
    await this.visiting;
    this.ticksSinceChange = Infinity;
    await this.visit();
  }

  /** The latest edits are sent on the way out. Nobody waits for the answer. */
  close(): void {
    const { box, editor } = this;
    const change = this.state === 'waiting' && box && editor?.packer.last(box);
    if (change && editor) box.write(editor.keys, change).catch(() => {});
    for (const stop of this.stops) stop();
    this.use(undefined);
  }

  private visit(): Promise<void> | undefined {
    const { box } = this;
    if (!box) return undefined;
    return (this.visiting ??= this.exchange(box).then(() => {
      [this.visiting, this.isLeaving] = [undefined, false];
      this.changed.emit();
      if (box !== this.box) void this.visit();
    }));
  }

  private async exchange(box: Box): Promise<void> {
    try {
      await this.collect(box);
      const paceTicks = this.host.hasCompany() ? IN_COMPANY_TICKS : ALONE_TICKS;
      if (this.hasCollected && this.ticksSinceChange >= paceTicks) await this.leave(box);
    } catch (error) {
      if (box !== this.box) return;
      const reason = error instanceof RefusedError ? error.reason : 'failed';
      this.hasNews.box = true;
      if (reason === 'room-full' || reason === 'server-full') {
        [this.trouble, this.ticksSinceChange] = [reason, -RECHECK_TICKS];
      } else if (reason === 'stale' || reason === 'absent') {
        // Someone else has changed the box, and the next tick starts from its new list.
        box.isCurrent = false;
      } else {
        [this.trouble, this.restTicks, box.isCurrent] = ['failing', RETRY_TICKS, false];
      }
    }
  }

  private async collect(box: Box): Promise<void> {
    if (!box.isCurrent || this.ticksSinceList >= RECHECK_TICKS) {
      await box.list();
      this.ticksSinceList = 0;
    }
    if (!this.hasNews.box && this.hasCollected) return;
    this.hasNews.box = false;
    const isDone = await this.collector.collect(box);
    if (box !== this.box) return;
    if (isDone) this.hasCollected = true;
    else this.hasNews.box = true;
    this.takeStock(box);
  }

  private async leave(box: Box): Promise<void> {
    while (this.editor && this.hasNews.world) {
      const { keys, packer } = this.editor;
      const change = packer.next(box);
      if (!change) {
        // What is left, if anything, is assets that do not fit.
        if (!this.takeStock(box)) [this.trouble, this.ticksSinceChange] = ['room-full', 0];
        return;
      }
      const { arrivals } = this;
      this.isLeaving = true;
      this.changed.emit();
      await box.write(keys, change);
      if (!box.isCurrent) await box.list();
      if (this.trouble === 'failing') this.trouble = undefined;
      this.takeStock(box);
      // The few edits that were made during a small write wait for the next visit.
      if (this.arrivals !== arrivals && !isLarge(change)) return;
    }
  }

  /** Compares the box with the world, and returns whether it has all that this peer could leave there. */
  private takeStock(box: Box): boolean {
    const { roomBytes, days } = box.terms;
    const { edits, hasAssets, isComplete } = this.editor?.packer.survey(box) ?? WATCHED;
    const reached = vectorReachedBy(edits);
    const wasLost = this.facts.wasLost || !covers(reached, this.vector);
    this.facts = { bytes: box.chargedBytes, roomBytes, days, wasLost };
    this.firstVector ??= reached;
    // An edit is of no use to anyone without its assets.
    this.vector = hasAssets ? reached : meetVectors(this.vector, reached);
    this.hasNews.world = !isComplete;
    if (isComplete) this.trouble = undefined;
    return isComplete;
  }
}

const namesAssets = ({ assets }: Edit) => assets.length > 0;
