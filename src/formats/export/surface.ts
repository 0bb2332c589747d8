/** The paint as engines need it: weights that sum to one, with the automatic texturing baked in. */
import { channelsOf } from '../../terrain/paint/layers.js';
import {
  automaticSnowLine,
  DEFAULT_TEXTURING,
  layerWeigher,
  SNOW_REACH,
  type Texturing,
  thresholdsOf,
} from '../../terrain/paint/texturing.js';
import { PAINT_LAYERS } from '../../terrain/source.js';
import type { ExportScene } from '../export-scene.js';
import type { HeightRange } from '../grid.js';
import { type ExportGrid, normalAt } from './export-grid.js';

/** What the layers of unpainted ground depend on. */
export interface ExportClimate {
  readonly scene: Pick<ExportScene, 'sea' | 'seaLevel' | 'texturing'>;
  readonly landRange: HeightRange;
}

/** A world with no rules or settings exports what it always has, although there a hidden sea moves the snow. */
const releasedTexturing = ({ scene: { seaLevel }, landRange }: ExportClimate): Texturing => ({
  ...DEFAULT_TEXTURING,
  snowLine: automaticSnowLine({ sea: true, seaLevel, landRange }),
});

function climateOf(climate: ExportClimate) {
  const { sea, seaLevel, texturing = releasedTexturing(climate) } = climate.scene;
  return { sea, seaLevel, texturing, landRange: climate.landRange };
}

/**
 * All that `bakeWeights` takes from the climate, for land no higher than `highest`. Most changes to the land's range
 * leave it as it is.
 */
export function weightInputsOf(climate: ExportClimate, highest = Infinity): unknown {
  const thresholds = thresholdsOf(climateOf(climate));
  return { ...thresholds, snowLine: Math.min(thresholds.snowLine, highest + SNOW_REACH) };
}

/** Eight weights a vertex that sum to 255. `corner` is the place of the grid's first vertex in the world, in metres. */
export function bakeWeights(
  grid: ExportGrid,
  cell: number,
  climate: ExportClimate,
  corner: { readonly x: number; readonly z: number },
): Uint8Array {
  const weigh = layerWeigher(climateOf(climate));
  const { width, height, values, paint } = grid;
  const weights = paint ? paint.slice() : new Uint8Array(values.length * PAINT_LAYERS);
  for (let z = 0, i = 0; z < height; z++) {
    for (let x = 0; x < width; x++, i++) {
      const upness = normalAt(grid, x, z, cell)[1];
      weigh(weights, i * PAINT_LAYERS, corner.x + x * cell, values[i], corner.z + z * cell, upness);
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
