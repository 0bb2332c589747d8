/** Review mode: a range of history, the private previews of it, and the reverts that they lead to. */
import { Signal } from '../../base/signal.js';
import type { Edit } from '../../doc/log/edit.js';
import type { LogFilter } from '../../doc/log/filter.js';
import { holdsOn } from '../../doc/review/drafts.js';
import { type Overlap, planKeeping } from '../../doc/review/overlaps.js';
import {
  backstageTest,
  endOf,
  isRevertible,
  type LogRange,
  rangeTest,
  strokesOf,
} from '../../doc/review/range.js';
import {
  carryOut,
  effectOf,
  type PlanEffect,
  type RevertPlan,
  withheldBy,
} from '../../doc/review/reverts.js';
import type { LiveWorld } from '../../engine/live-world.js';
import type { Contribution } from '../../engine/review/attribution.js';
import type { MeasuredChange } from '../../engine/review/reviewer.js';
import { CatchUp } from './catch-up.js';
import { Findings } from './findings.js';
import { PrivateTerrain, type WipingScreen } from './screen.js';

/** While people sculpt, the range is worked through again no more often than this. */
const REFRESH_MS = 700;

export type ReviewSide = 'before' | 'wipe' | 'after';

/** A revert or a restore that is previewed and not yet carried out. */
export interface Proposal {
  readonly kind: 'proposal';
  readonly verb: 'Revert' | 'Restore';
  /** What the verb is done to. */
  readonly subject: string;
  readonly plan: () => RevertPlan;
  /** Known once the preview shows: the strokes that come or go, and the changes that lie on those that go. */
  effect?: PlanEffect & { readonly builtOn: readonly MeasuredChange[] };
}

/** What the user is looking into. `kept` is the way of settling an overlap that is previewed. */
export type Focus =
  | { readonly kind: 'change'; readonly change: MeasuredChange }
  | { readonly kind: 'overlap'; readonly overlap: Overlap; readonly kept?: string }
  | Proposal;

/** The same change or overlap in newer findings, if it is still there. */
function refound(focus: Focus, { changes, overlaps }: Findings): Focus | undefined {
  if (focus.kind === 'proposal') return focus;
  if (focus.kind === 'change') {
    const change = changes?.find(({ id }) => id === focus.change.id);
    return change && { ...focus, change };
  }
  const overlap = overlaps.find(({ id }) => id === focus.overlap.id);
  return overlap && { ...focus, overlap };
}

export class Review {
  readonly changed = new Signal();
  findings: Findings;
  focus: Focus | undefined;
  side: ReviewSide = 'after';
  /** The ids of authors and of changes. */
  readonly hidden = new Set<string>();
  solo: string | undefined;
  /** For a draft, the holds that the preview on the screen lifts. Undefined while another preview is being built. */
  shownHolds: readonly string[] | undefined;
  private readonly terrains: { after: PrivateTerrain; before: PrivateTerrain };
  private readonly work: CatchUp;
  private readonly stopListening: () => void;
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** Counts the changes to what is hidden. */
  private selections = 0;
  private isStale = true;
  private isClosed = false;

  constructor(
    readonly world: LiveWorld,
    private readonly screen: WipingScreen,
    range: LogRange,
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
    this.findings = this.findingsOf(range);
    this.refresh();
  }

  /** Whether the screen shows something that only this user sees. */
  get isPreviewing(): boolean {
    return this.hidden.size > 0 || this.solo !== undefined;
  }

  get range(): LogRange {
    return this.findings.range;
  }

  async settled(): Promise<void> {
    await this.work.settled();
    await this.findings.measuring.settled();
  }

  setRange(range: LogRange): void {
    this.findings.close();
    this.findings = this.findingsOf(range);
    this.focus = undefined;
    this.showAll();
    this.refresh();
  }

  setFocus(focus: Focus | undefined): void {
    this.focus = focus;
    if (this.side === 'before') this.side = 'after';
    this.update();
  }

  setSide(side: ReviewSide): void {
    this.side = side;
    this.update();
  }

  toggleHidden(id: string): void {
    if (!this.hidden.delete(id)) this.hidden.add(id);
    this.solo = undefined;
    this.reselect();
  }

  toggleSolo(id: string): void {
    this.solo = this.solo === id ? undefined : id;
    this.hidden.clear();
    this.reselect();
  }

  showAll(): void {
    this.hidden.clear();
    this.solo = undefined;
    this.reselect();
  }

  /** Carries out the proposal for everyone. */
  confirm(): void {
    if (this.focus?.kind === 'proposal') carryOut(this.world.doc, this.focus.plan());
    this.setFocus(undefined);
  }

  /** Settles an overlap for everyone, by keeping one author's side, `BOTH` or `NEITHER`. */
  settle(overlap: Overlap, kept: string): void {
    const { doc } = this.world;
    carryOut(doc, planKeeping(doc.log, overlap, kept));
    this.setFocus(undefined);
  }

  /** Who changed the ground at a place in metres. */
  async contributionsAt(x: number, z: number): Promise<Contribution[]> {
    const cell = this.world.doc.creation?.cell ?? 1;
    return this.findings.map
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
    this.findings.close();
    void this.settled().then(() => Object.values(this.terrains).forEach((terrain) => terrain.close()));
    void this.world.engine.calls.endReview();
  }

  private refresh(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.isStale = true;
    this.update();
  }

  private reselect(): void {
    this.selections++;
    this.shownHolds = undefined;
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
    const strokes = new Set(
      this.findings.changes?.flatMap(({ id, strokes }) => (ids.has(id) ? strokes : [])),
    );
    const isNamed = ({ author, stroke }: Edit) => ids.has(author) || strokes.has(stroke);
    const isLeftOut = (edit: Edit) => isNamed(edit) === (this.solo === undefined);
    const { log } = this.world.doc;
    const [isInRange, isBackstage] = [rangeTest(log, this.range), backstageTest(log)];
    return strokesOf(
      log.edits.filter(
        (edit) => isRevertible(edit) && isInRange(edit) && isLeftOut(edit) && !isBackstage(edit),
      ),
    );
  }

  /** A revert is previewed against the world as it is now, and anything else against the range's start. */
  private ends(): { before?: LogFilter; after: LogFilter } {
    const { focus, range } = this;
    if (range.draft !== undefined) return this.draftEnds(range.draft);
    if (focus?.kind === 'proposal') return { after: { withheld: withheldBy(focus.plan()) } };
    if (focus?.kind === 'overlap' && focus.kept)
      return { after: { withheld: withheldBy(planKeeping(this.world.doc.log, focus.overlap, focus.kept)) } };
    const withheld = this.hiddenStrokes();
    return {
      before: { within: range.since ?? new Map() },
      after: { within: range.until, withheld: withheld.length > 0 ? withheld : undefined },
    };
  }

  /** A draft is previewed by lifting the holds of the changes that show, which is just what accepting them does. */
  private draftEnds(draft: string): { before: LogFilter; after: LogFilter } {
    const { log } = this.world.doc;
    const before = { team: true };
    if (!this.isPreviewing) return { before, after: endOf(log, { draft }) };
    const shown = this.findings.changes?.filter(({ id }) =>
      this.solo ? id === this.solo : !this.hidden.has(id),
    );
    const strokes = shown?.flatMap((change) => change.strokes) ?? [];
    return { before, after: { team: true, withheld: holdsOn(log, draft, strokes) } };
  }

  private async catchUp(): Promise<void> {
    const { findings } = this;
    if (this.isStale && !this.isClosed) {
      this.isStale = false;
      await findings.list();
    }
    if (this.isClosed || findings !== this.findings) return;
    const { side, focus, selections, isPreviewing } = this;
    const isDraft = this.range.draft !== undefined;
    const ends = this.ends();
    const { within, withheld } = ends.after;
    const filter = within || withheld ? ends.after : undefined;
    const after = await this.terrains.after.of(filter);
    const before = side === 'after' ? undefined : await this.terrains.before.of(ends.before);
    if (this.isClosed) return;
    this.screen.compare(side === 'wipe' ? before : undefined, ends.before);
    if (before && side === 'before') this.screen.show(before, ends.before);
    else this.screen.show(after, filter);

    if (focus?.kind === 'proposal') await this.weigh(focus);
    const isWhole = !withheld || (isDraft && !isPreviewing);
    findings.follow(isWhole ? undefined : { until: within, withheld, variant: after.variant });
    if (!isDraft || selections !== this.selections) return;
    this.shownHolds = withheld;
    this.changed.emit();
  }

  private findingsOf(range: LogRange): Findings {
    const findings = new Findings(this.world, range, (error) => this.screen.report(error));
    findings.changed.on(() => {
      if (findings !== this.findings || this.isClosed) return;
      this.focus = this.focus && refound(this.focus, findings);
      this.changed.emit();
    });
    return findings;
  }

  private async weigh(proposal: Proposal): Promise<void> {
    const effect = effectOf(this.world.doc.log, proposal.plan());
    const onTop = new Set(await this.world.engine.calls.builtOn(effect.reverted));
    const builtOn = this.findings.changes?.filter(({ strokes }) =>
      strokes.some((stroke) => onTop.has(stroke)),
    );
    proposal.effect = { ...effect, builtOn: builtOn ?? [] };
    this.changed.emit();
  }
}
