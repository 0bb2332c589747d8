import { clamp } from '../base/clamp.js';
import type { DetailLimits } from './ground/selection.js';

export interface Quality extends DetailLimits {
  readonly name: 'low' | 'high';
  readonly antialias: boolean;
  readonly anisotropy: number;
  readonly maxPixelRatio: number;
  /** Samples along the side of the map of shadows. */
  readonly shadeSide: number;
  /** Whether objects cast real shadows, and not patches. */
  readonly hasShadowMaps: boolean;
  /** Texels along the side of the built-in materials' maps, and at most along that of custom ones. */
  readonly builtInSide: number;
  readonly customSide: number;
  /** Frames spent on fading a tint out. */
  readonly fadeSteps: number;
}

export const QUALITIES: Record<Quality['name'], Quality> = {
  high: {
    name: 'high',
    errorPixels: 1,
    minCellPixels: 1.5,
    maxTriangles: 1_400_000,
    easesIn: true,
    antialias: true,
    anisotropy: 8,
    maxPixelRatio: 2,
    shadeSide: 512,
    hasShadowMaps: true,
    builtInSide: 512,
    customSide: 2048,
    fadeSteps: 16,
  },
  low: {
    name: 'low',
    errorPixels: 2,
    minCellPixels: 4,
    maxTriangles: 120_000,
    antialias: false,
    anisotropy: 1,
    maxPixelRatio: 1,
    shadeSide: 256,
    hasShadowMaps: false,
    builtInSide: 256,
    customSide: 512,
    fadeSteps: 1,
  },
};

let renderer: string | null | undefined;

/** The name of what draws WebGL2 here, or null if nothing does. */
function rendererName(): string | null {
  if (renderer !== undefined) return renderer;
  const gl = document.createElement('canvas').getContext('webgl2');
  const name = gl && String(gl.getParameter(gl.RENDERER));
  // Chromium and Safari give the real name only through this extension; Firefox warns about its use.
  const info = name?.startsWith('WebKit') && gl?.getExtension('WEBGL_debug_renderer_info');
  renderer = info ? String(gl?.getParameter(info.UNMASKED_RENDERER_WEBGL)) : name;
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return renderer;
}

export const hasWebGL2 = (): boolean => rendererName() !== null;

/** Low where the processor stands in for a GPU. */
export function suitableQuality(): Quality {
  return /swiftshader|llvmpipe|softpipe|software|basic render/i.test(rendererName() ?? '')
    ? QUALITIES.low
    : QUALITIES.high;
}

const SCALES = [1, 0.7, 0.5, 0.35];
const SLOW_MS = 45;
const FAST_MS = 20;
const SLOW_FRAMES = 3;
const FAST_FRAMES = 90;

/** Chooses the share of the full resolution at which a moving picture keeps up. */
export class ResolutionGovernor {
  private index: number;
  /** Consecutive fast frames, or minus the consecutive slow ones. */
  private streak = 0;

  constructor(expectsSlow: boolean) {
    this.index = expectsSlow ? SCALES.indexOf(0.5) : 0;
  }

  get scale(): number {
    return SCALES[this.index];
  }

  /** Takes the time that a frame at the present scale took to reach the screen. */
  record(frameMs: number): void {
    if (frameMs > SLOW_MS) this.streak = Math.min(this.streak, 0) - 1;
    else this.streak = frameMs < FAST_MS ? Math.max(this.streak, 0) + 1 : 0;
    if (this.streak > -SLOW_FRAMES && this.streak < FAST_FRAMES) return;
    this.index = clamp(this.index - Math.sign(this.streak), 0, SCALES.length - 1);
    this.streak = 0;
  }
}
