/** Works out the least that must be run again in one segment of the history. */
import type { Step } from './step.js';

export interface Run {
  readonly step: Step;
  readonly keys: readonly number[];
}

const touches = (keys: readonly number[], set: ReadonlySet<number>): boolean =>
  keys.some((key) => set.has(key));

/**
 * Adds to `dirty` every tile that may end the segment differently. `steps` has the old and the new steps in order,
 * and `changed` those that came or went.
 */
export function spreadDirt(dirty: Set<number>, steps: readonly Step[], changed: ReadonlySet<Step>): void {
  for (const step of steps) {
    if (changed.has(step) || (step.reads && touches(step.reads, dirty))) {
      for (const key of step.writes) dirty.add(key);
    }
  }
}

/** What to run, in order, to bring the `wanted` tiles to the segment's end. Other tiles end up stale. */
export function runsFor(wanted: readonly number[], steps: readonly Step[]): Run[] {
  const needed = new Set(wanted);
  const runs: Run[] = [];
  for (const step of steps.toReversed()) {
    if (!touches(step.writes, needed)) continue;
    runs.push({ step, keys: step.reads ? step.writes : step.writes.filter((key) => needed.has(key)) });
    for (const key of step.reads ?? []) needed.add(key);
  }
  return runs.reverse();
}
