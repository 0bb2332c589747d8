/** The surroundings as the earlier lines of a script leave them, before any of those lines is committed. */
import { entryOf } from '../base/collections.js';
import type { EditContent } from '../doc/log/content.js';
import type { EditLog } from '../doc/log/log.js';
import { planLand } from '../doc/state/land-plan.js';
import { surroundingsOf } from '../doc/state/surroundings.js';
import { scatterTool } from '../objects/scatter.js';
import type { Canvas } from '../terrain/replay/canvas.js';
import type { PublishedTiles } from '../terrain/replay/published-tiles.js';
import { sample, type Sampled } from '../terrain/replay/sampler.js';
import { PAINT_LAYERS } from '../terrain/source.js';
import { BLOCK_CELLS, keyX, keyZ, TILE_SIZE, tileBounds } from '../terrain/space.js';
import { isVersionOf, type Surroundings } from '../terrain/tool.js';
import { indexInTile, tileKeyAt } from '../terrain/water/tile-heights.js';
import { LogCopy } from './log-copy.js';
import { WaterTracker } from './water-tracker.js';

/** Larger worlds are sampled more coarsely for their range of heights, which only places the automatic snow line. */
const FULLY_SAMPLED_BLOCKS = 64;

function landRangeOf(land: Sampled): [number, number] {
  let stride = 1;
  while (land.visible.size > FULLY_SAMPLED_BLOCKS * stride * stride) stride *= 2;
  const size = { columns: BLOCK_CELLS / stride + 1, rows: BLOCK_CELLS / stride + 1, stride };
  let [min, max] = [Infinity, -Infinity];
  for (const key of land.visible) {
    for (const height of sample(land, { x: keyX(key) * BLOCK_CELLS, z: keyZ(key) * BLOCK_CELLS, ...size })
      .heights) {
      if (height < min) min = height;
      if (height > max) max = height;
    }
  }
  return [min, max];
}

export class ScriptSurroundings {
  private readonly copy: LogCopy;
  private known?: Surroundings;

  constructor(
    log: EditLog,
    private readonly published: PublishedTiles,
  ) {
    this.copy = new LogCopy(log);
  }

  /** Takes in a line that has all its values. */
  add(content: EditContent): void {
    // Nothing keeps off what is scattered.
    if (isVersionOf(content.kind, scatterTool)) return;
    this.copy.addStroke([content]);
    this.known = undefined;
  }

  /** `canvas` has the land as the lines so far have left it. */
  on(canvas: Canvas): Surroundings {
    if (this.known) return this.known;
    const { published } = this;
    const { log } = this.copy;
    const { base } = published;
    const land: Sampled = {
      base,
      visible: planLand(log, base.creation, () => true).visible,
      editedTile: (key) => canvas.written.get(key) ?? published.tiles.get(key),
    };
    const readTile = (key: number, surface = false) => {
      const { minX: x, minZ: z } = tileBounds(key);
      return sample(land, { x, z, columns: TILE_SIZE, rows: TILE_SIZE, surface });
    };
    const paints = new Map<number, { paint?: Uint8Array }>();
    return (this.known = surroundingsOf(log, {
      paintAt(x, z) {
        const [key, start] = [tileKeyAt(x, z), PAINT_LAYERS * indexInTile(x, z)];
        const { paint } = entryOf(paints, key, () => ({ paint: readTile(key, true).paint }));
        return paint?.subarray(start, start + PAINT_LAYERS);
      },
      landRange: () => landRangeOf(land),
      waters: () => new WaterTracker(log, (key) => readTile(key).heights).now(),
      asset: (hash) => base.assets.get(hash),
    }));
  }
}
