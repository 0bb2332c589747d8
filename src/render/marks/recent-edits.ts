import { shareBetween } from '../../base/interpolation.js';
import { type Bounds, union } from '../../terrain/space.js';
import { type Rgb, screenColor } from '../color.js';
import { around } from '../geometry.js';

/** A picture laid over the ground. */
export interface Drape {
  readonly bounds: Bounds;
  /** RGBA with straight alpha, north row first. It is read once: pass a new object for new contents. */
  readonly image: {
    readonly width: number;
    readonly height: number;
    readonly data: Uint8Array | Uint8ClampedArray;
  };
  readonly opacity?: number;
  /** Degrees clockwise about the centre. */
  readonly rotation?: number;
  /** False shows each pixel as a square. */
  readonly smooth?: boolean;
}

export interface Tint {
  readonly color: string;
  readonly radius: number;
  readonly points: readonly (readonly number[])[];
}

interface Spot {
  readonly x: number;
  readonly z: number;
  readonly radius: number;
  readonly color: Rgb;
  readonly timeMs: number;
}

const HOLD_MS = 5000;
const FADE_MS = 1000;
const OPACITY = 0.5;
const MAX_SPOTS = 300;
const SIDE = 192;

/** The tint of the last few seconds' edits, as one image. It asks for frames only while it fades. */
export class RecentEdits {
  /** Oldest first. Dabs that nearly coincide share a key, so holding a brush still adds nothing. */
  private readonly spots = new Map<string, Spot>();
  private cached?: Drape;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly requestFrame: () => void,
    private readonly fadeSteps: number,
  ) {}

  add({ color, radius, points }: Tint): void {
    if (!(radius > 0)) return;
    const spot = { radius, color: screenColor(color), timeMs: performance.now() };
    for (const [x, z] of points) {
      const key = [color, ...[x, z].map((value) => Math.round((3 * value) / radius)), radius].join();
      this.spots.delete(key);
      this.spots.set(key, { ...spot, x, z });
    }
    for (const key of [...this.spots.keys()].slice(0, -MAX_SPOTS)) this.spots.delete(key);
    this.changed();
  }

  drape(): Drape | undefined {
    if (this.spots.size === 0) return undefined;
    return (this.cached ??= this.paint());
  }

  dispose(): void {
    clearTimeout(this.timer);
  }

  private changed(): void {
    const now = performance.now();
    for (const [key, { timeMs }] of this.spots) if (now - timeMs >= HOLD_MS + FADE_MS) this.spots.delete(key);
    this.cached = undefined;
    this.requestFrame();
    clearTimeout(this.timer);
    const [oldest] = this.spots.values();
    if (oldest)
      this.timer = setTimeout(
        () => this.changed(),
        Math.max(0, oldest.timeMs + HOLD_MS - now) + FADE_MS / this.fadeSteps,
      );
  }

  private paint(): Drape {
    const now = performance.now();
    const spots = [...this.spots.values()];
    const bounds = spots.map(({ x, z, radius }) => around(x, z, radius)).reduce(union);
    const [width, depth] = [(bounds.maxX - bounds.minX) / SIDE, (bounds.maxZ - bounds.minZ) / SIDE];
    const data = new Uint8Array(4 * SIDE * SIDE);
    const texels = new Uint32Array(data.buffer);
    for (const { x, z, radius, color, timeMs } of spots) {
      const strength = 255 * OPACITY * shareBetween(HOLD_MS + FADE_MS, HOLD_MS, now - timeMs);
      const [column, row] = [(x - bounds.minX) / width - 0.5, (z - bounds.minZ) / depth - 0.5];
      const [across, down] = [Math.max(1, radius / width), Math.max(1, radius / depth)];
      const rgb = (255 * color[0]) | ((255 * color[1]) << 8) | ((255 * color[2]) << 16);
      for (let j = Math.max(0, Math.ceil(row - down)); j <= Math.min(SIDE - 1, row + down); j++) {
        const room = 1 - ((j - row) / down) ** 2;
        const half = across * Math.sqrt(room);
        const last = Math.min(SIDE - 1, Math.floor(column + half));
        for (let i = Math.max(0, Math.ceil(column - half)); i <= last; i++) {
          const aside = (i - column) / across;
          const alpha = (strength * Math.min(1, 2 * (room - aside * aside))) | 0;
          if (alpha >= texels[j * SIDE + i] >>> 24) texels[j * SIDE + i] = rgb | (alpha << 24);
        }
      }
    }
    return { bounds, image: { width: SIDE, height: SIDE, data } };
  }
}
