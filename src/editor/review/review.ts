/** Review mode: a range of history, the private previews of it, and the reverts that they lead to. */
import type { Edit } from '../../doc/edit.js';
import { keepBothSides, type Overlap, planKeeping } from '../../doc/history/overlaps.js';
import { isInRange, isRevertible, type Range, strokesOf } from '../../doc/history/range.js';
import { carryOut, effectOf, type RevertPlan, withheldBy } from '../../doc/history/reverts.js';
import type { Selection } from '../../doc/land-plan.js';
import { Signal } from '../../terrain/signal.js';
import type { ChangeMap } from '../../worker/review/change-map.js';
import type { Contribution } from '../../worker/review/ledger.js';
import type { MeasuredChange, Report } from '../../worker/review/reviewer.js';
import type { World } from '../../worker/world.js';
import { CatchUp } from './catch-up.js';
import { PrivateTerrain } from './private-terrain.js';
import type { WipingScreen } from './screen.js';

/** While people sculpt, the report is made again no more often than this. */
const REFRESH_MS = 700;

export type Side = 'before' | 'wipe' | 'after';

/** A revert or a restore that is previewed and not yet carried out. */
export interface Proposal {
  readonly kind: 'proposal';
  readonly verb: 'Revert' | 'Restore';
  /** What the verb is done to. */
  readonly subject: string;
  readonly plan: () => RevertPlan;
  /** Known once the preview shows: how many strokes come or go, and the changes that lie on those that go. */
  effect?: { readonly strokes: number; readonly builtOn: readonly MeasuredChange[] };
}

/** What the user is looking into. `only` is the one author of an overlap whose side shows. */
export type Focus =
  | { readonly kind: 'change'; readonly change: MeasuredChange }
  | { readonly kind: 'overlap'; readonly overlap: Overlap; readonly only?: string }
  | Proposal;

export class Review {
  readonly changed = new Signal();
  range: Range = {};
  /** Undefined until the range has been worked through. */
  report: Report | undefined;
  overlaps: readonly Overlap[] = [];
  /** Who changed the ground that shows now. */
  map: ChangeMap | undefined;
  focus: Focus | undefined;
  side: Side = 'after';
  /** The ids of authors and of changes. */
  readonly hidden = new Set<string>();
  solo: string | undefined;
  private readonly terrains: { after: PrivateTerrain; before: PrivateTerrain };
  private readonly work: CatchUp;
  private readonly stopListening: () => void;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isStale = true;
  private isClosed = false;
  /** What was withheld when the engine last made a map. */
  private mapped: string | undefined;

  constructor(
    readonly world: World,
    private readonly screen: WipingScreen,
    range: Range,
  ) {
    this.terrains = { after: new PrivateTerrain(world), before: new PrivateTerrain(world) };
    this.work = new CatchUp(
      () => this.catchUp(),
      (error) => screen.report(error),
    );
    this.stopListening = world.doc.changed.on(({ added, local }) => {
      if (local) this.refresh();
      else if (added.some((edit) => edit.kind?.role !== 'remark'))
        this.timer ??= setTimeout(() => this.refresh(), REFRESH_MS);
    });
    this.setRange(range);
  }

  /** Whether the screen shows something that only this user sees. */
  get isPreviewing(): boolean {
    return this.hidden.size > 0 || this.solo !== undefined;
  }

  settled(): Promise<void> {
    return this.work.settled();
  }

  setRange(range: Range): void {
    this.range = range;
    this.report = this.map = this.focus = undefined;
    this.overlaps = [];
    this.showAll();
    this.refresh();
  }

  setFocus(focus: Focus | undefined): void {
    this.focus = focus;
    if (this.side === 'before') this.side = 'after';
    this.update();
  }

  setSide(side: Side): void {
    this.side = side;
    this.update();
  }

  toggleHidden(id: string): void {
    if (!this.hidden.delete(id)) this.hidden.add(id);
    this.solo = undefined;
    this.update();
  }

  toggleSolo(id: string): void {
    this.solo = this.solo === id ? undefined : id;
    this.hidden.clear();
    this.update();
  }

  showAll(): void {
    this.hidden.clear();
    this.solo = undefined;
    this.update();
  }

  /** Carries out the proposal for everyone. */
  confirm(): void {
    if (this.focus?.kind === 'proposal') carryOut(this.world.doc, this.focus.plan());
    this.setFocus(undefined);
  }

  /** Settles an overlap for everyone, by keeping one author's side, or with none both. */
  settle(overlap: Overlap, author?: string): void {
    const { doc } = this.world;
    if (author) carryOut(doc, planKeeping(doc.log, overlap, author));
    else keepBothSides(doc, overlap);
    this.overlaps = this.overlaps.filter((other) => other !== overlap);
    this.setFocus(undefined);
  }

  /** Who changed the ground at a place in metres. */
  async contributionsAt(x: number, z: number): Promise<Contribution[]> {
    const cell = this.world.doc.creation?.cell ?? 1;
    return this.map
      ? this.world.engine.calls.contributionsAt(Math.round(x / cell), Math.round(z / cell))
      : [];
  }

  /** The screen goes back to the world at once. */
  close(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
    this.stopListening();
    this.screen.compare(undefined);
    this.screen.show(this.world.terrain, undefined);
    void this.work.settled().then(() => Object.values(this.terrains).forEach((terrain) => terrain.close()));
    this.world.engine.calls.endReview();
  }

  private refresh(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.isStale = true;
    this.update();
  }

  private update(): void {
    void this.work.request();
    this.changed.emit();
  }

  /** The strokes in the range that hide and solo leave out. */
  private hiddenStrokes(): string[] {
    if (!this.isPreviewing) return [];
    const ids = this.solo === undefined ? this.hidden : new Set([this.solo]);
    const strokes = new Set(this.report?.changes.flatMap(({ id, strokes }) => (ids.has(id) ? strokes : [])));
    const isNamed = ({ author, stroke }: Edit) => ids.has(author) || strokes.has(stroke);
    const isLeftOut = (edit: Edit) => isNamed(edit) === (this.solo === undefined);
    const { edits } = this.world.doc.log;
    return strokesOf(
      edits.filter((edit) => isRevertible(edit) && isInRange(edit, this.range) && isLeftOut(edit)),
    );
  }

  /** A revert is previewed against the world as it is now, and anything else against the range's start. */
  private ends(): { before?: Selection; after: Selection } {
    const { focus, range } = this;
    if (focus?.kind === 'proposal') return { after: { withheld: withheldBy(focus.plan()) } };
    if (focus?.kind === 'overlap' && focus.only)
      return { after: { withheld: withheldBy(planKeeping(this.world.doc.log, focus.overlap, focus.only)) } };
    const withheld = this.hiddenStrokes();
    return {
      before: { within: range.since ?? new Map() },
      after: { within: range.until, withheld: withheld.length > 0 ? withheld : undefined },
    };
  }

  private async catchUp(): Promise<void> {
    if (this.isStale && !this.isClosed) await this.makeReport();
    if (this.isClosed) return;
    const { side, focus, range } = this;
    const ends = this.ends();
    const { within, withheld } = ends.after;
    const selection = within || withheld ? ends.after : undefined;
    const after = await this.terrains.after.of(selection);
    const before = side === 'after' ? undefined : await this.terrains.before.of(ends.before);
    if (this.isClosed) return;
    this.screen.compare(side === 'wipe' ? before : undefined);
    if (before && side === 'before') this.screen.show(before, ends.before);
    else this.screen.show(after, selection);

    if (focus?.kind === 'proposal') await this.weigh(focus);
    const key = withheld?.join() ?? '';
    if (key === this.mapped || this.isClosed || range !== this.range) return;
    this.setMap(withheld ? this.map : this.report?.map, undefined);
    const request = { since: range.since, until: within, withheld };
    const { map } = await this.world.engine.calls.review(request, after.variant);
    if (range === this.range) this.setMap(map, key);
  }

  private setMap(map: ChangeMap | undefined, key: string | undefined): void {
    [this.map, this.mapped] = [map, key];
    this.changed.emit();
  }

  private async makeReport(): Promise<void> {
    const { range, world } = this;
    this.isStale = false;
    const overlaps = await world.engine.calls.overlaps(range);
    const report = await world.engine.calls.review(range);
    if (range !== this.range) return;
    [this.report, this.overlaps] = [report, overlaps];
    const { focus } = this;
    if (focus?.kind === 'change') {
      const change = report.changes.find(({ id }) => id === focus.change.id);
      this.focus = change && { ...focus, change };
    } else if (focus?.kind === 'overlap') {
      const overlap = overlaps.find(({ id }) => id === focus.overlap.id);
      this.focus = overlap && { ...focus, overlap };
    }
    if (this.ends().after.withheld) this.setMap(this.map, undefined);
    else this.setMap(report.map, '');
  }

  private async weigh(proposal: Proposal): Promise<void> {
    const { reverted, restored } = effectOf(this.world.doc.log, proposal.plan());
    const onTop = new Set(await this.world.engine.calls.builtOn(reverted));
    const builtOn = this.report?.changes.filter(({ strokes }) => strokes.some((stroke) => onTop.has(stroke)));
    proposal.effect = { strokes: reverted.length + restored.length, builtOn: builtOn ?? [] };
    this.changed.emit();
  }
}
