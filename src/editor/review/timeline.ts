/** The world's history, one stroke a step, to scrub and to play. It is private, like every preview. */
import { Signal } from '../../base/signal.js';
import type { Edit } from '../../doc/log/edit.js';
import type { LogFilter } from '../../doc/log/filter.js';
import { backstageTest, isRevertible } from '../../doc/review/range.js';
import type { Version } from '../../doc/review/versions.js';
import type { LiveWorld } from '../../engine/live-world.js';
import { CatchUp } from './catch-up.js';
import { strokeWords } from './edit-words.js';
import { PrivateTerrain, type Screen } from './screen.js';

/** A long history plays in this many frames, and a short one a stroke a frame. */
const MOST_FRAMES = 150;
const SHORTEST_FRAME_MS = 80;
const LONGEST_FRAME_MS = 400;

export class Timeline {
  readonly changed = new Signal();
  /** The last piece of each stroke, in order. */
  steps: readonly Edit[] = [];
  /** The version that shows, if one does. */
  version: Version | undefined;
  isPlaying = false;
  /** The last step that shows: null before the first, and undefined for the world as it is now. */
  private shown: Edit | null | undefined;
  private readonly terrain: PrivateTerrain;
  private readonly work: CatchUp;
  private readonly stopListening: () => void;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isClosed = false;

  constructor(
    private readonly world: LiveWorld,
    private readonly screen: Screen,
  ) {
    this.terrain = new PrivateTerrain(world);
    this.work = new CatchUp(
      () => this.catchUp(),
      (error) => screen.report(error),
    );
    this.stopListening = world.doc.changed.on(() => this.findSteps());
    this.findSteps();
  }

  /** How many steps show. */
  get position(): number {
    return this.shown === undefined ? this.steps.length : this.shown ? this.steps.indexOf(this.shown) + 1 : 0;
  }

  get isNow(): boolean {
    return this.shown === undefined && !this.version;
  }

  /** Settles once the screen has it. */
  seek(position: number): Promise<void> {
    this.pause();
    return this.goTo(position);
  }

  view(version: Version): Promise<void> {
    const { vector } = version;
    void this.seek(this.positionOf(vector));
    this.version = { ...version, vector };
    this.changed.emit();
    return this.work.request();
  }

  positionOf(vector: Version['vector']): number {
    return this.steps.findLastIndex(({ replica, sequence }) => sequence < (vector.get(replica) ?? 0)) + 1;
  }

  /** What the step that ends at a position did. */
  wordsFor(position: number): string {
    return strokeWords(this.world.doc.log, this.steps[position - 1]);
  }

  play(): void {
    this.pause();
    this.isPlaying = true;
    this.playFrom(this.position < this.steps.length ? this.position : 0);
  }

  pause(): void {
    this.isPlaying = false;
    clearTimeout(this.timer);
    this.changed.emit();
  }

  close(): void {
    this.isClosed = true;
    this.pause();
    this.stopListening();
    this.screen.show(this.world.terrain, undefined);
    void this.work.settled().then(() => this.terrain.close());
  }

  private playFrom(position: number): void {
    const count = this.steps.length;
    const frameMs = Math.min(LONGEST_FRAME_MS, SHORTEST_FRAME_MS * Math.max(1, MOST_FRAMES / count));
    const shown = this.goTo(position);
    if (position >= count) return this.pause();
    const timer = setTimeout(() => {
      const next = position + Math.ceil(count / MOST_FRAMES);
      void shown.then(() => this.isPlaying && this.timer === timer && this.playFrom(next));
    }, frameMs);
    this.timer = timer;
  }

  private goTo(position: number): Promise<void> {
    this.version = undefined;
    this.shown = position >= this.steps.length ? undefined : (this.steps[position - 1] ?? null);
    this.changed.emit();
    return this.work.request();
  }

  private findSteps(): void {
    const lastPieces = new Map<string, Edit>();
    const { log } = this.world.doc;
    const isBackstage = backstageTest(log);
    for (const edit of log.edits.filter((edit) => isRevertible(edit) && !isBackstage(edit))) {
      if (edit.piece > 0) lastPieces.delete(edit.stroke);
      lastPieces.set(edit.stroke, edit);
    }
    this.steps = [...lastPieces.values()];
    this.shown &&= lastPieces.get(this.shown.stroke);
    if (this.shown) void this.work.request();
    this.changed.emit();
  }

  private filter(): LogFilter | undefined {
    if (this.version) return { within: this.version.vector, team: true };
    if (this.shown === undefined) return undefined;
    return { first: this.shown ? this.world.doc.log.edits.indexOf(this.shown) + 1 : 0 };
  }

  private async catchUp(): Promise<void> {
    if (this.isClosed) return;
    const filter = this.filter();
    const terrain = await this.terrain.of(filter);
    if (!this.isClosed) this.screen.show(terrain, filter);
  }
}
