/** Generates the tiling patterns of the materials. They hold no colour: 128 is the layer's own, less is darker. */
import { clamp, ease, mix, ramp } from '../geometry.js';

export const PATTERN_SIDE = 256;

export interface Patterns {
  /** Two clouds of noise, then the slopes of a third for ripples. */
  readonly noise: Uint8Array;
  /** Layers 0–3 and 4–7 from close by. */
  readonly natural: Uint8Array;
  readonly painted: Uint8Array;
  /** A cliff face: its tone, and the tilt of its facets across and upwards. */
  readonly cliff: Uint8Array;
}

/** From 0 to 1. */
function hash(x: number, y: number, seed: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits >>> 8) / 2 ** 24;
}

const wrap = (index: number, count: number): number => (index + 2 * count) % count;

/** Gradient noise of about −1 to 1, with whole numbers of cells across the unit square so that it tiles. */
function noise(u: number, v: number, columns: number, rows: number, seed: number): number {
  const [left, top] = [Math.floor(u * columns), Math.floor(v * rows)];
  const [x, y] = [u * columns - left, v * rows - top];
  const corner = (i: number, j: number) => {
    const bits = hash(wrap(left + i, columns), wrap(top + j, rows), seed) * 4096;
    return (bits / 2048 - 1) * (x - i) + ((bits % 1) * 2 - 1) * (y - j);
  };
  return 2 * mix(mix(corner(0, 0), corner(1, 0), ease(x)), mix(corner(0, 1), corner(1, 1), ease(x)), ease(y));
}

function clouds(u: number, v: number, cells: number, octaves: number, seed: number, gain = 0.55): number {
  let sum = 0;
  for (let octave = 0, weight = 0.7; octave < octaves; octave++, weight *= gain) {
    sum += weight * noise(u, v, cells << octave, cells << octave, seed + octave);
  }
  return sum;
}

/** The stone that holds a point: its own three random numbers, and how far the point is from its centre and its rim. */
function stone(u: number, v: number, columns: number, rows: number, seed: number, jitter = 0.9) {
  const [x, y] = [u * columns, v * rows];
  let [nearest, second, column, row] = [9, 9, 0, 0];
  for (let j = Math.floor(y) - 1; j <= y + 1; j++) {
    for (let i = Math.floor(x) - 1; i <= x + 1; i++) {
      const bits = hash(wrap(i, columns), wrap(j, rows), seed) * 4096;
      const dx = i + 0.5 + (bits / 4096 - 0.5) * jitter - x;
      const dy = j + 0.5 + ((bits % 1) - 0.5) * jitter - y;
      const distance = Math.sqrt(dx * dx + dy * dy);
      second = Math.min(second, Math.max(distance, nearest));
      if (distance >= nearest) continue;
      nearest = distance;
      column = wrap(i, columns);
      row = wrap(j, rows);
    }
  }
  const random = (index: number) => 2 * hash(column, row, seed + index) - 1;
  return { tone: random(1), across: random(2), up: random(3), centre: nearest, rim: second - nearest };
}

const grain = (u: number, v: number, seed: number): number =>
  2 * hash(u * PATTERN_SIDE, v * PATTERN_SIDE, seed) - 1;

/** Each takes a place in the unit square and gives about −1 to 1. */
type Channel = (u: number, v: number) => number;

const grass: Channel = (u, v) => 0.5 * clouds(u, v, 12, 4, 10, 0.9) + 0.22 * grain(u, v, 15);
const sand: Channel = (u, v) =>
  0.09 * Math.sin(2 * Math.PI * (9 * u + 14 * v + 1.6 * clouds(u, v, 4, 2, 20))) + 0.1 * grain(u, v, 25);
const rock: Channel = (u, v) => {
  const { tone, rim } = stone(u + 0.02 * noise(u, v, 12, 12, 31), v, 6, 11, 30);
  return (
    0.15 * tone +
    0.36 * clouds(u, v, 8, 5, 35, 0.8) -
    0.3 * ramp(0.07, 0, rim) * ramp(-0.3, 0.4, noise(u, v, 5, 5, 32))
  );
};
const snow: Channel = (u, v) => 0.1 * noise(u, v, 5, 14, 40) + 0.04 * grain(u, v, 45);
const dirt: Channel = (u, v) => {
  const { tone, centre } = stone(u, v, 30, 30, 50);
  return (
    0.4 * clouds(u, v, 6, 5, 55, 0.8) +
    0.1 * grain(u, v, 54) +
    0.6 * ramp(0.35, 0.2, centre) * ramp(0.4, 0.8, tone)
  );
};
const forest: Channel = (u, v) => 0.5 * clouds(u, v, 5, 3, 60) + 0.4 * stone(u, v, 64, 56, 65).tone;
const gravel: Channel = (u, v) => {
  const { tone, rim } = stone(u, v, 48, 48, 70);
  return 0.45 * tone + 0.7 * ramp(0, 0.3, rim) - 0.45 + 0.15 * noise(u, v, 6, 6, 75);
};
const paving: Channel = (u, v) => {
  const { tone, rim } = stone(u, v, 12, 12, 80, 0.55);
  return mix(-0.85, 0.15 + 0.3 * tone, ease(ramp(0.02, 0.16, rim))) + 0.12 * clouds(u, v, 32, 2, 85);
};

function cliff(u: number, v: number): number[] {
  const [x, y] = [u + 0.02 * clouds(u, v, 6, 3, 90), v + 0.012 * clouds(u, v, 4, 3, 95)];
  const texel = [0.25 * noise(x, y, 2, 24, 99) + 0.15 * noise(x, y, 3, 70, 98), 0, 0, 0];
  for (const [columns, rows, weight] of [
    [7, 9, 0.45],
    [15, 26, 0.36],
    [38, 54, 0.25],
  ]) {
    const { tone, across, up, rim } = stone(x, y, columns, rows, 100 + columns, 1);
    texel[0] += weight * (0.35 * tone - 0.45 * ramp(0.08, 0, rim));
    texel[1] += weight * across;
    texel[2] += weight * up;
  }
  return texel;
}

function ripples(u: number, v: number): number[] {
  const swell = (x: number, y: number) =>
    noise(x, y, 9, 14, 5) + 0.4 * noise(x, y, 22, 31, 6) + 0.15 * noise(x, y, 53, 60, 7);
  const [height, nudge] = [swell(u, v), 1 / 1024];
  return [16 * (swell(u + nudge, v) - height), 16 * (swell(u, v + nudge) - height)];
}

function image(texelAt: (u: number, v: number) => number[]): Uint8Array {
  const bytes = new Uint8Array(4 * PATTERN_SIDE * PATTERN_SIDE);
  for (let index = 0; index < bytes.length / 4; index++) {
    const texel = texelAt(
      (index % PATTERN_SIDE) / PATTERN_SIDE,
      Math.floor(index / PATTERN_SIDE) / PATTERN_SIDE,
    );
    for (let channel = 0; channel < 4; channel++)
      bytes[4 * index + channel] = 128 + 127 * clamp(texel[channel], -1, 1);
  }
  return bytes;
}

export function makePatterns(): Patterns {
  return {
    noise: image((u, v) => [clouds(u, v, 4, 6, 0), clouds(u, v, 8, 5, 200, 0.7), ...ripples(u, v)]),
    natural: image((u, v) => [grass(u, v), sand(u, v), rock(u, v), snow(u, v)]),
    painted: image((u, v) => [dirt(u, v), forest(u, v), gravel(u, v), paving(u, v)]),
    cliff: image(cliff),
  };
}
