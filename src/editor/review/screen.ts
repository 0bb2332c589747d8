import type { LogFilter } from '../../doc/log/filter.js';
import type { EngineTerrain, Variant } from '../../engine/engine-terrain.js';
import type { LiveWorld } from '../../engine/live-world.js';
import type { TerrainSource } from '../../terrain/source.js';

/** What review and the timeline need of the page. */
export interface Screen {
  /** `filter` is what the terrain was made of; none for the world itself. */
  show(terrain: TerrainSource, filter: LogFilter | undefined): void;
  report(error: unknown): void;
}

export interface WipingScreen extends Screen {
  /** The terrain on the other side of the wipe, and what it was made of. */
  compare(terrain: TerrainSource | undefined, filter?: LogFilter): void;
}

/** One place on the screen for a private preview. It reuses one variant, so only what differs is redrawn. */
export class PrivateTerrain {
  private variant: Promise<Variant> | undefined;

  constructor(private readonly world: LiveWorld) {}

  /** The terrain of a filtered log once it is built, or the world's own for none. */
  async of(filter: LogFilter | undefined): Promise<EngineTerrain> {
    if (!filter) return this.world.terrain;
    if (!this.variant) return (this.variant = this.world.variant(filter));
    const variant = await this.variant;
    await variant.show(filter);
    return variant;
  }

  close(): void {
    void this.variant?.then((variant) => variant.close());
    this.variant = undefined;
  }
}
