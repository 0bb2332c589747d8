/** A chunk's colour picture, seen from above: the layers' textures blended as the view does, under the colour map. */
import { clamp } from '../../../base/clamp.js';
import { mix } from '../../../base/interpolation.js';
import type { Pixels } from '../../../objects/types.js';
import { randomAt } from '../../../terrain/paint/fields.js';
import { channelsOf } from '../../../terrain/paint/layers.js';
import { PAINT_LAYERS } from '../../../terrain/source.js';
import type { SceneColorMap, SceneTexture } from '../../export-scene.js';
import { decodePicture } from '../../textures/decode.js';
import { layerMapsOf } from '../../textures/exported.js';
import { channelsFrom, encodeOpaque, resized, squared } from '../../textures/pixels.js';
import type { ExportFrame } from '../frame.js';
import { memoized, memoizedOnLand } from '../memo.js';
import { encodePng } from '../png.js';
import { bakeWeights, weightInputsOf } from '../surface.js';
import { CHUNK_CELLS, type OpenChunk } from './chunks.js';

/** As in the view: how decisively the higher layer shows where two meet, and the weight below which one does not. */
const HEIGHT_CONTRAST = 11;
const LEAST_WEIGHT = 0.03 * 255;
/** A built-in pattern that repeats within this many texels would show as a grid, so each repeat is shifted at random. */
const MAX_SHUFFLED_SIDE = 16;
/** Larger pictures are JPEGs. */
const MAX_PNG_SIZE = 1024;

/** One repeat of a layer at the picture's resolution. */
interface Repeat {
  readonly side: number;
  readonly texelsPerMetre: number;
  readonly isShuffled: boolean;
  /** Four numbers a texel: its tinted light, and how strongly its height makes it show. */
  readonly texels: Float32Array;
}

async function repeatOf(texture: SceneTexture, texelMetres: number): Promise<Repeat> {
  const wanted = Math.max(1, Math.round(texture.size / texelMetres));
  const pictures = texture.pictures.filter(({ role }) => role === 'color' || role === 'height');
  const maps = await layerMapsOf(
    pictures.length > 0 ? { ...texture, pictures } : texture,
    wanted > 64 ? 256 : 64,
  );
  const side = Math.min(wanted, maps.side);
  const full = { width: maps.side, height: maps.side, channels: 4, fullScale: 255, data: maps.colorHeight };
  const { data } = side === maps.side ? full : squared(full, side);
  let meanHeight = 0;
  for (let at = 3; at < data.length; at += 4) meanHeight += data[at] / (side * side);
  const tint = channelsOf(texture.tint);
  const texels = Float32Array.from(data, (value, at) =>
    at % 4 === 3
      ? 2 ** ((HEIGHT_CONTRAST * (value - meanHeight)) / 255)
      : ((value * tint[at % 4]) / 255) ** 2,
  );
  const isShuffled = texture.pictures.length === 0 && side <= MAX_SHUFFLED_SIDE;
  return { side, texelsPerMetre: side / texture.size, isShuffled, texels };
}

/** Where each column, or each row, of the picture lies. */
function axisOf(vertices: number, texels: number, corner: number, cell: number) {
  const places = Float64Array.from({ length: texels }, (_, at) => ((at + 0.5) * vertices) / texels - 0.5);
  const before = Int32Array.from(places, (place) => clamp(Math.floor(place), 0, vertices - 2));
  return {
    before,
    /** From that vertex to the next, from 0 to 1. */
    way: places.map((place, at) => clamp(place - before[at], 0, 1)),
    metres: places.map((place) => corner + place * cell),
  };
}

type Axis = ReturnType<typeof axisOf>;

/** Reads a layer's repeats along the rows of a picture. */
class LayerRows {
  /** For each column: which repeat it lies in, and its texel there. */
  private readonly across: Int32Array;
  private readonly within: Int32Array;
  /** For each column, how far its repeat is shifted, in the row of repeats `down`. */
  private readonly shifts: Int32Array;
  private down = NaN;

  constructor(
    private readonly repeat: Repeat,
    private readonly columns: Axis,
  ) {
    const texels = columns.metres.map((x) => Math.floor(x * repeat.texelsPerMetre));
    this.across = Int32Array.from(texels, (texel) => Math.floor(texel / repeat.side));
    this.within = Int32Array.from(texels, (texel, x) => texel - this.across[x] * repeat.side);
    this.shifts = new Int32Array(texels.length);
  }

  /** Adds the row at `z` metres to the sums: light times weight for each channel, and the weight. */
  addTo(sums: Float32Array, weights: Float32Array, z: number): void {
    const { side, texelsPerMetre, texels } = this.repeat;
    const { before, way } = this.columns;
    const { within, shifts } = this;
    const row = Math.floor(z * texelsPerMetre);
    this.moveTo(Math.floor(row / side));
    const [first, count] = [((row - this.down * side) * side) | 0, side * side];
    for (let x = 0; x < before.length; x++) {
      const share = mix(weights[before[x]], weights[before[x] + 1], way[x]) - LEAST_WEIGHT;
      if (share <= 0) continue;
      const texel = first + within[x] + shifts[x];
      const at = 4 * (texel < count ? texel : texel - count);
      const weight = share * share * texels[at + 3];
      sums[4 * x] += weight * texels[at];
      sums[4 * x + 1] += weight * texels[at + 1];
      sums[4 * x + 2] += weight * texels[at + 2];
      sums[4 * x + 3] += weight;
    }
  }

  private moveTo(down: number): void {
    const { side, isShuffled } = this.repeat;
    if (isShuffled && down !== this.down) {
      for (let x = 0; x < this.shifts.length; x++)
        this.shifts[x] = Math.floor(randomAt(this.across[x], down, 0) * side * side);
    }
    this.down = down;
  }
}

/** One layer's weights between two rows of vertices. Returns whether it shows anywhere there. */
function readRow(row: Float32Array, weights: Uint8Array, first: number, way: number): boolean {
  const stride = row.length * PAINT_LAYERS;
  let most = 0;
  for (let x = 0, at = first; x < row.length; x++, at += PAINT_LAYERS) {
    row[x] = mix(weights[at], weights[at + stride], way);
    most |= weights[at] | weights[at + stride];
  }
  return most > LEAST_WEIGHT;
}

function showsAnywhere(weights: Uint8Array, layer: number): boolean {
  for (let at = layer; at < weights.length; at += PAINT_LAYERS) if (weights[at] > LEAST_WEIGHT) return true;
  return false;
}

function divideByWeights(sums: Float32Array): void {
  for (let at = 0; at < sums.length; at += 4) {
    const weight = sums[at + 3];
    sums[at] /= weight;
    sums[at + 1] /= weight;
    sums[at + 2] /= weight;
    sums[at + 3] = 1;
  }
}

function storeLight(row: Uint8ClampedArray, light: Float32Array): void {
  for (let at = 0; at < light.length; at++) row[at] = Math.sqrt(light[at]);
}

/** The colour map takes the place of the layers' colours in one row of light, as far as its strength and alpha say. */
function addColorMap(
  light: Float32Array,
  map: SceneColorMap,
  pixels: Pixels,
  columns: Axis,
  z: number,
): void {
  const { width, height, data } = pixels;
  const [west, north, east, south] = map.region;
  if (z < north || z > south) return;
  const v = clamp(((z - north) / (south - north)) * height - 0.5, 0, height - 1.001);
  for (const [x, metres] of columns.metres.entries()) {
    if (metres < west || metres > east) continue;
    const u = clamp(((metres - west) / (east - west)) * width - 0.5, 0, width - 1.001);
    const first = 4 * (Math.floor(v) * width + Math.floor(u));
    const along = (at: number) => mix(data[at], data[at + 4], u % 1);
    const read = (channel: number) => mix(along(first + channel), along(first + 4 * width + channel), v % 1);
    const share = (map.strength * read(3)) / 255;
    for (let channel = 0; channel < 3; channel++)
      light[4 * x + channel] = mix(light[4 * x + channel], read(channel) ** 2, share);
  }
}

async function pixelsOf(map: SceneColorMap): Promise<Pixels> {
  const picture = await decodePicture(map);
  return resized(picture, Math.max(2, picture.width), Math.max(2, picture.height));
}

async function bake(frame: ExportFrame, { grid, corner }: OpenChunk, size: number): Promise<Pixels> {
  const { cell, textures, colorMap } = frame.scene;
  const perCell = size / CHUNK_CELLS;
  const [width, height] = [grid.width, grid.height].map((vertices) => Math.min(size, vertices * perCell));
  const [columns, rows] = [
    axisOf(grid.width, width, corner.x, cell),
    axisOf(grid.height, height, corner.z, cell),
  ];
  const weights = bakeWeights(grid, cell, frame, corner);
  const layers = new Map<number, LayerRows>();
  for (const [layer, texture] of textures.entries()) {
    if (!showsAnywhere(weights, layer)) continue;
    const texelMetres = cell / perCell;
    const repeat = await memoized(texture, 'repeat', texelMetres, () => repeatOf(texture, texelMetres));
    layers.set(layer, new LayerRows(repeat, columns));
  }
  const mapPixels = colorMap && (await memoized(colorMap, 'pixels', undefined, () => pixelsOf(colorMap)));

  const data = new Uint8ClampedArray(4 * width * height);
  const [light, rowWeights] = [new Float32Array(4 * width), new Float32Array(grid.width)];
  const stride = grid.width * PAINT_LAYERS;
  for (let y = 0; y < height; y++) {
    light.fill(0);
    for (const [layer, layerRows] of layers) {
      if (readRow(rowWeights, weights, rows.before[y] * stride + layer, rows.way[y]))
        layerRows.addTo(light, rowWeights, rows.metres[y]);
    }
    divideByWeights(light);
    if (mapPixels) addColorMap(light, colorMap, mapPixels, columns, rows.metres[y]);
    storeLight(data.subarray(y * light.length), light);
  }
  return { width, height, data };
}

/** A PNG or JPEG of the chunk's `grid`, at most `size` texels a side. Nobody may change the bytes. */
export function chunkPicture(frame: ExportFrame, chunk: OpenChunk, size: number): Promise<Uint8Array> {
  const { scene } = frame;
  const inputs = [size, scene.cell, scene.textures, scene.colorMap, weightInputsOf(frame)];
  return memoizedOnLand(scene, chunk.window, `picture ${chunk.name}`, inputs, async () => {
    const pixels = await bake(frame, chunk, size);
    if (size > MAX_PNG_SIZE) return encodeOpaque(pixels);
    return encodePng(pixels.width, pixels.height, channelsFrom(pixels.data, 0, 3));
  });
}
