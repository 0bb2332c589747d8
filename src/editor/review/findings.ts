import { Signal } from '../../base/signal.js';
import type { Overlap } from '../../doc/review/overlaps.js';
import type { LogRange } from '../../doc/review/range.js';
import type { LiveWorld } from '../../engine/live-world.js';
import { emptyMeasure, type Measure } from '../../engine/review/attribution.js';
import type { ChangeMap } from '../../engine/review/change-map.js';
import type { MeasuredChange, ReportRequest } from '../../engine/review/reviewer.js';
import { whoIsIn } from '../people.js';
import { CatchUp } from './catch-up.js';
import { type ChangeBeneath, changesBeneath } from './draft-words.js';

/** A private preview, and the engine's variant that holds its terrain. */
export interface Previewed extends Pick<ReportRequest, 'until' | 'withheld'> {
  readonly variant: number;
}

/** What happened in one range. The lists come at once; the measures and the map take part of a replay, and follow. */
export class Findings {
  readonly changed = new Signal();
  /** Oldest first. Undefined until they are listed. */
  changes: readonly MeasuredChange[] | undefined;
  /** All that are open, whatever the range, since each waits for a decision. */
  overlaps: readonly Overlap[] = [];
  /** For a draft, the team's changes under it since it was drawn. */
  beneath: readonly ChangeBeneath[] = [];
  /** Who changed the ground that shows. */
  map: ChangeMap | undefined;
  readonly measuring: CatchUp;
  private measures = new Map<string, Measure>();
  private wholeMap: ChangeMap | undefined;
  private isMeasured = false;
  private previewed: Previewed | undefined;
  /** What was withheld when the engine last made a map. It answers questions about spots from that one. */
  private mapped: string | undefined;
  private isClosed = false;

  constructor(
    private readonly world: LiveWorld,
    readonly range: LogRange,
    onError: (error: unknown) => void,
  ) {
    this.measuring = new CatchUp(() => this.measure(), onError);
  }

  /** Whether there is no map yet because the first one is still being made. */
  get isAwaitingMap(): boolean {
    return this.mapped === undefined;
  }

  /** Call whenever the log has changed. */
  async list(): Promise<void> {
    const { calls } = this.world.engine;
    const { doc } = this.world;
    const { draft } = this.range;
    const changes = await calls.changes(this.range);
    if (draft === undefined) this.overlaps = await calls.overlaps({});
    else {
      const whoIs = whoIsIn(doc);
      this.beneath = changesBeneath(doc.log, await calls.beneath(draft), (author) => whoIs(author).name);
    }
    this.isMeasured = false;
    this.setChanges(changes);
  }

  /** Brings the measures up to date, and has the map show a preview, or with none the whole range. */
  follow(previewed: Previewed | undefined): void {
    this.previewed = previewed;
    if (!previewed) this.setMap(this.wholeMap);
    void this.measuring.request();
  }

  close(): void {
    this.isClosed = true;
  }

  private async measure(): Promise<void> {
    const { calls } = this.world.engine;
    if (!this.isMeasured && !this.isClosed) {
      this.isMeasured = true;
      const { changes, map } = await calls.review(this.range);
      this.measures = new Map(changes.map(({ id, area, added, removed }) => [id, { area, added, removed }]));
      [this.wholeMap, this.mapped] = [map, ''];
      this.setChanges(this.changes ?? []);
      if (!this.previewed) this.setMap(map);
    }
    const { previewed } = this;
    const key = previewed?.withheld?.join() ?? '';
    if (key === this.mapped || this.isClosed) return;
    const { variant, ...preview } = previewed ?? { variant: undefined };
    const { map } = await calls.review({ ...this.range, ...preview }, variant);
    this.mapped = key;
    if (key === (this.previewed?.withheld?.join() ?? '')) this.setMap(map);
  }

  private setChanges(changes: readonly Omit<MeasuredChange, keyof Measure>[]): void {
    this.changes = changes.map((change) => ({
      ...change,
      ...(this.measures.get(change.id) ?? emptyMeasure()),
    }));
    this.changed.emit();
  }

  private setMap(map: ChangeMap | undefined): void {
    this.map = map;
    this.changed.emit();
  }
}
