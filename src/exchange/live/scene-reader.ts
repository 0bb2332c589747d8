import { keepUnchanged } from '../../base/unchanged.js';
import type { LiveWorld } from '../../engine/live-world.js';
import type { ExportScene, Region } from '../../formats/export-scene.js';
import type { Samples } from '../../terrain/source.js';
import { type Block, blockOf, gridKey, tileBounds } from '../../terrain/space.js';
import { exportSceneOf, sampleBlocks, type SceneCache } from '../export-scene.js';

/**
 * Reads a world's scene again and again. It samples only the blocks that a change has reached, and whatever is the
 * same as in the last scene is the same object, so that writers can remember what they made of it.
 */
export class SceneReader {
  readonly close: () => void;
  private last?: ExportScene;
  /** By block. An entry goes as soon as the terrain changes there. */
  private readonly current = new Map<number, Promise<Samples>>();
  private readonly cache: SceneCache = {
    sample: (blocks) => this.sample(blocks),
    objects: new WeakMap(),
    trees: new WeakMap(),
  };

  constructor(private readonly world: LiveWorld) {
    this.close = world.terrain.onChange(({ tiles }) => {
      if (tiles === 'all') return this.current.clear();
      for (const { minX, minZ } of tiles.map(tileBounds)) {
        // A tile's first row and column may be the edge of the blocks before it.
        for (const z of [minZ - 1, minZ])
          for (const x of [minX - 1, minX]) this.current.delete(gridKey(blockOf(x), blockOf(z)));
      }
    });
  }

  /** Nobody may change or transfer what it gives. */
  async read(region?: Region): Promise<ExportScene> {
    const { log } = this.world.doc;
    // An edit that arrives meanwhile could show in the land and not in the objects. The limit is for busy rooms.
    for (let attempt = 1; ; attempt++) {
      const count = log.edits.length;
      const scene = await exportSceneOf(this.world, region, this.cache);
      this.last = keepUnchanged(this.last, scene);
      if (count === log.edits.length || attempt === 3) return this.last;
    }
  }

  private sample(blocks: readonly Block[]): Promise<Samples[]> {
    const { current, last } = this;
    const wanted = blocks.filter((block) => !current.has(gridKey(...block)));
    const sampled = sampleBlocks(this.world.terrain, wanted);
    sampled.catch(() => current.clear());
    for (const [index, block] of wanted.entries()) {
      const key = gridKey(...block);
      current.set(
        key,
        sampled.then((samples) => keepUnchanged(last?.samples.get(key), samples[index])),
      );
    }
    return Promise.all(blocks.map((block) => current.get(gridKey(...block))!));
  }
}
