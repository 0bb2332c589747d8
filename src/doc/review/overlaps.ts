/** Where work meets other work: made apart, or built on top. */
import { entryOf } from '../../base/collections.js';
import { type Bounds, overlaps, union } from '../../terrain/space.js';
import { addBlock, removeBlock } from '../../terrain/tools/blocks.js';
import { keepBoth } from '../kinds/remarks.js';
import type { Edit } from '../log/edit.js';
import { editsInForce } from '../log/filter.js';
import type { EditLog } from '../log/log.js';
import type { WorldDoc } from '../world-doc.js';
import { isInRange, type LogRange, strokesOf } from './range.js';
import { isPlacedWork, type PlacedEdit, EditReach, squaresUnder } from './reach.js';
import { planRevert, type RevertPlan } from './reverts.js';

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
}

/** Adding a block takes nothing from anyone who wants it, and two removals agree. */
function canClash(a: Edit, b: Edit): boolean {
  if (a.isOf(addBlock) || b.isOf(addBlock)) return a.isOf(removeBlock) || b.isOf(removeBlock);
  return !a.isOf(removeBlock) || !b.isOf(removeBlock);
}

interface Group {
  readonly edits: Edit[];
  bounds: Bounds;
}

/** The clashing edits of two authors, joined into connected groups. */
class Clashes {
  private readonly groups = new Map<string, Group>();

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

  all(): Group[] {
    return [...new Set(this.groups.values())];
  }
}

function overlapOf({ edits, bounds }: Group): Overlap {
  const parts = [...new Set(edits.map(({ author }) => author))]
    .sort()
    .map((author) => edits.filter((edit) => edit.author === author));
  const [a, b] = parts.map((part) => ({
    author: part[0].author,
    strokes: strokesOf(part).sort(),
    tools: [...new Set(part.map(({ tool }) => tool))],
    time: part.reduce((latest, { time }) => Math.max(latest, time), 0),
  }));
  return { id: `${a.strokes[0]}+${b.strokes[0]}`, sides: [a, b], bounds };
}

/** The overlaps of work in force that nobody has settled, and that have an edit in the range. It can be paused. */
export function* findOverlaps(log: EditLog, range: LogRange = {}): Generator<void, Overlap[], void> {
  if (!log.creation) return [];
  const reach = new EditReach(log.creation);
  /** For each square, each author's work there so far, by replica. What an edit has not seen is at a list's end. */
  const squares = new Map<number, Map<string, Map<string, PlacedEdit[]>>>();
  const pairs = new Map<string, Clashes>();

  for (const [index, edit] of [...log.edits].entries()) {
    if (index % 64 === 0) yield;
    if (!log.isInForce(edit) || !isPlacedWork(edit)) continue;
    const unseen = new Set<PlacedEdit>();
    for (const key of squaresUnder(edit)) {
      const authors = entryOf(squares, key, () => new Map());
      for (const [author, replicas] of authors) {
        for (const earlier of author === edit.author ? [] : replicas.values())
          for (let at = earlier.length - 1; at >= 0 && !log.seen.hasSeen(edit, earlier[at]); at--)
            if (overlaps(edit.footprint, earlier[at].footprint)) unseen.add(earlier[at]);
      }
      entryOf(
        entryOf(authors, edit.author, () => new Map()),
        edit.replica,
        () => [],
      ).push(edit);
    }
    for (const other of unseen) {
      if (!canClash(edit, other)) continue;
      const clashes: Clashes = entryOf(pairs, [edit.author, other.author].sort().join(), () => new Clashes());
      const meeting = !clashes.areJoined(edit, other) && reach.meeting(edit, other);
      if (meeting) clashes.join(edit, other, meeting);
    }
  }

  const settlements = editsInForce(log, keepBoth);
  const isSettled = (edits: Edit[]) =>
    settlements.some(
      (by) =>
        by.values.strokes.every((stroke) => edits.some((edit) => edit.stroke === stroke)) &&
        edits.every((edit) => log.seen.hasSeen(by, edit)),
    );
  return [...pairs.values()]
    .flatMap((clashes) => clashes.all())
    .filter(({ edits }) => edits.some((edit) => isInRange(edit, range)) && !isSettled(edits))
    .map(overlapOf);
}

/** Reverts the side that is not this author's. */
export function planKeeping(log: EditLog, { sides }: Overlap, author: string): RevertPlan {
  return planRevert(log, sides[sides[0].author === author ? 1 : 0].strokes);
}

export function keepBothSides(doc: WorldDoc, { sides }: Overlap): void {
  doc.commit([doc.content(keepBoth, { strokes: sides.map(({ strokes }) => strokes[0]) })]);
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
