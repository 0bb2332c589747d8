/** What the ground's shader draws on the land: brush rings, draped images and guides. */
import { InputError } from '../../terrain/input-error.js';
import { type Bounds, grow, overlaps } from '../../terrain/space.js';
import { screenColor } from '../color.js';
import { modulo } from '../frame.js';
import { mix, type Point, RADIANS } from '../geometry.js';
import type { Picture, Uniforms } from '../gpu.js';
import { MAX_DRAPES, MAX_RINGS } from '../shaders/marks.js';
import { RecentEdits } from './recent-edits.js';

export interface Ring {
  readonly x: number;
  readonly z: number;
  readonly inner: number;
  readonly outer: number;
  readonly color: string;
}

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

/** 0 turns one off. */
export interface Guides {
  /** Metres of height between contour lines. */
  readonly contours: number;
  /** Metres between grid lines. */
  readonly grid: number;
  /** The steepest walkable ground, in degrees. */
  readonly walkableSlope: number;
}

const CLEAR: Picture = { width: 1, height: 1, data: new Uint8Array(4), filter: 'nearest' };

/** Premultiplied, so that filtering does not mix in the colour of clear pixels. */
function pictureOf({ image: { width, height, data }, smooth = true }: Drape): Picture {
  const texels = new Uint8Array(data);
  for (let i = 0; i < texels.length; i += 4) {
    const alpha = texels[i + 3] / 255;
    for (let channel = i; channel < i + 3; channel++) texels[channel] = texels[channel] * alpha + 0.5;
  }
  return { width, height, data: texels, filter: smooth ? 'mipmap' : 'nearest' };
}

function placeOf({ bounds, opacity = 1, rotation = 0 }: Drape, eye: Point): number[] {
  const [width, depth] = [bounds.maxX - bounds.minX, bounds.maxZ - bounds.minZ];
  const [cos, sin] = [Math.cos(rotation * RADIANS), Math.sin(rotation * RADIANS)];
  const axes = [cos / width, -sin / depth, sin / width, cos / depth];
  const [x, z] = [eye.x - mix(bounds.minX, bounds.maxX, 0.5), eye.z - mix(bounds.minZ, bounds.maxZ, 0.5)];
  return [...axes, 0.5 + axes[0] * x + axes[2] * z, 0.5 + axes[1] * x + axes[3] * z, opacity, 0];
}

export class SurfaceMarks {
  readonly rings = new Map<string, Ring>();
  readonly recentEdits: RecentEdits;
  guides: Guides = { contours: 0, grid: 0, walkableSlope: 0 };
  private readonly drapes = new Map<string, Drape>();
  private readonly pictures = new WeakMap<Drape['image'], Picture>();

  constructor(requestFrame: () => void) {
    this.recentEdits = new RecentEdits(requestFrame);
  }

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

  /** The uniforms that hold for the whole frame. */
  uniforms(eye: Point): Uniforms {
    const recent = this.recentEdits.drape();
    const drapes = [...this.drapes.values(), ...(recent ? [recent] : [])];
    for (const drape of drapes) {
      if (!this.pictures.has(drape.image)) this.pictures.set(drape.image, pictureOf(drape));
    }
    const { contours, grid, walkableSlope } = this.guides;
    return {
      ...NO_MARKS,
      ...Object.fromEntries(drapes.map(({ image }, index) => [`drape${index}`, this.pictures.get(image)])),
      drapeCount: drapes.length,
      drapePlaces: drapes.flatMap((drape) => placeOf(drape, eye)),
      contourSpacing: contours,
      grid: grid > 0 ? [grid, modulo(eye.x, 10 * grid), modulo(eye.z, 10 * grid)] : [0, 0, 0],
      walkable: walkableSlope > 0 ? Math.max(1e-3, Math.cos(walkableSlope * RADIANS)) : 0,
    };
  }

  /** The uniforms for the rings that reach a patch. `margin` is the metres that their lines may be wide. */
  ringUniforms(patch: Bounds, margin: number, eye: Point): Uniforms {
    const reaches = ({ x, z, outer }: Ring) =>
      overlaps(grow(patch, outer + margin), { minX: x, maxX: x, minZ: z, maxZ: z });
    const rings = [...this.rings.values()].filter(reaches).slice(0, MAX_RINGS);
    return {
      ringCount: rings.length,
      rings: rings.flatMap(({ x, z, inner, outer }) => [x - eye.x, z - eye.z, inner, outer]),
      ringColors: rings.flatMap(({ color }) => screenColor(color)),
    };
  }
}

export const NO_MARKS: Uniforms = {
  ...Object.fromEntries(Array.from({ length: MAX_DRAPES }, (_, index) => [`drape${index}`, CLEAR])),
  ringCount: 0,
  drapeCount: 0,
  contourSpacing: 0,
  grid: [0, 0, 0],
  walkable: 0,
};
