/** Which steps must run again, and on which tiles, when part of the terrain or of its history has changed. */
import type { Step } from './canvas.js';
import { Aspect, type Aspects } from './tiles.js';

/** Some aspects of each of some tiles, by the tile's key. */
export type TileAspects = Map<number, Aspects>;

/** A step, and the tiles to run it on. */
export interface Run {
  readonly step: Step;
  readonly keys: readonly number[];
}

function aspectsAmong(keys: readonly number[], tiles: TileAspects): Aspects {
  let aspects = 0;
  for (const key of keys) aspects |= tiles.get(key) ?? 0;
  return aspects;
}

function mark(tiles: TileAspects, keys: readonly number[], aspects: Aspects): void {
  if (aspects) for (const key of keys) tiles.set(key, (tiles.get(key) ?? 0) | aspects);
}

/** The aspects of a step's result that may differ when these aspects of what it reads do. */
const affected = ({ changes }: Step, read: Aspects): Aspects =>
  changes & (read & Aspect.shape ? Aspect.both : read);

/**
 * Adds to `dirty` all that may be different at the end of a segment. `steps` has the segment's old and new steps
 * together, in order, and `changed` has those that were added or removed.
 */
export function spreadDirty(dirty: TileAspects, steps: readonly Step[], changed: ReadonlySet<Step>): void {
  for (const step of steps) {
    if (changed.has(step)) mark(dirty, step.writes, step.changes);
    else if (step.reads) mark(dirty, step.writes, affected(step, aspectsAmong(step.reads, dirty)));
    else if (step.changes & Aspect.surface) {
      const reshaped = step.writes.filter((key) => (dirty.get(key) ?? 0) & Aspect.shape);
      mark(dirty, reshaped, Aspect.surface);
    }
  }
}

/** The least work, in order, that gives what is `wanted` its state after `steps`. All else may be left wrong. */
export function runsFor(wanted: TileAspects, steps: readonly Step[]): Run[] {
  const needed = new Map(wanted);
  const runs: Run[] = [];
  for (const step of steps.toReversed()) {
    const { writes, reads, changes } = step;
    const given = aspectsAmong(writes, needed) & changes;
    if (!given) continue;
    const keys = reads ? writes : writes.filter((key) => (needed.get(key) ?? 0) & changes);
    runs.push({ step, keys });
    if (reads) mark(needed, reads, given | Aspect.shape);
    else mark(needed, keys, Aspect.shape);
  }
  return runs.reverse();
}

export const wholeTiles = (keys: readonly number[]): TileAspects =>
  new Map(keys.map((key) => [key, Aspect.both]));
