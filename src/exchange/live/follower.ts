import { clamp } from '../../base/clamp.js';
import type { WorldDoc } from '../../doc/world-doc.js';

export interface Pace {
  /** How long the world must rest before the work runs. */
  readonly quietMs: number;
  /** The longest that a world which never rests can put it off. */
  readonly patienceMs: number;
}

/** What is known to be unfinished in a world's room. */
export interface Activity {
  /** The ids of the strokes that are being drawn. */
  readonly strokes: readonly string[];
  /** Whether edits are being downloaded. */
  readonly isCatchingUp: boolean;
}

/** The longest that an unfinished stroke or download can put the work off. */
const UNFINISHED_MS = 20_000;

/** A joiner waits for its first peer, and assets come after the edits that name them. */
export const hasArrived = (doc: WorldDoc): boolean =>
  doc.creation !== undefined && doc.missingAssets({ inForce: true }).length === 0;

/** Runs `work`, which must not reject, after a world changes. It never runs twice at once. */
export class Follower {
  private activity: Activity = { strokes: [], isCatchingUp: false };
  /** When each of the two kinds of change must be dealt with at the latest. */
  private dueBy = { finished: Infinity, unfinished: Infinity };
  private timer?: ReturnType<typeof setTimeout>;
  private running = Promise.resolve();
  private isQueued = false;
  private isStopped = false;
  private readonly subscriptions: (() => void)[];

  constructor(
    doc: WorldDoc,
    private readonly pace: Pace,
    private readonly work: () => Promise<void>,
  ) {
    this.subscriptions = [
      doc.changed.on(({ added }) =>
        this.note(added.some(({ stroke }) => !this.activity.strokes.includes(stroke))),
      ),
      doc.assets.added.on(() => this.note(true)),
    ];
  }

  /** A stroke that ends is dealt with at once, even while others go on. */
  setActivity(activity: Activity): void {
    const { strokes, isCatchingUp } = this.activity;
    this.activity = activity;
    const hasEnded = isCatchingUp || strokes.some((stroke) => !activity.strokes.includes(stroke));
    if (hasEnded && this.dueBy.unfinished < Infinity) this.note(true);
  }

  /** Settles once the work has run with the world as it is now. */
  run(): Promise<void> {
    clearTimeout(this.timer);
    this.dueBy = { finished: Infinity, unfinished: Infinity };
    if (this.isQueued || this.isStopped) return this.running;
    this.isQueued = true;
    return (this.running = this.running.then(() => {
      this.isQueued = false;
      return this.work();
    }));
  }

  /** Does any work that is still due, and stops. */
  stop(): Promise<void> {
    for (const unsubscribe of this.subscriptions) unsubscribe();
    if (Math.min(this.dueBy.finished, this.dueBy.unfinished) < Infinity) void this.run();
    this.isStopped = true;
    return this.running;
  }

  private note(isFinished: boolean): void {
    const { dueBy, pace } = this;
    const now = performance.now();
    if (isFinished && !this.activity.isCatchingUp)
      dueBy.finished = Math.min(dueBy.finished, now + pace.patienceMs);
    else dueBy.unfinished = Math.min(dueBy.unfinished, now + UNFINISHED_MS);
    const waitMs =
      dueBy.finished < Infinity ? clamp(dueBy.finished - now, 0, pace.quietMs) : dueBy.unfinished - now;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.run(), waitMs);
  }
}
