import type { BaseTerrain } from '../terrain/replay/base-terrain.js';
import { Canvas, type Step } from '../terrain/replay/canvas.js';
import { runsFor, wholeTiles } from '../terrain/replay/dependencies.js';
import type { TileLookup } from '../terrain/replay/tiles.js';
import { BLOCK_CELLS, blockBounds, blockOf, grow, tilesIn } from '../terrain/space.js';

/** Smaller worlds are not computed nearest first, because any few of their blocks depend on nearly every edit. */
export const LEAST_BLOCKS = 256;
const BLOCKS_AROUND = 2;
/** The most work that computing land ahead of the replay may add, as a share of the replay's own. */
const EXTRA_WORK_SHARE = 1 / 4;

/** Computes the land around the camera ahead of a first replay, from only the edits that reach it. */
export class Nearby {
  /** The work that may still be spent, counted as runs of one step on one tile. */
  private budget: number | undefined;
  private readonly visited = new Set<string>();

  constructor(
    private readonly base: BaseTerrain,
    private readonly steps: readonly Step[],
  ) {}

  /**
   * Computes the final tiles around a vertex and passes them to `show`. It does nothing if that block was visited
   * before, or would exceed the budget.
   */
  *visit(
    [x, z]: readonly [number, number],
    show: (keys: readonly number[], tileAt: TileLookup) => void,
  ): Generator<void, void, void> {
    const block = [blockOf(x), blockOf(z)] as const;
    if (this.visited.has(block.join())) return;
    this.visited.add(block.join());
    this.budget ??= EXTRA_WORK_SHARE * (yield* this.totalWork());
    if (this.budget <= 0) return;
    const keys = tilesIn(grow(blockBounds(block), BLOCKS_AROUND * BLOCK_CELLS));
    const runs = runsFor(wholeTiles(keys), this.steps);
    // Searching the steps is charged too, so that a camera that keeps moving uses up the budget in the end.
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
