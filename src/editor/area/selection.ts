import { InputError } from '../../base/input-error.js';
import { Signal } from '../../base/signal.js';
import { visibleBlocks } from '../../doc/state/land-plan.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import {
  type Area,
  type AreaShape,
  areaToJson,
  checkOnLand,
  crossingOf,
  inverted,
  isUnbounded,
  linesAlong,
  type Outline,
  outlineBounds,
  parseArea,
  shapeOf,
  WHOLE_MAP,
  withPart,
} from '../../terrain/area/index.js';
import type { Motion } from '../../terrain/clip/motion.js';
import { blockBounds, type Bounds, extentOf } from '../../terrain/space.js';
import type { Position } from '../../terrain/tools/mirror.js';
import { scaled } from '../gesture.js';

/** What a new outline does to the area that is selected. */
export type Combination = 'new' | 'add' | 'subtract';

/** The area that is selected on this device. It is no part of the world, and stays when the tool changes. */
export class AreaSelection {
  readonly changed = new Signal();
  private current: AreaShape | undefined;
  private featherCells = 0;

  constructor(private readonly doc: WorldDoc) {}

  /** In cells. */
  get area(): Area | undefined {
    return this.current?.area;
  }

  /** The area's fields for an edit. With nothing selected they stand for the whole map. */
  get fields(): Record<string, unknown> {
    return areaToJson(this.area ?? WHOLE_MAP, this.cell);
  }

  /** In metres, without the feather. */
  get bounds(): Bounds | undefined {
    const bounds = this.area && (outlineBounds(this.area) ?? this.land);
    if (!bounds) return undefined;
    const { cell } = this;
    const { minX, minZ, maxX, maxZ } = bounds;
    return { minX: minX * cell, minZ: minZ * cell, maxX: maxX * cell, maxZ: maxZ * cell };
  }

  /** "the selected area, 80 × 60 m" */
  get words(): string | undefined {
    const { area, bounds } = this;
    if (!area || !bounds) return undefined;
    if (isUnbounded(area))
      return this.current?.rim.length ? 'all the land outside the outline' : 'the whole map';
    const [width, depth] = [bounds.maxX - bounds.minX, bounds.maxZ - bounds.minZ].map(Math.round);
    return `the selected area, ${width} × ${depth} m`;
  }

  /** The lines around it, in metres. A closed one ends where it began. */
  get rim(): Position[][] {
    return this.area ? this.rimOf(this.area) : [];
  }

  /** The same for any area. */
  rimOf(area: Area): Position[][] {
    const lines = linesAlong(shapeOf(area).rim);
    const land = isUnbounded(area) && this.land;
    if (land) {
      const { minX, minZ, maxX, maxZ } = land;
      lines.push([minX, maxX, maxX, minX, minX].map((x, index) => ({ x, z: index & 2 ? maxZ : minZ })));
    }
    return lines.map((line) => line.map((corner) => scaled(corner, this.cell)));
  }

  contains({ x, z }: Position): boolean {
    return this.current?.contains(x / this.cell, z / this.cell) ?? false;
  }

  /** From 1 inside to 0 beyond the feather. */
  weightAt({ x, z }: Position): number {
    return this.current?.weightAt(x / this.cell, z / this.cell) ?? 0;
  }

  /** Takes an outline in metres. One that cannot be used throws an InputError, and changes nothing. */
  draw(corners: readonly Position[], combination: Combination): void {
    const drawn = this.areaWithin(corners);
    if (combination === 'subtract' && !this.area)
      throw new InputError('Select an area first, and then subtract from it.');
    const area =
      this.area && combination !== 'new' ? withPart(this.area, combination, drawn.outline!) : drawn;
    // Reading it back applies the limits on the number of outlines and corners.
    try {
      parseArea(areaToJson(area, this.cell), this.cell);
    } catch {
      throw new InputError('The area cannot take another outline. Use it as it is, or start a new one.');
    }
    this.set(area);
  }

  selectAll(): void {
    this.set(WHOLE_MAP);
  }

  invert(): void {
    this.set(this.area ? inverted(this.area) : WHOLE_MAP);
  }

  setFeather(metres: number): void {
    const { feather } = parseArea({ feather: metres }, this.cell);
    if (feather === this.featherCells) return;
    this.featherCells = feather;
    if (this.area) this.set(this.area);
  }

  /** Selects an area with the present feather, or nothing if it holds no land. */
  set(area: Area | undefined): void {
    const shape = area && shapeOf({ ...area, feather: this.featherCells });
    const holdsLand = shape && visibleBlocks(this.doc.log).some((block) => shape.touches(blockBounds(block)));
    this.current = holdsLand ? shape : undefined;
    this.changed.emit();
  }

  /** Selects an area where a motion in metres takes it. */
  setMoved({ outline, parts, invert }: Area, motion: Motion): void {
    const { cell } = this;
    const moved = (corners: Outline) =>
      corners.map((corner) => motion.forward(corner.x * cell, corner.z * cell)).map(({ x, z }) => [x, z]);
    try {
      const movedParts = parts?.map(({ mode, outline }) => ({ mode, outline: moved(outline) }));
      this.set(parseArea({ outline: outline && moved(outline), parts: movedParts, invert }, cell));
    } catch (error) {
      // Rounding after a turn can make a very narrow outline touch itself.
      if (!(error instanceof InputError)) throw error;
      this.set(undefined);
    }
  }

  private get cell(): number {
    return this.doc.creation?.cell ?? 1;
  }

  private get land(): Bounds | undefined {
    return extentOf(visibleBlocks(this.doc.log));
  }

  private areaWithin(corners: readonly Position[]): Area {
    if (crossingOf(corners)) throw new InputError('The outline crosses itself. Draw it as one loop.');
    try {
      const area = parseArea({ outline: corners.map(({ x, z }) => [x, z]) }, this.cell);
      checkOnLand(area, visibleBlocks(this.doc.log));
      return area;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const reason = error.message.replace(/^outline: /, '');
      throw new InputError(reason[0].toUpperCase() + reason.slice(1));
    }
  }
}
