/** What the ground's shader draws on the land: brush rings, draped images and guides. */
import { RADIANS } from '../../base/angles.js';
import { InputError } from '../../base/input-error.js';
import { mix } from '../../base/interpolation.js';
import type { Point3 } from '../../base/vectors.js';
import { type Bounds, overlaps } from '../../terrain/space.js';
import { screenColor } from '../color.js';
import { modulo } from '../frame.js';
import { around } from '../geometry.js';
import type { GpuPicture, Uniforms } from '../gpu.js';
import { MAX_DRAPES, MAX_RINGS } from '../shaders/marks.js';
import type { Drape, RecentEdits } from './recent-edits.js';

export interface Ring {
  readonly x: number;
  readonly z: number;
  readonly inner: number;
  readonly outer: number;
  readonly color: string;
}

/** 0 turns one off. */
export interface MapLines {
  /** Metres of height between contour lines. */
  readonly contours: number;
  /** Metres between grid lines. */
  readonly grid: number;
  /** The steepest walkable ground, in degrees. */
  readonly walkableSlope: number;
}

/** Premultiplied, so that filtering does not mix in the colour of clear pixels. */
function premultiplied({ image: { width, height, data }, smooth = true }: Drape): GpuPicture {
  const texels = new Uint8Array(data);
  for (let i = 0; i < texels.length; i += 4) {
    const alpha = texels[i + 3] / 255;
    for (let channel = i; channel < i + 3; channel++) texels[channel] = texels[channel] * alpha + 0.5;
  }
  return { width, height, data: texels, filter: smooth ? 'mipmap' : 'nearest' };
}

function reachOf({ bounds, rotation }: Drape): Bounds {
  const { minX, minZ, maxX, maxZ } = bounds;
  return rotation
    ? around(mix(minX, maxX, 0.5), mix(minZ, maxZ, 0.5), Math.hypot(maxX - minX, maxZ - minZ) / 2)
    : bounds;
}

function placeOf({ bounds, opacity = 1, rotation = 0 }: Drape, eye: Point3): number[] {
  const [width, depth] = [bounds.maxX - bounds.minX, bounds.maxZ - bounds.minZ];
  const [cos, sin] = [Math.cos(rotation * RADIANS), Math.sin(rotation * RADIANS)];
  const axes = [cos / width, -sin / depth, sin / width, cos / depth];
  const [x, z] = [eye.x - mix(bounds.minX, bounds.maxX, 0.5), eye.z - mix(bounds.minZ, bounds.maxZ, 0.5)];
  return [...axes, 0.5 + axes[0] * x + axes[2] * z, 0.5 + axes[1] * x + axes[3] * z, opacity, 0];
}

export class SurfaceMarks {
  readonly rings = new Map<string, Ring>();
  guides: MapLines = { contours: 0, grid: 0, walkableSlope: 0 };
  private readonly drapes = new Map<string, Drape>();
  private readonly pictures = new WeakMap<Drape['image'], GpuPicture>();

  constructor(readonly recentEdits: RecentEdits) {}

  setDrape(id: string, drape: Drape | undefined): void {
    if (!drape) {
      this.drapes.delete(id);
      return;
    }
    const { width, height, data } = drape.image;
    if (data.length !== 4 * width * height || data.length === 0) {
      throw new InputError(`The overlay "${id}" is ${width}×${height} pixels but has ${data.length} bytes.`);
    }
    if (!this.drapes.has(id) && this.drapes.size === MAX_DRAPES - 1) {
      throw new InputError(`At most ${MAX_DRAPES - 1} overlays can show at once. Turn one off first.`);
    }
    this.drapes.set(id, drape);
  }

  get hasGuides(): boolean {
    return Object.values(this.guides).some((value) => value > 0);
  }

  guideUniforms(eye: Point3): Uniforms {
    const { contours, grid, walkableSlope } = this.guides;
    return {
      contourSpacing: contours,
      grid: grid > 0 ? [grid, modulo(eye.x, 10 * grid), modulo(eye.z, 10 * grid)] : [0, 0, 0],
      walkable: walkableSlope > 0 ? Math.max(1e-3, Math.cos(walkableSlope * RADIANS)) : 0,
    };
  }

  /** The uniforms for the rings and drapes that reach into `area`. */
  uniformsOver(area: Bounds, eye: Point3): Uniforms & { ringCount: number; drapeCount: number } {
    const rings = [...this.rings.values()]
      .filter(({ x, z, outer }) => overlaps(area, around(x, z, outer)))
      .slice(0, MAX_RINGS);
    const recent = this.recentEdits.drape();
    const drapes = [...this.drapes.values(), ...(recent ? [recent] : [])].filter((drape) =>
      overlaps(area, reachOf(drape)),
    );
    return {
      ...Object.fromEntries(drapes.map((drape, index) => [`drape${index}`, this.pictureOf(drape)])),
      drapeCount: drapes.length,
      drapePlaces: drapes.flatMap((drape) => placeOf(drape, eye)),
      ringCount: rings.length,
      rings: rings.flatMap(({ x, z, inner, outer }) => [x - eye.x, z - eye.z, inner, outer]),
      ringColors: rings.flatMap(({ color }) => screenColor(color)),
    };
  }

  private pictureOf(drape: Drape): GpuPicture {
    let picture = this.pictures.get(drape.image);
    if (!picture) this.pictures.set(drape.image, (picture = premultiplied(drape)));
    return picture;
  }
}
