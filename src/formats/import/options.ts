/** What the user may say about an import, beyond how to read the file. */
import type { HeightRange } from '../grid.js';
import type { ReadOptions } from '../read/heightmap.js';

/** What a unitless file's full scale stands for when nothing says. */
export const DEFAULT_HEIGHT_RANGE: HeightRange = [0, 100];

/** The blended rim of an import that lands in an open world. */
export const DEFAULT_RIM_CELLS = 16;

export interface ImportOptions extends ReadOptions {
  /** The metres that a unitless file's 0 and full scale stand for. */
  readonly heightRange?: HeightRange;
  /** The range is that of the file's own lowest and highest values, whatever its unit. */
  readonly stretch?: boolean;
  /** Moves the lowest point to this height. */
  readonly base?: number;
  /** Metres between the file's samples. */
  readonly cell?: number;
  /** Metres along its longer side. It keeps its proportions, and `cell` is not used. */
  readonly span?: number;
  /** The file's first row is south. */
  readonly flip?: boolean;
  readonly smooth?: boolean;
  /** With `false`, sample (column, row) goes on vertex (column, row). */
  readonly resample?: boolean;
  /** The layer that the first splat map's first channel paints. */
  readonly firstLayer?: number;
}
