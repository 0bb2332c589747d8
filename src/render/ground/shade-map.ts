import { Signal } from '../../terrain/signal.js';
import type { SampleRequest } from '../../terrain/source.js';
import { type Bounds, grow, overlaps, tileBounds } from '../../terrain/space.js';
import type { Bakery } from '../bake/bakery.js';
import type { Viewpoint } from '../camera/lens.js';
import type { Environment } from '../environment.js';
import { clamp, toMetres } from '../geometry.js';
import type { Picture } from '../gpu.js';
import type { Ground } from './ground.js';

/** The map covers this many times the camera's distance, or all the land if that is less… */
const DISTANCES_COVERED = 6;
/** …and never fewer cells than this. */
const MIN_CELLS = 1024;
/** Between two bakes, so that sculpting keeps most of the engine's time. */
const REST_MS = 150;

export interface Shade {
  readonly picture: Picture;
  /** The outer edges of its texels, in metres. */
  readonly bounds: Bounds;
  /** It covers only part of the land, and so fades out at its sides. */
  readonly isPartial: boolean;
}

const powerOfTwoAbove = (value: number): number => 2 ** Math.ceil(Math.log2(Math.max(1, value)));

/** Keeps a map of shadows and openness for the land around the camera. */
export class ShadeMap {
  readonly changed = new Signal();
  current?: Shade;
  private window?: Required<Pick<SampleRequest, 'x' | 'z' | 'columns' | 'rows' | 'stride'>>;
  private isPartial = false;
  private isStale = false;
  private isBaking = false;

  constructor(
    private readonly ground: Ground,
    private readonly environment: Environment,
    private readonly bakery: Bakery,
    private readonly maxSide: number,
  ) {
    environment.changed.on(() => this.invalidate());
    ground.invalidated.on(({ tiles }) => {
      const covered = this.coveredVertices();
      if (tiles === 'all' || tiles.some((tile) => covered && overlaps(covered, tileBounds(tile))))
        this.invalidate();
    });
  }

  get isSettled(): boolean {
    return !this.isBaking;
  }

  /** Moves the map if the camera has left its middle. */
  follow(viewpoint: Viewpoint): void {
    const { extent, layout } = this.ground;
    if (!extent || !layout) return;
    const longest = Math.max(extent.maxX - extent.minX, extent.maxZ - extent.minZ);
    const cells = Math.min(
      longest,
      powerOfTwoAbove(Math.max(MIN_CELLS, (DISTANCES_COVERED * viewpoint.distance) / layout.cell)),
    );
    const stride = powerOfTwoAbove(cells / this.maxSide);
    const span = (centre: number, min: number, max: number) => {
      const size = Math.min(cells, max - min);
      const start = Math.round(centre / layout.cell / (cells / 8)) * (cells / 8) - cells / 2;
      return [Math.floor(clamp(start, min, max - size) / stride) * stride, Math.ceil(size / stride) + 1];
    };
    const [x, columns] = span(viewpoint.x, extent.minX, extent.maxX);
    const [z, rows] = span(viewpoint.z, extent.minZ, extent.maxZ);
    const window = { x, z, columns, rows, stride };
    this.isPartial = cells < longest;
    if (JSON.stringify(window) === JSON.stringify(this.window)) return;
    this.window = window;
    this.invalidate();
  }

  private coveredVertices(): Bounds | undefined {
    if (!this.window) return undefined;
    const { x, z, columns, rows, stride } = this.window;
    return { minX: x, minZ: z, maxX: x + (columns - 1) * stride, maxZ: z + (rows - 1) * stride };
  }

  private invalidate(): void {
    this.isStale = true;
    if (!this.isBaking) void this.bakeWhileStale();
  }

  private async bakeWhileStale(): Promise<void> {
    this.isBaking = true;
    while (this.isStale) {
      // The patches ask for their samples first.
      await Promise.resolve();
      this.isStale = false;
      await this.bake();
      if (this.isStale) await new Promise((resolve) => setTimeout(resolve, REST_MS));
    }
    this.isBaking = false;
  }

  private async bake(): Promise<void> {
    const { window, isPartial, ground, environment } = this;
    const [covered, cell] = [this.coveredVertices(), ground.layout?.cell];
    if (!window || !covered || !cell) return;
    const [samples] = (await ground.sample([{ ...window, previews: true }])) ?? [];
    if (!samples) return;
    const { columns, rows, stride } = window;
    const { sea, seaLevel } = environment.settings;
    const light = { sun: environment.sunDirection, seaLevel: sea ? seaLevel : -Infinity };
    const data = await this.bakery.bakeShade({
      heights: samples.heights,
      columns,
      rows,
      spacing: stride * cell,
      ...light,
    });
    if (!data) return;
    const bounds = toMetres(grow(covered, stride / 2), cell);
    this.current = { picture: { width: columns, height: rows, data, filter: 'linear' }, bounds, isPartial };
    this.changed.emit();
  }
}
