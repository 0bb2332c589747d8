import type { Creation } from '../creation-parameters.js';
import { tilesUnder } from '../space.js';
import type { Tool } from '../tool.js';
import type { Canvas, Step } from './canvas.js';

/** An edit, or the content of one in progress. One that is not valid does nothing. */
export interface StepSource {
  readonly kind: Tool | undefined;
  readonly values: unknown;
  isValid?(): boolean;
}

/** Finds its tiles when they are first needed, and keeps no decoded values: long histories stay small. */
export class LandStep implements Step {
  private written: readonly number[] | undefined = undefined;
  private read: readonly number[] | undefined = undefined;

  constructor(
    readonly source: StepSource,
    private readonly creation: Creation,
  ) {}

  get writes(): readonly number[] {
    return this.written ?? this.findTiles();
  }

  get reads(): readonly number[] | undefined {
    if (!this.written) this.findTiles();
    return this.read;
  }

  apply(canvas: Canvas): void {
    if (this.writes.length > 0) this.source.kind?.land?.apply(canvas, this.source.values);
  }

  private findTiles(): readonly number[] {
    const effect = this.source.kind?.land;
    if (!effect || this.source.isValid?.() === false) return (this.written = []);
    const { values } = this.source;
    const areas = effect.areas(values, this.creation);
    const margin = effect.margin?.(values, this.creation);
    this.read = margin === undefined ? undefined : tilesUnder(areas, margin);
    return (this.written = tilesUnder(areas));
  }
}

// Works out the least that must be run again in one segment of the history.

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
