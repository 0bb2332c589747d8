/** The current state of the feed for games. After a change it samples only the blocks that the change reached. */
import { Signal } from '../../base/signal.js';
import type { LiveWorld } from '../../engine/live-world.js';
import { SceneReader } from '../../exchange/live/scene-reader.js';
import { skippedEditsWarning } from '../../formats/export-scene.js';
import { FEED_DESCRIPTION, feedOf } from '../../formats/export/feed.js';
import { exportFrameOf } from '../../formats/export/frame.js';
import { fileHashOf } from '../../formats/export/memo.js';
import { warn } from './room-log.js';

export interface Resource {
  readonly bytes: Uint8Array;
  readonly version: string;
}

export interface FeedEvent {
  readonly version: string;
  /** The blocks whose heights or holes changed, or that came or went, as "X_Z". */
  readonly blocks: readonly string[];
}

export class Feed {
  readonly changed = new Signal<FeedEvent>();
  /** By path. Empty until the world has arrived. */
  resources: ReadonlyMap<string, Resource> = new Map();
  private readonly reader: SceneReader;
  /** Each block's version, by "X_Z". */
  private blocks: Record<string, string> = {};
  private skipped = 0;

  constructor(world: LiveWorld) {
    this.reader = new SceneReader(world);
  }

  get version(): string | undefined {
    return this.resources.get(FEED_DESCRIPTION)?.version;
  }

  async update(): Promise<void> {
    const scene = await this.reader.read();
    const { skippedEdits = 0 } = scene;
    if (skippedEdits > this.skipped) warn(skippedEditsWarning(skippedEdits));
    this.skipped = skippedEdits;
    const frame = scene.blocks.length > 0 ? exportFrameOf(scene, {}) : { scene, landRange: [0, 0] as const };
    const { files, description } = await feedOf(frame, scene.blocks);
    const { version, blocks } = description;
    if (version === this.version) return;
    this.resources = new Map(
      files.map(({ name, bytes }) => [
        name,
        { bytes, version: name === FEED_DESCRIPTION ? version : fileHashOf(bytes) },
      ]),
    );
    const changed = Object.keys({ ...this.blocks, ...blocks }).filter(
      (key) => this.blocks[key] !== blocks[key],
    );
    this.blocks = blocks;
    this.changed.emit({ version, blocks: changed });
  }
}
