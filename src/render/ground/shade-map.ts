import { clamp } from '../../base/clamp.js';
import { discard } from '../../base/native.js';
import { Signal } from '../../base/signal.js';
import type { TerrainChange } from '../../terrain/source.js';
import { type Bounds, grow, overlaps, tileBounds, union } from '../../terrain/space.js';
import type { Viewpoint } from '../camera/lens.js';
import type { Environment } from '../environment.js';
import { toMetres } from '../geometry.js';
import type { GpuPicture } from '../gpu.js';
import type { TextureMaker } from '../textures/texture-maker.js';
import type { PatchStreamer } from './patch-streamer.js';

/** The map covers this many times the camera's distance, or all the land if that is less… */
const DISTANCES_COVERED = 6;
/** …and never fewer cells than this. */
const MIN_CELLS = 1024;
/** Between two bakes, so that sculpting keeps most of the processor: this many times a bake, within limits. */
const REST_BAKES = 40;
const MIN_REST_MS = 150;
const MAX_REST_MS = 400;

export interface Shade {
  readonly picture: GpuPicture;
  /** The outer edges of its texels, in metres. */
  readonly bounds: Bounds;
  /** It covers only part of the land, and so fades out at its sides. */
  readonly isPartial: boolean;
  /** The land's height at each texel. */
  readonly heights: Float32Array;
}

const powerOfTwoAbove = (value: number): number => 2 ** Math.ceil(Math.log2(Math.max(1, value)));

/** The heights of every `stride`-th vertex of a rectangle. Only what changes is sampled again. */
class HeightWindow {
  readonly columns: number;
  readonly rows: number;
  readonly heights: Float32Array;
  private outdated?: Bounds;

  constructor(
    readonly vertices: Bounds,
    readonly stride: number,
    readonly isPartial: boolean,
  ) {
    this.columns = (vertices.maxX - vertices.minX) / stride + 1;
    this.rows = (vertices.maxZ - vertices.minZ) / stride + 1;
    this.heights = new Float32Array(this.columns * this.rows);
    this.outdated = vertices;
  }

  /** Returns whether the change reaches the window. */
  invalidate({ tiles }: TerrainChange): boolean {
    const changed =
      tiles === 'all'
        ? [this.vertices]
        : tiles.map(tileBounds).filter((tile) => overlaps(tile, this.vertices));
    if (changed.length > 0) this.outdated = changed.reduce(union, this.outdated ?? changed[0]);
    return changed.length > 0;
  }

  /** Returns whether the source answered. */
  async refresh(streamer: PatchStreamer): Promise<boolean> {
    const { outdated, vertices, stride } = this;
    if (!outdated) return true;
    this.outdated = undefined;
    const column = (x: number) => clamp(Math.floor((x - vertices.minX) / stride), 0, this.columns - 1);
    const row = (z: number) => clamp(Math.floor((z - vertices.minZ) / stride), 0, this.rows - 1);
    const [left, top] = [column(outdated.minX), row(outdated.minZ)];
    const [columns, rows] = [column(outdated.maxX) - left + 1, row(outdated.maxZ) - top + 1];
    const [x, z] = [vertices.minX + left * stride, vertices.minZ + top * stride];
    const samples = await streamer.sample([{ x, z, columns, rows, stride, previews: true }]);
    if (!samples) this.outdated = vertices;
    for (let j = 0; samples && j < rows; j++) {
      this.heights.set(
        samples[0].heights.subarray(j * columns, (j + 1) * columns),
        (top + j) * this.columns + left,
      );
    }
    discard(samples?.[0].heights);
    return samples !== undefined;
  }
}

/** Keeps a map of shadows and openness for the land around the camera. */
export class ShadeMap {
  readonly changed = new Signal();
  current?: Shade;
  private window?: HeightWindow;
  private isStale = false;
  private changes = 0;
  private state: 'idle' | 'baking' | 'resting' = 'idle';

  constructor(
    private readonly streamer: PatchStreamer,
    private readonly environment: Environment,
    private readonly textureMaker: TextureMaker,
    private readonly maxSide: number,
  ) {
    environment.changed.on(() => this.invalidate());
    streamer.invalidated.on((change) => this.window?.invalidate(change) && this.invalidate());
  }

  get isSettled(): boolean {
    return !this.isStale && this.state !== 'baking';
  }

  /** Moves the map if the camera has left its middle. */
  follow(viewpoint: Viewpoint): void {
    const { extent, layout } = this.streamer;
    if (!extent || !layout) return;
    const longest = Math.max(extent.maxX - extent.minX, extent.maxZ - extent.minZ);
    const wanted = Math.max(MIN_CELLS, (DISTANCES_COVERED * viewpoint.distance) / layout.cell);
    const cells = Math.min(longest, powerOfTwoAbove(wanted));
    const stride = powerOfTwoAbove(cells / this.maxSide);
    const span = (centre: number, min: number, max: number) => {
      const size = Math.min(cells, max - min);
      const start = clamp(
        Math.round(centre / layout.cell / (cells / 8)) * (cells / 8) - cells / 2,
        min,
        max - size,
      );
      return [Math.floor(start / stride) * stride, Math.ceil((start + size) / stride) * stride];
    };
    const [minX, maxX] = span(viewpoint.x, extent.minX, extent.maxX);
    const [minZ, maxZ] = span(viewpoint.z, extent.minZ, extent.maxZ);
    const vertices = { minX, minZ, maxX, maxZ };
    if (stride === this.window?.stride && JSON.stringify(vertices) === JSON.stringify(this.window.vertices))
      return;
    this.window = new HeightWindow(vertices, stride, cells < longest);
    this.invalidate();
  }

  private invalidate(): void {
    this.isStale = true;
    this.changes++;
    if (this.state === 'idle') void this.bakeWhileStale();
  }

  private async bakeWhileStale(): Promise<void> {
    while (this.isStale) {
      this.state = 'baking';
      // The patches ask for their samples first.
      await Promise.resolve();
      this.isStale = false;
      const startMs = performance.now();
      await this.bake();
      const restMs = clamp(REST_BAKES * (performance.now() - startMs), MIN_REST_MS, MAX_REST_MS);
      this.state = 'resting';
      // Shadows could only trail land that is being dragged, so they wait until it rests.
      let seen;
      do {
        seen = this.changes;
        await new Promise((resolve) => setTimeout(resolve, restMs));
      } while (this.streamer.isPaced && seen !== this.changes);
    }
    this.state = 'idle';
  }

  private async bake(): Promise<void> {
    const { window, streamer, environment } = this;
    const cell = streamer.layout?.cell;
    if (!window || !cell || !(await window.refresh(streamer))) return;
    const { columns, rows, stride, vertices, isPartial } = window;
    const { sea, seaLevel } = environment.settings;
    const grid = { heights: window.heights.slice(), columns, rows, spacing: stride * cell };
    const data = await this.textureMaker.bakeShade({
      ...grid,
      sun: environment.sunDirection,
      seaLevel: sea ? seaLevel : -Infinity,
    });
    if (!data) return;
    const picture = { width: columns, height: rows, data, filter: 'linear' } as const;
    this.current = {
      picture,
      bounds: toMetres(grow(vertices, stride / 2), cell),
      isPartial,
      heights: window.heights,
    };
    this.changed.emit();
  }
}
