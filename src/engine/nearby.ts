import type { BaseTerrain } from '../terrain/replay/base-terrain.js';
import { Canvas, type Step } from '../terrain/replay/canvas.js';
import { runsFor } from '../terrain/replay/step.js';
import type { TileLookup } from '../terrain/replay/tiles.js';
import { BLOCK_CELLS, blockBounds, blockOf, grow, tilesIn } from '../terrain/space.js';

/** On less land than this, a few blocks depend on nearly every edit. */
export const LEAST_BLOCKS = 256;
const BLOCKS_AROUND = 2;
/** All detours together may add this share to the work of the replay. */
const DETOUR_SHARE = 1 / 4;

/** Computes the land around the camera ahead of a first replay, from only the edits that reach it. */
export class Nearby {
  /** In tiles to run edits on. */
  private budget: number | undefined;
  private readonly visited = new Set<string>();

  constructor(
    private readonly base: BaseTerrain,
    private readonly steps: readonly Step[],
  ) {}

  /** Calls `show` with the finished tiles around a vertex, unless it did before or they cost too much. */
  *visit(
    [x, z]: readonly [number, number],
    show: (keys: readonly number[], tileAt: TileLookup) => void,
  ): Generator<void, void, void> {
    const block = [blockOf(x), blockOf(z)] as const;
    if (this.visited.has(block.join())) return;
    this.visited.add(block.join());
    this.budget ??= DETOUR_SHARE * (yield* this.totalWork());
    if (this.budget <= 0) return;
    const keys = tilesIn(grow(blockBounds(block), BLOCKS_AROUND * BLOCK_CELLS));
    const runs = runsFor(keys, this.steps);
    // Searching the steps is work too, which ends the visits of a camera that keeps moving.
    this.budget -= runs.reduce((sum, run) => sum + run.keys.length, this.steps.length / 16);
    if (this.budget < 0) return;
    const canvas = new Canvas(this.base, this.base.baseTile);
    try {
      for (const run of runs) yield canvas.run(run.step, run.keys);
      show(keys, canvas.tileAt);
    } finally {
      canvas.close();
    }
  }

  private *totalWork(): Generator<void, number, void> {
    let tiles = 0;
    for (const { writes } of this.steps) yield void (tiles += writes.length);
    return tiles;
  }
}
