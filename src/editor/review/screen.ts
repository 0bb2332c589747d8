import type { LogFilter } from '../../doc/log/filter.js';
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
