/** The current state of the feed for games. After a change it samples only the blocks that the change reached. */
import { Signal } from '../../base/signal.js';
import type { LiveWorld } from '../../engine/live-world.js';
import { checkComplete, outlineOf, sampleBlocks } from '../../exchange/export-scene.js';
import { skippedEditsWarning } from '../../formats/export-scene.js';
import { type FeedBlock, feedBlock, feedDescription, FEED_DESCRIPTION } from '../../formats/export/feed.js';
import { jsonFile } from '../../formats/files.js';
import { blockOf, gridKey, tileBounds } from '../../terrain/space.js';
import { warn } from './room-log.js';

export interface Resource {
  readonly bytes: Uint8Array;
  readonly version: string;
}

export interface FeedEvent {
  readonly version: string;
  /** The blocks that changed, came or went, as "X_Z". */
  readonly blocks: readonly string[];
}

export class Feed {
  readonly changed = new Signal<FeedEvent>();
  /** By path. Empty until the world has arrived. */
  resources: ReadonlyMap<string, Resource> = new Map();
  private blocks = new Map<number, FeedBlock>();
  private stale: Set<number> | 'all' = 'all';
  private skipped = 0;

  constructor(private readonly world: LiveWorld) {
    world.terrain.onChange(({ tiles }) => {
      if (tiles === 'all' || this.stale === 'all') return void (this.stale = 'all');
      for (const { minX, minZ } of tiles.map(tileBounds)) {
        // A tile's first row and column may be the edge of the blocks before it.
        for (const z of [minZ - 1, minZ])
          for (const x of [minX - 1, minX]) this.stale.add(gridKey(blockOf(x), blockOf(z)));
      }
    });
  }

  get version(): string | undefined {
    return this.resources.get(FEED_DESCRIPTION)?.version;
  }

  async update(): Promise<void> {
    const { world, blocks: before } = this;
    checkComplete(world.doc);
    const skipped = await world.countSkipped();
    if (skipped > this.skipped) warn(skippedEditsWarning(skipped));
    this.skipped = skipped;
    const contents = await outlineOf(world);
    const { stale } = this;
    this.stale = new Set();
    const wanted = contents.blocks.filter(
      (block) => stale === 'all' || stale.has(gridKey(...block)) || !before.has(gridKey(...block)),
    );
    const samples = await sampleBlocks(world.terrain, wanted);
    const fresh = new Map(wanted.map((block, i) => [gridKey(...block), feedBlock(block, samples[i])]));
    const keys = contents.blocks.map((block) => gridKey(...block));
    this.blocks = new Map(keys.map((key) => [key, fresh.get(key) ?? before.get(key)!]));

    const blocks = [...this.blocks.values()];
    const description = feedDescription(contents, blocks);
    const { version } = description;
    if (version === this.version) return;
    const files = [...blocks, { ...jsonFile(FEED_DESCRIPTION, description), version }];
    this.resources = new Map(files.map((file) => [file.name, file]));
    const changed = [...new Map([...before, ...this.blocks])].filter(
      ([key]) => before.get(key)?.version !== this.blocks.get(key)?.version,
    );
    this.changed.emit({ version, blocks: changed.map(([, { block }]) => block.join('_')) });
  }
}
