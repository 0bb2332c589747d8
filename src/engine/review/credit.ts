/** Works out which change made each part of the difference between two states of the land. */
import { areasOf } from '../../doc/log/content.js';
import type { Edit, ValidEdit } from '../../doc/log/edit.js';
import type { FilteredLog } from '../../doc/log/filter.js';
import type { Change } from '../../doc/review/changes.js';
import { isPlacedWork } from '../../doc/review/reach.js';
import { scatterTest } from '../../objects/masks.js';
import { plant, scatterTool } from '../../objects/scatter.js';
import type { Creation } from '../../terrain/creation.js';
import type { BaseTerrain } from '../../terrain/replay/base-terrain.js';
import { Canvas, type Step } from '../../terrain/replay/canvas.js';
import type { Run } from '../../terrain/replay/dependencies.js';
import type { Replay } from '../../terrain/replay/replay.js';
import type { Tile, TileLookup } from '../../terrain/replay/tiles.js';
import type { Bounds } from '../../terrain/space.js';
import { removeBlock } from '../../terrain/tools/blocks.js';
import { brushAreas, dabArea } from '../../terrain/tools/brush.js';
import type { EditStep } from '../steps.js';
import { Attribution } from './attribution.js';

/**
 * Receives a tile before and after consecutive steps of one owner. A step's owner is the index of the change that it
 * belongs to. The tiles are borrowed.
 */
type Credit = (owner: number, key: number, before: Tile, after: Tile) => void;

interface Turn extends Run {
  readonly owner: number;
  /** The tiles whose next writer is another owner, so that they must be credited right after this step. */
  readonly handed: readonly number[];
}

/**
 * Chooses which steps of a segment to run again. The checkpoints already tell what happened to a tile with one owner. A
 * tile with several needs its steps run, but only up to its last change of owner.
 */
function planTurns(steps: readonly Step[], owners: readonly number[]) {
  const lastOwners = new Map<number, number>();
  const nextOwners = new Map<number, number>();
  const needed = new Set<number>();
  const turns: Turn[] = [];
  for (let index = steps.length - 1; index >= 0; index--) {
    const [step, owner] = [steps[index], owners[index]];
    const handed: number[] = [];
    for (const key of step.writes) {
      const next = nextOwners.get(key);
      if (next === owner) continue;
      nextOwners.set(key, owner);
      if (next === undefined) lastOwners.set(key, owner);
      else handed.push(key);
    }
    for (const key of handed) needed.add(key);
    const keys = step.writes.filter((key) => needed.has(key));
    if (keys.length === 0) continue;
    turns.push({ step, owner, handed, keys: step.reads ? step.writes : keys });
    for (const key of step.reads ?? []) needed.add(key);
  }
  return { turns: turns.reverse(), lastOwners };
}

/**
 * Credits the steps of one segment. `owners` has each step's owner, and `before` and `after` are the checkpoints around
 * them.
 */
function* creditSegment(
  base: BaseTerrain,
  steps: readonly Step[],
  owners: readonly number[],
  [before, after]: readonly [TileLookup, TileLookup],
  credit: Credit,
): Generator<void, void> {
  const { pool } = base;
  const { turns, lastOwners } = planTurns(steps, owners);
  const canvas = new Canvas(base, before);
  const handedOver = new Map<number, Tile>();
  const creditUpTo = (owner: number, key: number, state: TileLookup) => {
    const was = pool.keep(handedOver.get(key) ?? before(key));
    credit(owner, key, was, state(key));
    pool.release(was);
  };

  for (const { step, keys, owner, handed } of turns) {
    canvas.run(step, keys);
    for (const key of handed) {
      creditUpTo(owner, key, canvas.tileAt);
      pool.put(handedOver, key, canvas.tileAt(key));
    }
    yield;
  }
  for (const [key, owner] of lastOwners) creditUpTo(owner, key, after);
  canvas.close();
  pool.releaseAll(handedOver);
}

const NOBODY = -1;
/** An object's area is not marked if it is wider than this. */
const WIDEST_MARK_CELLS = 1024;
const PLANT_MARK_CELLS = 2;

/** The terrain at the start and at the end of a reviewed range, and the log as it is at the end. */
export interface Ends {
  readonly before: Replay<EditStep>;
  readonly after: Replay<EditStep>;
  readonly filtered: FilteredLog;
  /** Whether the range starts after the beginning, so that it may reverse earlier work. */
  readonly hasPast: boolean;
}

/**
 * The areas to mark for an edit of objects. A scatter marks each of its objects, because its bounding area would
 * include all the land between its dabs.
 */
function marksOf(edit: ValidEdit, creation: Creation): Bounds[] {
  if (!edit.is(scatterTool)) return areasOf(edit, creation);
  if (edit.values.erase) return brushAreas(edit.values);
  return plant(edit.values, edit.author, 1)
    .filter(scatterTest(edit.mask, 1))
    .map((object) => dabArea(object, PLANT_MARK_CELLS));
}

const stepsOf = (replay: Replay<EditStep>) => replay.checkpoints.flatMap(({ steps }) => steps);

function* creditSteps(
  attribution: Attribution,
  { base, checkpoints }: Replay<EditStep>,
  ownerOf: (edit: Edit) => number,
) {
  const owners = checkpoints.map(({ steps }) => steps.map(({ cause }) => ownerOf(cause)));
  const lastSegments = new Map<number, number>();
  owners.forEach((segment, index) => segment.forEach((owner) => lastSegments.set(owner, index)));

  const state = new Map<number, Tile>();
  const before = (key: number) => state.get(key) ?? base.baseTile(key);
  for (const [index, { steps, tiles }] of checkpoints.entries()) {
    const present = [...new Set(owners[index])].filter((owner) => owner !== NOBODY);
    const after = (key: number) => tiles.get(key) ?? before(key);
    if (present.length > 0)
      yield* creditSegment(base, steps, owners[index], [before, after], attribution.credit);
    for (const owner of present) if (lastSegments.get(owner) === index) yield attribution.close(owner);
    for (const [key, tile] of tiles) state.set(key, tile);
  }
}

/** When the range reverts, restores or amends an older edit, the effect is credited to the change that did so. */
function* creditReversals(
  attribution: Attribution,
  { before, after }: Ends,
  ownerOf: (edit: Edit) => number,
) {
  const reversers = new Map<string, number>();
  attribution.changes.forEach(({ kind, strokes, targets, standing }, index) => {
    const concerned = kind === 'absent' ? strokes : standing > 0 ? targets?.strokes : undefined;
    for (const stroke of concerned ?? []) reversers.set(stroke, index);
  });
  const [had, has] = [new Set(stepsOf(before)), new Set(stepsOf(after))];
  const amended = new Map(
    [...has].filter(({ edit, source }) => edit !== source).map((step) => [step.edit, step]),
  );
  const owners = new Map<number, number>();
  for (const step of [...had, ...has]) {
    if (had.has(step) ? has.has(step) : ownerOf(step.cause) !== NOBODY) continue;
    const owner = reversers.get(step.cause.stroke) ?? ownerOf((amended.get(step.edit) ?? step).cause);
    if (owner !== NOBODY) for (const key of step.writes) owners.set(key, owner);
  }
  const { pool } = after.base;
  for (const [key, owner] of owners) {
    const was = pool.keep(before.tileAt(key));
    attribution.creditRest(owner, key, was, after.tileAt(key));
    yield pool.release(was);
  }
}

/**
 * Builds the attribution for a range. Each step is credited with its effect on the terrain as it was when the step ran.
 * The job yields often, so that it can run in slices.
 */
export function* creditChanges(
  changes: readonly Change[],
  isInRange: (edit: Edit) => boolean,
  ends: Ends,
): Generator<void, Attribution, void> {
  const { base } = ends.after;
  const attribution = new Attribution(base, changes);
  const owners = new Map<string, number>();
  changes.forEach(({ strokes }, index) => strokes.forEach((stroke) => owners.set(stroke, index)));
  const ownerOf = (edit: Edit) => (isInRange(edit) ? (owners.get(edit.stroke) ?? NOBODY) : NOBODY);

  for (const edit of ends.filtered.edits) {
    if (edit.kind?.land || edit.isOf(removeBlock) || !isPlacedWork(edit) || !edit.isValid()) continue;
    if (!ends.filtered.force.has(edit) || ownerOf(edit) === NOBODY) continue;
    for (const area of marksOf(edit, base.creation))
      if (Math.max(area.maxX - area.minX, area.maxZ - area.minZ) <= WIDEST_MARK_CELLS)
        attribution.mark(ownerOf(edit), area);
  }
  yield* creditSteps(attribution, ends.after, ownerOf);
  attribution.closeAll();
  if (ends.hasPast) yield* creditReversals(attribution, ends, ownerOf);
  attribution.closeAll();
  return attribution;
}
