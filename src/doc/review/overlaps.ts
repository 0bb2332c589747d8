/** Where work meets other work: made apart, or built on top. */
import { entryOf } from '../../base/collections.js';
import { type Bounds, overlaps, union } from '../../terrain/space.js';
import { addBlock, removeBlock } from '../../terrain/tools/blocks.js';
import { keepBoth } from '../kinds/remarks.js';
import type { Edit } from '../log/edit.js';
import { editsInForce } from '../log/filter.js';
import type { EditLog } from '../log/log.js';
import { retract } from '../log/retraction.js';
import { type LogRange, rangeTest, strokesOf } from './range.js';
import { isPlacedWork, type PlacedEdit, EditReach, squaresUnder } from './reach.js';
import { planRestore, type RevertPlan } from './reverts.js';

export interface Side {
  readonly author: string;
  readonly strokes: readonly string[];
  readonly tools: readonly string[];
  readonly time: number;
}

/** A place where two authors worked without having seen each other's edits. */
export interface Overlap {
  readonly id: string;
  readonly sides: readonly [Side, Side];
  /** Vertices. */
  readonly bounds: Bounds;
  /** Whether it was settled in opposite ways by people who were apart, which leaves both sides reverted. */
  readonly isClash: boolean;
}

/** What can be kept of an overlap, besides one side, which is named by its author's id. */
export const [BOTH, NEITHER] = ['both', 'neither'];

/** Adding a block takes nothing from anyone who wants it, and two removals agree. */
function canOverlap(a: Edit, b: Edit): boolean {
  if (a.isOf(addBlock) || b.isOf(addBlock)) return a.isOf(removeBlock) || b.isOf(removeBlock);
  return !a.isOf(removeBlock) || !b.isOf(removeBlock);
}

/** Whether each was reverted in favour of the other: by someone who had the other, and did not know of its revert. */
function areRevertedApart({ force, seen }: EditLog, a: Edit, b: Edit): boolean {
  const isUnaware = (by: Edit, kept: Edit) =>
    seen.hasSeen(by, kept) &&
    force.retractionsOf(kept).every((other) => other.stroke !== by.stroke && !seen.hasSeen(by, other));
  return (
    force.retractionsOf(a).every((by) => isUnaware(by, b)) &&
    force.retractionsOf(b).every((by) => isUnaware(by, a))
  );
}

interface Group {
  readonly edits: Edit[];
  bounds: Bounds;
}

/** The overlapping edits of two authors, joined into connected groups. */
class Groups {
  private readonly groups = new Map<string, Group>();
  private readonly runStarts = new Map<readonly Edit[], number[]>();

  areJoined(a: Edit, b: Edit): boolean {
    const group = this.groups.get(a.stroke);
    return group !== undefined && group === this.groups.get(b.stroke);
  }

  join(a: Edit, b: Edit, bounds: Bounds): void {
    const [small, large] = [a, b]
      .map((edit) => entryOf(this.groups, edit.stroke, () => ({ edits: [edit], bounds })))
      .sort((one, other) => one.edits.length - other.edits.length);
    large.bounds = [bounds, small.bounds, large.bounds].reduce(union);
    for (const edit of small.edits) {
      large.edits.push(edit);
      this.groups.set(edit.stroke, large);
    }
  }

  /** The first index of the run of edits in one group that ends at `end`. Groups only grow, so runs are remembered. */
  startOfRun(edits: readonly Edit[], end: number): number {
    const starts = entryOf(this.runStarts, edits, () => []);
    let start = starts[end] ?? end;
    while (start > 0 && this.areJoined(edits[start - 1], edits[end])) start = starts[start - 1] ?? start - 1;
    return (starts[end] = start);
  }

  all(): Group[] {
    return [...new Set(this.groups.values())];
  }
}

function overlapOf(log: EditLog, { edits, bounds }: Group): Overlap {
  const parts = [...new Set(edits.map(({ author }) => author))]
    .sort()
    .map((author) => edits.filter((edit) => edit.author === author));
  const [a, b] = parts.map((part) => ({
    author: part[0].author,
    strokes: strokesOf(part).sort(),
    tools: [...new Set(part.map(({ tool }) => tool))],
    time: part.reduce((latest, { time }) => Math.max(latest, time), 0),
  }));
  return { id: `${a.strokes[0]}+${b.strokes[0]}`, sides: [a, b], bounds, isClash: !log.isInForce(edits[0]) };
}

/** The overlaps that nobody has settled, and the clashes, that have an edit in the range. It can be paused. */
export function* findOverlaps(log: EditLog, range: LogRange = {}): Generator<void, Overlap[], void> {
  if (!log.creation) return [];
  const reach = new EditReach(log.creation);
  /** For each square, each author's work there so far, by replica. What an edit has not seen is at a list's end. */
  const squares = new Map<number, Map<string, Map<string, PlacedEdit[]>>>();
  const pairs = new Map<string, Groups>();
  // A side is in force, or reverted as settling does it: not undone, nor along with all its author's work.
  const settling = new Set<Edit>(
    log.ofKind(retract).filter(({ values }) => values.reason === 'revert' && values.about === undefined),
  );
  const mayBeSide = (edit: Edit) => log.force.retractionsOf(edit).every((by) => settling.has(by));

  function joinUnseen(edit: PlacedEdit, earlier: readonly PlacedEdit[], tried: Set<Edit>): void {
    const isInForce = log.isInForce(edit);
    let groups: Groups | undefined;
    for (let at = earlier.length - 1; at >= 0 && !log.seen.hasSeen(edit, earlier[at]); at--) {
      const other = earlier[at];
      groups ??= entryOf(pairs, [edit.author, other.author].sort().join(), () => new Groups());
      // Skipping whole runs keeps two long histories made apart from costing the product of their lengths.
      if (groups.areJoined(edit, other)) at = groups.startOfRun(earlier, at);
      else if (overlaps(edit.footprint, other.footprint) && !tried.has(other)) {
        tried.add(other);
        if (!canOverlap(edit, other) || log.isInForce(other) !== isInForce) continue;
        const meeting = (isInForce || areRevertedApart(log, edit, other)) && reach.meeting(edit, other);
        if (meeting) groups.join(edit, other, meeting);
      }
    }
  }

  for (const [index, edit] of [...log.edits].entries()) {
    if (index % 64 === 0) yield;
    if (!mayBeSide(edit) || !isPlacedWork(edit)) continue;
    const tried = new Set<Edit>();
    for (const key of squaresUnder(edit)) {
      const authors = entryOf(squares, key, () => new Map());
      for (const [author, replicas] of authors)
        if (author !== edit.author) for (const earlier of replicas.values()) joinUnseen(edit, earlier, tried);
      entryOf(
        entryOf(authors, edit.author, () => new Map()),
        edit.replica,
        () => [],
      ).push(edit);
    }
  }

  const settlements = editsInForce(log, keepBoth);
  const isSettled = (edits: Edit[]) =>
    log.isInForce(edits[0]) &&
    settlements.some(
      (by) =>
        by.values.strokes.every((stroke) => edits.some((edit) => edit.stroke === stroke)) &&
        edits.every((edit) => log.seen.hasSeen(by, edit)),
    );
  const isInRange = rangeTest(log, range);
  return [...pairs.values()]
    .flatMap((groups) => groups.all())
    .filter(({ edits }) => edits.some(isInRange) && !isSettled(edits))
    .map((group) => overlapOf(log, group));
}

/** Settles an overlap so that only `kept` is in force: one author's side, `BOTH` or `NEITHER`. */
export function planKeeping(log: EditLog, { sides, isClash }: Overlap, kept: string): RevertPlan {
  const isKept = ({ author }: Side) => kept === BOTH || kept === author;
  const staying = sides.filter(isKept).flatMap(({ strokes }) => strokes);
  const going = sides.filter((side) => !isKept(side)).flatMap(({ strokes }) => strokes);
  // To keep neither side of a clash, one revert names both, which shows that somebody meant it.
  const plan = isClash && kept !== NEITHER ? planRestore(log, staying) : { lifted: [], reverted: going };
  return kept === BOTH ? { ...plan, settled: sides.map(({ strokes }) => strokes[0]) } : plan;
}

/** The strokes in force that came later than some of `strokes` and lie on them. It can be paused. */
export function* findBuiltOn(log: EditLog, strokes: readonly string[]): Generator<void, string[], void> {
  if (!log.creation) return [];
  const reach = new EditReach(log.creation);
  const beneath = new Set(strokes);
  const squares = new Map<number, PlacedEdit[]>();
  const found = new Set<string>();
  for (const [index, edit] of [...log.edits].entries()) {
    if (index % 64 === 0) yield;
    const isBeneath = beneath.has(edit.stroke);
    if ((!isBeneath && squares.size === 0) || !log.isInForce(edit) || !isPlacedWork(edit)) continue;
    const keys = squaresUnder(edit);
    if (isBeneath) for (const key of keys) entryOf(squares, key, () => []).push(edit);
    else if (keys.some((key) => squares.get(key)?.some((other) => reach.meeting(edit, other))))
      found.add(edit.stroke);
  }
  return [...found];
}
