import { type Mask, MaskShape } from '../area/index.js';
import type { Creation } from '../creation-parameters.js';
import { type Bounds, grow, intersection, overlaps, TILE_SIZE, tilesUnder } from '../space.js';
import type { Tool } from '../tool.js';
import { withWeights } from './blend.js';
import type { Canvas, Step } from './canvas.js';
import { Aspect, type Aspects } from './tiles.js';

/** An edit, or the content of a stroke in progress. An invalid one does nothing. */
export interface StepSource {
  readonly kind: Tool | undefined;
  readonly values: unknown;
  readonly mask?: Mask | undefined;
  isValid?(): boolean;
}

/** Grown by a tile, so that no tile is left out that an area and the bounds share without sharing a vertex. */
function partsWithin(areas: readonly Bounds[], bounds: Bounds): Bounds[] {
  const near = grow(bounds, TILE_SIZE);
  return areas.filter((area) => overlaps(area, near)).map((area) => intersection(area, near));
}

/**
 * The step that applies an edit. To keep long histories small, it finds its tiles only when they are first needed, and
 * does not keep the edit's decoded values.
 */
export class LandStep implements Step {
  private written: readonly number[] | undefined = undefined;
  private read: readonly number[] | undefined = undefined;

  constructor(
    readonly source: StepSource,
    private readonly creation: Creation,
    /** If given, the step leaves out the tiles that lie away from these rectangles. It must read no neighbours. */
    readonly within?: readonly Bounds[],
  ) {}

  get writes(): readonly number[] {
    return this.written ?? this.findTiles();
  }

  get reads(): readonly number[] | undefined {
    if (!this.written) this.findTiles();
    return this.read;
  }

  get changes(): Aspects {
    return this.source.kind?.land?.changes ?? Aspect.both;
  }

  apply(canvas: Canvas): void {
    if (this.writes.length === 0) return;
    const { kind, values, mask } = this.source;
    if (mask) withWeights(canvas, new MaskShape(mask).tileWeights, () => kind?.land?.apply(canvas, values));
    else kind?.land?.apply(canvas, values);
  }

  private findTiles(): readonly number[] {
    const effect = this.source.kind?.land;
    if (!effect || this.source.isValid?.() === false) return (this.written = []);
    const { values } = this.source;
    const all = effect.areas(values, this.creation);
    const areas = this.within?.flatMap((bounds) => partsWithin(all, bounds)) ?? all;
    const margin = effect.margin?.(values, this.creation);
    this.read = margin === undefined ? undefined : tilesUnder(areas, margin);
    return (this.written = tilesUnder(areas));
  }
}
