/** The layers' looks and the colour map, as the ground's shader takes them. */
import { Signal } from '../../base/signal.js';
import type { Point3 } from '../../base/vectors.js';
import type { LayerMaps } from '../../terrain/paint/layer-maps.js';
import { BUILT_IN_SIZES, DEFAULT_LAYERS, MATERIALS, vividnessOf } from '../../terrain/paint/layers.js';
import { linearColor } from '../color.js';
import { modulo } from '../frame.js';
import { BLANK, type GpuPictures, type Uniforms } from '../gpu.js';
import { SHUFFLE_PERIOD } from '../shaders/layers.js';
import type { ColorMap, LayerLook } from './layer-look.js';
import type { TextureMaker } from './texture-maker.js';

/** The custom maps hold at most this many texels of each kind: four layers at 2048², which take 179 MB. */
const MAX_TEXELS = 4 * 2048 * 2048;
const MEAN_SAMPLES = 4096;
const BUILT_IN_MEAN = [128 / 255, 128 / 255, 128 / 255, 128 / 255];
const NO_MAPS: GpuPictures = { side: 1, slices: [new Uint8Array(4)] };

/** From 0 to 1 in each channel of the colour and height. Never zero, since the shader divides by it. */
function meanOf({ colorHeight, side }: LayerMaps): number[] {
  const totals = [1, 1, 1, 1];
  for (let sample = 0; sample < MEAN_SAMPLES; sample++) {
    // These steps spread the samples evenly, and fall in with no pattern's period.
    const [x, y] = [0.7548776662, 0.569840291].map((step) => Math.floor(((sample * step) % 1) * side));
    for (let channel = 0; channel < 4; channel++)
      totals[channel] += colorHeight[4 * (y * side + x) + channel];
  }
  return totals.map((total) => total / 255 / MEAN_SAMPLES);
}

/** One texture array of custom maps, all brought to one side. */
interface Stack {
  readonly side: number;
  readonly slices: (Uint8Array | undefined)[];
  /** For each pair of slices, the maps that they were made from. */
  readonly held: ({ readonly maps: LayerMaps; readonly mean: number[] } | undefined)[];
}

export class LayerTextures {
  readonly changed = new Signal();
  colorMap?: ColorMap;
  isSettled = true;
  private looks: readonly LayerLook[] = DEFAULT_LAYERS;
  private stack?: Stack;

  constructor(
    private readonly maker: TextureMaker,
    private readonly maxSide: number,
  ) {}

  get hasCustomMaps(): boolean {
    return this.stack !== undefined;
  }

  /** The metres of the widest repeat. */
  get largestSize(): number {
    return Math.max(...this.looks.map((_, layer) => this.sizeOf(layer)));
  }

  setLooks(looks: readonly LayerLook[]): void {
    this.looks = looks;
    this.changed.emit();
    if (this.isSettled) void this.fillStack();
  }

  uniformsFrom(eye: Point3): Uniforms {
    const layers = this.looks.map((look, layer) => this.uniformsOf(look, layer, eye));
    return {
      builtInMaps: this.maker.builtInMaps,
      customMaps: this.stack ?? NO_MAPS,
      layerColors: layers.flatMap(({ color }) => color),
      layerMeans: layers.flatMap(({ mean }) => mean),
      layerPlaces: layers.flatMap(({ place }) => place),
      layerSources: layers.flatMap(({ source }) => source),
      ...this.colorMapUniforms(eye),
    };
  }

  private sizeOf(layer: number): number {
    return this.looks[layer].size ?? BUILT_IN_SIZES[MATERIALS[layer]];
  }

  private uniformsOf({ color, tint = '#ffffff', maps }: LayerLook, layer: number, eye: Point3) {
    const slot = maps ? (this.stack?.held.findIndex((held) => held?.maps === maps) ?? -1) : -1;
    const mean = this.stack?.held[slot]?.mean;
    const own = mean?.map((value) => value * value) ?? linearColor(color);
    const size = this.sizeOf(layer);
    // Shuffling would break the lines of bricks and tiles.
    const isShuffled = Number(MATERIALS[layer] !== 'paving');
    return {
      color: [
        ...linearColor(tint).map((share, channel) => share * own[channel]),
        mean ? 0 : vividnessOf(color),
      ],
      mean: mean ?? BUILT_IN_MEAN,
      place: [...[eye.x, eye.y, eye.z].map((metres) => modulo(metres / size, SHUFFLE_PERIOD)), 1 / size],
      source: mean ? [2 * slot, 1, isShuffled] : [2 * layer, 0, isShuffled],
    };
  }

  private colorMapUniforms(eye: Point3): Uniforms {
    if (!this.colorMap) return { colorMap: BLANK, colorMapStrength: 0 };
    const { picture, bounds, strength } = this.colorMap;
    const [width, depth] = [bounds.maxX - bounds.minX, bounds.maxZ - bounds.minZ];
    return {
      colorMap: { width: picture.width, height: picture.height, data: picture.data, filter: 'mipmap' },
      colorMapPlace: [1 / width, 1 / depth, (eye.x - bounds.minX) / width, (eye.z - bounds.minZ) / depth],
      colorMapStrength: strength,
    };
  }

  /** Brings in one layer at a time, with a pause after each, so that no frame has to upload them all. */
  private async fillStack(): Promise<void> {
    this.isSettled = false;
    for (;;) {
      const wanted = [...new Set(this.looks.flatMap(({ maps }) => maps ?? []))];
      const stack = (this.stack = this.stackFor(wanted));
      const maps = wanted.find((each) => !stack?.held.some((held) => held?.maps === each));
      if (!stack || !maps) break;
      const fitted = maps.side === stack.side ? maps : await this.maker.resize(maps, stack.side);
      if (!fitted) break;
      const slot = stack.held.findIndex((held) => !held || !wanted.includes(held.maps));
      stack.held[slot] = { maps, mean: meanOf(fitted) };
      stack.slices.splice(2 * slot, 2, fitted.colorHeight, fitted.normalRoughness);
      this.changed.emit();
      await new Promise((resolve) => setTimeout(resolve, 30));
    }
    this.isSettled = true;
  }

  /** The present stack if it suits these maps, or else an empty one. It grows in doublings, so that is seldom. */
  private stackFor(wanted: readonly LayerMaps[]): Stack | undefined {
    if (wanted.length === 0) return undefined;
    const count = 2 ** Math.ceil(Math.log2(wanted.length));
    let side = Math.min(this.maxSide, Math.max(...wanted.map((maps) => maps.side)));
    while (count * side * side > MAX_TEXELS) side /= 2;
    if (this.stack?.side === side && this.stack.held.length === count) return this.stack;
    return { side, slices: Array.from({ length: 2 * count }), held: Array.from({ length: count }) };
  }
}
