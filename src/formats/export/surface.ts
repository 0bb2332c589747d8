/** The paint as engines need it: weights that sum to one, with the automatic texturing baked in. */
import { channelsOf } from '../../terrain/paint/layers.js';
import { smoothstep } from '../../terrain/presets/noise.js';
import { PAINT_LAYERS } from '../../terrain/source.js';
import type { ExportScene } from '../export-scene.js';
import type { HeightRange } from '../grid.js';
import { type ExportGrid, normalAt } from './export-grid.js';

const [GRASS, SAND, ROCK, SNOW] = [0, 1, 2, 3];

/** Snow starts this far above the lowest dry land, or on taller land this share of the way up, as in the editor. */
const SNOW_METRES = 64;
const SNOW_SHARE = 0.72;

/** What the automatic texturing depends on. */
export interface Climate {
  readonly scene: Pick<ExportScene, 'sea' | 'seaLevel'>;
  readonly landRange: HeightRange;
}

/** Eight weights a vertex that sum to 255. */
export function bakeWeights(grid: ExportGrid, cell: number, { scene, landRange }: Climate): Uint8Array {
  const lowest = Math.max(landRange[0], scene.seaLevel);
  const snowLine = lowest + Math.max(SNOW_METRES, SNOW_SHARE * (landRange[1] - lowest));
  const { width, height, values, paint } = grid;
  const weights = paint ? paint.slice() : new Uint8Array(values.length * PAINT_LAYERS);
  for (let z = 0, i = 0; z < height; z++) {
    for (let x = 0; x < width; x++, i++) {
      const at = i * PAINT_LAYERS;
      let rest = 255;
      if (paint) for (let layer = 0; layer < PAINT_LAYERS; layer++) rest -= paint[at + layer];
      const aboveSnow = values[i] - snowLine || -Infinity;
      const steepness = 1 - normalAt(grid, x, z, cell)[1];
      const snowHolds = smoothstep(0.42, 0.34, steepness - 0.1 * smoothstep(0, 30, aboveSnow));
      const snow = Math.round(rest * smoothstep(-1, 2, aboveSnow) * snowHolds);
      const rock = Math.round(
        (rest - snow) * smoothstep(0.19, 0.25, steepness + 0.16 * smoothstep(-28, 2, aboveSnow)),
      );
      const shore = scene.sea ? smoothstep(2.6, 1.7, values[i] - scene.seaLevel || 0) : 0;
      const sand = Math.round((rest - snow - rock) * shore);
      weights[at + ROCK] += rock;
      weights[at + SNOW] += snow;
      weights[at + SAND] += sand;
      weights[at + GRASS] += rest - rock - snow - sand;
    }
  }
  return weights;
}

/** sRGB, three bytes a vertex. */
export function bakeColours(weights: Uint8Array, layers: ExportScene['layers']): Uint8Array {
  const palette = layers.map(({ color }) => channelsOf(color));
  const colours = new Uint8Array((weights.length / PAINT_LAYERS) * 3);
  for (let from = 0, to = 0; to < colours.length; from += PAINT_LAYERS, to += 3) {
    let [red, green, blue] = [127, 127, 127];
    for (let layer = 0; layer < PAINT_LAYERS; layer++) {
      const weight = weights[from + layer];
      if (weight === 0) continue;
      red += weight * palette[layer][0];
      green += weight * palette[layer][1];
      blue += weight * palette[layer][2];
    }
    colours[to] = red / 255;
    colours[to + 1] = green / 255;
    colours[to + 2] = blue / 255;
  }
  return colours;
}

/** `count` layers from `first` on, interleaved. */
export function surfaceLayersOf(weights: Uint8Array, first: number, count: number): Uint8Array {
  const picked = new Uint8Array((weights.length / PAINT_LAYERS) * count);
  for (let from = first, to = 0; to < picked.length; from += PAINT_LAYERS) {
    for (let layer = 0; layer < count; layer++) picked[to++] = weights[from + layer];
  }
  return picked;
}

/** `width` × `height` entries of `channels` bytes, each copied from the entry that `pick` names. */
export function gather(
  source: Uint8Array,
  channels: number,
  [width, height]: readonly [number, number],
  pick: (x: number, z: number) => number,
): Uint8Array {
  const result = new Uint8Array(width * height * channels);
  for (let z = 0, to = 0; z < height; z++) {
    for (let x = 0; x < width; x++) {
      const from = pick(x, z) * channels;
      for (let channel = 0; channel < channels; channel++) result[to++] = source[from + channel];
    }
  }
  return result;
}
