import type { Creation } from '../creation.js';
import { tilesUnder } from '../space.js';
import type { Tool } from '../tool.js';
import type { Canvas } from './canvas.js';

/** One edit as the replay sees it. Steps are compared by identity. */
export interface Step {
  /** The tiles that it may change. */
  readonly writes: readonly number[];
  /** For an edit that reads its neighbours, all the tiles that it reads. Otherwise it can run on any of `writes` alone. */
  readonly reads: readonly number[] | undefined;
  apply(canvas: Canvas): void;
}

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
