/** What presets are built from. Noise uses only integers and + − × ÷, so that it is the same on every machine. */
import { mix } from '../../base/interpolation.js';
import type { Block } from '../space.js';

/** Metres at any vertex, inside the first blocks or beyond them. */
export type BaseShape = (x: number, z: number) => number;
export type PresetOptions = { blocks: Block; cell: number; seed: number };
export type LandPreset = (world: PresetOptions) => BaseShape;

/** 32 well-mixed bits. */
export function hash(x: number, z: number, seed: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(z, 0x165667b1) ^ Math.imul(seed, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

function slopeAt(cornerX: number, cornerZ: number, seed: number, dx: number, dz: number): number {
  const bits = hash(cornerX, cornerZ, seed);
  return ((bits >> 16) * dx + ((bits << 16) >> 16) * dz) / 20_000;
}

const fade = (t: number): number => t * t * t * (t * (t * 6 - 15) + 10);

/** 0 at `from`, 1 at `to`, and level at both. */
export function smoothstep(from: number, to: number, value: number): number {
  const t = Math.min(1, Math.max(0, (value - from) / (to - from)));
  return t * t * (3 - 2 * t);
}

/** Gradient noise, roughly from −1 to 1, with features about one unit wide. */
export function noise(x: number, z: number, seed: number): number {
  const west = Math.floor(x);
  const north = Math.floor(z);
  const dx = x - west;
  const dz = z - north;
  const across = fade(dx);
  return mix(
    mix(slopeAt(west, north, seed, dx, dz), slopeAt(west + 1, north, seed, dx - 1, dz), across),
    mix(
      slopeAt(west, north + 1, seed, dx, dz - 1),
      slopeAt(west + 1, north + 1, seed, dx - 1, dz - 1),
      across,
    ),
    fade(dz),
  );
}

/** Octaves of noise, each twice as fine, half as strong and turned, so that the grid does not show. */
export function fractal(x: number, z: number, seed: number, octaves: number): number {
  let sum = 0;
  for (let octave = 0, strength = 0.6; octave < octaves; octave++, strength /= 2) {
    sum += strength * noise(x, z, seed + octave);
    const turnedX = 1.6 * x - 1.2 * z + 17.3;
    z = 1.2 * x + 1.6 * z + 5.7;
    x = turnedX;
  }
  return sum;
}
