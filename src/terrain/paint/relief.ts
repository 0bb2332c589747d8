/** A small square of ground that tiles, on which stones, leaves and blades are strewn before it becomes maps. */
import { clamp } from '../../base/clamp.js';
import { type NoiseField, randomAt } from './fields.js';
import type { LayerMaps } from './layer-maps.js';

/** In colourless maps this byte stands for the layer's own colour. Less is darker. */
export const OWN_COLOR = 128;

/** One strewn thing. Lengths are metres. */
export interface Piece {
  readonly length: number;
  readonly width: number;
  /** Its height at a place along and across it, each from −1 to 1. Negative outside its outline. */
  readonly shape: (along: number, across: number) => number;
  /** The height on which it lies. */
  readonly base: number;
  readonly tone: number;
  /** How much lighter its far end is than its middle. */
  readonly fade?: number;
  readonly warmth: number;
}

/** The next random number from 0 to 1. */
export type Random = () => number;

export class Relief {
  readonly side: number;

  constructor(
    /** The length of a side. */
    readonly metres: number,
    /** In metres. */
    readonly height: NoiseField,
    /** 0 is the layer's colour, and −1 is black. */
    readonly tone: NoiseField,
    /** From about −1, bluer and greener, to 1, redder. */
    readonly warmth: NoiseField,
  ) {
    this.side = Math.sqrt(height.length);
  }

  /** Lays pieces down at random places and angles. `make` is told the texel, and may decline. The highest shows. */
  strew(count: number, seed: number, make: (random: Random, index: number) => Piece | undefined): this {
    const { side } = this;
    for (let piece = 0; piece < count; piece++) {
      let drawn = 0;
      const random = () => randomAt(piece, drawn++, seed);
      const [x, y, east, south] = [side * random(), side * random(), random() - 0.5, random() - 0.5];
      const made = make(random, Math.floor(y) * side + Math.floor(x));
      const reach = Math.sqrt(east * east + south * south);
      if (made) this.lay(made, x, y, east / reach, south / reach);
    }
    return this;
  }

  /** Hollows are darkened by `occlusion`, and slopes are scaled by `steepness`. The colour averages `OWN_COLOR`. */
  toMaps({ roughness, occlusion, steepness = 1, yellowing = 0.17 }: Finish): LayerMaps {
    const { side, height, tone, warmth } = this;
    const around = blurred(height, side, Math.max(1, side >> 6));
    const [middle, spread] = [meanOf(height), spreadOf(height)];
    const bulge = height.map((own, index) => own - around[index]);
    const usualBulge = spreadOf(bulge);
    const light = tone.map(
      (own, index) => (1 + own) * (1 + occlusion * clamp(bulge[index] / usualBulge, -2.5, 1)),
    );
    const [usualLight, usualWarmth] = [meanOf(light), meanOf(warmth)];
    const colorHeight = new Uint8ClampedArray(4 * height.length);
    const normalRoughness = new Uint8ClampedArray(4 * height.length);
    const [last, perRise] = [side - 1, (steepness * side) / this.metres / 2];
    for (let index = 0; index < height.length; index++) {
      const [x, at] = [index & last, 4 * index];
      const [row, grey] = [index - x, (OWN_COLOR * light[index]) / usualLight];
      const warm = warmth[index] - usualWarmth;
      colorHeight[at] = grey * (1 + 0.24 * warm);
      colorHeight[at + 1] = grey;
      colorHeight[at + 2] = grey * (1 - yellowing * warm);
      colorHeight[at + 3] = 128 + (52 * (height[index] - middle)) / spread;
      const west = height[row + ((x - 1) & last)] - height[row + ((x + 1) & last)];
      const north =
        height[(index + side) & (height.length - 1)] - height[(index - side) & (height.length - 1)];
      const right = clamp(west * perRise, -1.5, 1.5);
      const up = clamp(north * perRise, -1.5, 1.5);
      const scale = 127.5 / Math.sqrt(right * right + up * up + 1);
      normalRoughness[at] = 127.5 + right * scale;
      normalRoughness[at + 1] = 127.5 + up * scale;
      normalRoughness[at + 2] = 127.5 + scale;
      normalRoughness[at + 3] = 255 * (roughness - (0.04 * bulge[index]) / usualBulge);
    }
    return {
      side,
      colorHeight: new Uint8Array(colorHeight.buffer),
      normalRoughness: new Uint8Array(normalRoughness.buffer),
    };
  }

  private lay(piece: Piece, x: number, y: number, east: number, south: number): void {
    const { side, height, tone, warmth } = this;
    const { shape, base, fade = 0 } = piece;
    const [long, wide] = [piece.length, piece.width].map((metres) => (metres * side) / this.metres / 2);
    const reachX = long * Math.abs(east) + wide * Math.abs(south);
    const reachY = long * Math.abs(south) + wide * Math.abs(east);
    for (let row = Math.ceil(y - reachY); row <= y + reachY; row++) {
      for (let column = Math.ceil(x - reachX); column <= x + reachX; column++) {
        const across = ((row - y) * east - (column - x) * south) / wide;
        if (across * across > 1) continue;
        const along = ((column - x) * east + (row - y) * south) / long;
        const rise = along * along > 1 ? -1 : shape(along, across);
        const index = (row & (side - 1)) * side + (column & (side - 1));
        if (rise < 0 || base + rise < height[index]) continue;
        height[index] = base + rise;
        tone[index] = piece.tone + fade * along;
        warmth[index] = piece.warmth;
      }
    }
  }
}

export interface Finish {
  readonly roughness: number;
  readonly occlusion: number;
  readonly steepness?: number;
  /** How much blue a warm texel loses. */
  readonly yellowing?: number;
}

function meanOf(field: NoiseField): number {
  let total = 0;
  for (let index = 0; index < field.length; index++) total += field[index];
  return total / field.length;
}

/** The standard deviation, but never zero. */
function spreadOf(field: NoiseField): number {
  const mean = meanOf(field);
  let total = 0;
  for (let index = 0; index < field.length; index++) total += (field[index] - mean) * (field[index] - mean);
  return Math.sqrt(total / field.length) || 1;
}

/** The mean of the square around each texel. Each pass blurs the rows and writes them as columns. */
function blurred(field: NoiseField, side: number, reach: number): NoiseField {
  const pass = (from: NoiseField) => {
    const to = new Float32Array(from.length);
    for (let y = 0; y < side; y++) {
      const row = y * side;
      let total = 0;
      for (let x = -reach; x <= reach; x++) total += from[row + (x & (side - 1))];
      for (let x = 0; x < side; x++) {
        to[x * side + y] = total / (2 * reach + 1);
        total += from[row + ((x + reach + 1) & (side - 1))] - from[row + ((x - reach) & (side - 1))];
      }
    }
    return to;
  };
  return pass(pass(field));
}
