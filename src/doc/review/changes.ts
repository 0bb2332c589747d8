/** Groups a range of the log by author, time and place, into pieces that a person can judge. */
import { entryOf } from '../../base/collections.js';
import { type Bounds, centreOf, grow, overlaps, union } from '../../terrain/space.js';
import { draftDecision, draftStart, type Verdict } from '../kinds/drafts.js';
import { isCarryingTool } from '../kinds/areas.js';
import { layAgain } from '../kinds/lay-again.js';
import { goBack } from '../kinds/remarks.js';
import { compareEdits, type Edit, type ValidEdit } from '../log/edit.js';
import { type FilteredLog, filterLog, forceUnder } from '../log/filter.js';
import { strokeHeldBy } from '../log/holds.js';
import type { EditLog } from '../log/log.js';
import { draftHeldBy, type Force, retract } from '../log/retraction.js';
import { isWithin } from '../log/seen.js';
import { type Effect, effectsInOrder } from './effects.js';
import { endOf, isRevertible, type LogRange, rangeTest } from './range.js';

/** A pause this long ends a change. */
const PAUSE_MS = 5 * 60_000;
/** A stroke joins a change that it comes this near to, in cells, if their centres lie within `REACH_CELLS`. */
const NEAR_CELLS = 24;
const REACH_CELLS = 160;
/** Something wider, as an import is, stands alone and does not swallow the detail that follows it. */
const WIDEST_CELLS = 768;
const MOST_STROKES = 100;
/** How many of an author's latest changes a stroke may join. */
const MOST_OPEN = 8;

export interface Change {
  /** Its first stroke. */
  readonly id: string;
  /**
   * `undo` takes back something from before the range. `absent` work is in its start and not in its end. `draft` is a
   * decision on a draft, or the taking of finished work into one.
   */
  readonly kind: 'work' | 'revert' | 'restore' | 'undo' | 'absent' | 'draft';
  readonly author: string;
  /** By the author's clock. */
  readonly start: number;
  end: number;
  readonly strokes: string[];
  /** How many strokes used each tool. */
  readonly tools: Map<string, number>;
  /** Vertices. */
  bounds?: Bounds;
  /** How many of the strokes are in force. */
  standing: number;
  /** Who took the others out of force. */
  revertedBy?: string;
  /** Only a retraction has them. */
  readonly targets?: Targets;
}

/** What a retraction did when it was made. */
export interface Targets extends Effect {
  /** The strokes of work that it concerns, also those that it left as they were. */
  readonly strokes: string[];
  /** Whose work it reverted or restored. */
  readonly authors: string[];
  /** The name of the version that it goes back to. */
  readonly version?: string;
  /** What was done with a draft. Its accepted work is listed under that work's authors. */
  readonly draft?: { readonly title: string; readonly verdict: Verdict | 'take' };
}

type Strokes = ReadonlyMap<string, readonly Edit[]>;

const joined = (a: Bounds | undefined, b: Bounds | undefined) => (a && b ? union(a, b) : (a ?? b));
const sideOf = ({ minX, minZ, maxX, maxZ }: Bounds) => Math.max(maxX - minX, maxZ - minZ);

/** A `lay-again` has no footprint of its own. It lies where its curve then did. */
function placeOf(log: EditLog, edit: Edit): Bounds | undefined {
  if (!edit.is(layAgain)) return edit.footprint;
  const { curve } = edit.values;
  const shapes = log.registry.tools
    .flatMap((kind) => (kind.amends ? log.ofKind(kind) : []))
    .filter((shape) => (shape.kind.amends?.(shape.values) ?? shape.stroke) === curve);
  return shapes.findLast((shape) => compareEdits(shape, edit) < 0 && log.isInForce(shape))?.footprint;
}

export function boundsOf(log: EditLog, edits: readonly Edit[]): Bounds | undefined {
  return edits.reduce<Bounds | undefined>((bounds, edit) => joined(bounds, placeOf(log, edit)), undefined);
}

/** The pieces of each stroke, by the order of their first. */
export function piecesByStroke(edits: readonly Edit[]): Map<string, Edit[]> {
  const strokes = new Map<string, Edit[]>();
  for (const edit of edits) entryOf(strokes, edit.stroke, () => []).push(edit);
  return strokes;
}

function fits(change: Change, time: number, bounds: Bounds | undefined): boolean {
  if (Math.abs(time - change.end) > PAUSE_MS || change.strokes.length >= MOST_STROKES) return false;
  if (!bounds || !change.bounds) return bounds === change.bounds;
  const [[x, z], [otherX, otherZ]] = [centreOf(bounds), centreOf(change.bounds)];
  return (
    overlaps(grow(change.bounds, NEAR_CELLS), bounds) &&
    Math.max(Math.abs(x - otherX), Math.abs(z - otherZ)) <= REACH_CELLS &&
    sideOf(union(change.bounds, bounds)) <= WIDEST_CELLS
  );
}

const namedBy = (pieces: readonly Edit[], reason?: string): string[] =>
  pieces.flatMap((edit) =>
    edit.is(retract) && (reason ?? edit.values.reason) === edit.values.reason ? edit.values.strokes : [],
  );

/** The strokes of work at the end of a retraction's chain. */
function workUnder(pieces: readonly Edit[], strokes: Strokes): (readonly Edit[])[] {
  const isRestore = pieces[0].is(retract) && pieces[0].values.reason === 'restore';
  const keptOut = new Set(isRestore ? namedBy(pieces, 'revert') : []);
  const reached = new Set(namedBy(pieces));
  const work: (readonly Edit[])[] = [];
  for (const stroke of reached) {
    const named = strokes.get(stroke);
    if (!named || keptOut.has(stroke)) continue;
    if (named[0].isOf(retract)) for (const further of namedBy(named)) reached.add(further);
    else work.push(named);
  }
  return work;
}

function begin({ stroke, author, time }: Edit, kind: Change['kind']): Change {
  return { id: stroke, kind, author, start: time, end: time, strokes: [], tools: new Map(), standing: 0 };
}

function extend(change: Change, pieces: readonly Edit[], bounds: Bounds | undefined, force: Force): Change {
  const [first] = pieces;
  change.strokes.push(first.stroke);
  change.end = Math.max(change.end, pieces[pieces.length - 1].time);
  change.bounds = joined(change.bounds, bounds);
  change.tools.set(first.tool, (change.tools.get(first.tool) ?? 0) + 1);
  if (force.has(first)) change.standing++;
  else change.revertedBy = force.retractionsOf(first)[0]?.author;
  return change;
}

/** The strokes that their own author undid or cancelled, or that a draft holds. They are no part of the story. */
function undoneIn({ edits, force }: FilteredLog): Set<string> {
  const undone = new Set<string>();
  for (const edit of edits.filter((edit) => edit.isOf(retract)).reverse()) {
    if (!edit.is(retract) || (draftHeldBy(edit) ? !force.has(edit) : undone.has(edit.stroke))) continue;
    const { reason, strokes } = edit.values;
    if (reason !== 'revert' && reason !== 'restore') for (const stroke of strokes) undone.add(stroke);
  }
  return undone;
}

/** Oldest first. Reverted work is among them; undone work is not. `isWanted` is asked about each stroke's first edit. */
export function changesOf(log: EditLog, range: LogRange = {}, isWanted?: (edit: Edit) => boolean): Change[] {
  const { since, until } = range;
  const now = filterLog(log, endOf(log, range));
  const isInRange = rangeTest(log, range);
  const isWhole = !since && !until && range.draft === undefined;
  const undone = undoneIn(now);
  const strokes = piecesByStroke(log.edits.filter(isRevertible));
  const versions = new Map(log.ofKind(goBack).map(({ stroke, values }) => [stroke, values.name]));
  const before = since && until && forceUnder(log, { within: since });
  const effects = effectsInOrder(now.edits);
  const changes: Change[] = [];
  const open = new Map<string, Change[]>();

  function addWork(pieces: readonly Edit[], kind: Change['kind'], force: Force): void {
    const [first] = pieces;
    const bounds = boundsOf(log, pieces);
    // A move is judged alone, and work on either side of it is about different land.
    if (pieces.some((piece) => isCarryingTool(piece.kind))) {
      changes.push(extend(begin(first, kind), pieces, bounds, force));
      return void open.delete(kind + first.author);
    }
    const latest = entryOf(open, kind + first.author, () => []);
    const index = latest.findLastIndex((change) => fits(change, first.time, bounds));
    const change = index >= 0 ? latest.splice(index, 1)[0] : begin(first, kind);
    if (index < 0) changes.push(change);
    if (latest.push(extend(change, pieces, bounds, force)) > MOST_OPEN) latest.shift();
  }

  function addRetraction(pieces: readonly Edit[], reason: string): void {
    const kind = reason === 'revert' || reason === 'restore' ? reason : 'undo';
    if (kind === 'undo' && !since && range.draft === undefined) return;
    const isNews = ([first]: readonly Edit[]) => kind !== 'undo' || !isInRange(first);
    const work = workUnder(pieces, strokes)
      .filter(isNews)
      .filter(([{ stroke }]) => kind === 'undo' || !undone.has(stroke));
    if (kind === 'undo' && work.length === 0) return;
    const effect = effects.get(pieces[0].stroke);
    const [reverted, restored] = [effect?.reverted, effect?.restored].map((named = []) =>
      named.filter((stroke) => strokes.has(stroke)),
    );
    const authors = [...reverted, ...restored].flatMap((stroke) => strokes.get(stroke)?.[0].author ?? []);
    const targets = {
      strokes: work.map(([{ stroke }]) => stroke),
      reverted,
      restored,
      authors: [...new Set(authors)],
      version: versions.get(pieces[0].stroke),
    };
    changes.push({
      ...extend(begin(pieces[0], kind), pieces, boundsOf(log, work.flat()), now.force),
      targets,
    });
  }

  const starts = log.ofKind(draftStart);
  const titles = new Map(starts.map(({ values }) => [values.draft, values.title]));
  const draftSteps = new Map(
    [...starts.filter(({ values }) => values.taken > 0), ...log.ofKind(draftDecision)].map((edit) => [
      edit.stroke,
      edit,
    ]),
  );

  function addDraftStep(edit: ValidEdit<{ draft: string; verdict?: Verdict }>): void {
    if (!now.force.stands(edit)) return;
    const { draft: id, verdict = 'take' } = edit.values;
    const held = log.holds.of(id).map(strokeHeldBy);
    const draft = { title: titles.get(id) ?? '', verdict } as const;
    const targets = {
      strokes: held.filter((stroke) => undone.has(stroke)),
      reverted: [],
      restored: [],
      authors: [],
      draft,
    };
    const bounds = boundsOf(
      log,
      held.flatMap((stroke) => strokes.get(stroke) ?? []),
    );
    changes.push({ ...begin(edit, 'draft'), strokes: [edit.stroke], standing: 1, bounds, targets });
  }

  for (const [stroke, all] of strokes) {
    if (isWanted && !isWanted(all[0])) continue;
    const pieces = isWhole ? all : all.filter(isInRange);
    const draftStep = draftSteps.get(stroke);
    const [first] = all;
    if (pieces.length === 0) {
      const isAbsent = before && isWithin(first, since) && !isWithin(first, until) && before.has(first);
      if (isAbsent && !first.isOf(retract)) addWork(all, 'absent', before);
    } else if (draftStep) addDraftStep(draftStep);
    else if (undone.has(stroke) || draftHeldBy(first)) continue;
    else if (first.is(retract)) addRetraction(pieces, first.values.reason);
    else if (!first.isOf(retract)) addWork(pieces, 'work', now.force);
  }
  return changes;
}
