/** Splat maps as paint. Each channel of each picture is the weight of the next layer. */
import { clamp } from '../../base/clamp.js';
import { InputError } from '../../base/input-error.js';
import { encodePaintAsset } from '../../terrain/height-asset.js';
import { PAINT_LAYERS } from '../../terrain/source.js';
import { type Grid, type Lattice } from '../grid.js';
import type { Picture } from '../read/picture.js';
import type { ImportOptions } from './options.js';

interface Channel {
  readonly picture: Picture;
  readonly index: number;
}

function everyPixel({ data, channels }: Picture, holds: (at: number) => boolean): boolean {
  for (let at = 0; at < data.length; at += channels) if (!holds(at)) return false;
  return true;
}

/** Grey is one layer. Alpha is a layer unless it is full everywhere, as painting programs leave it. */
function layerCount(picture: Picture): number {
  const { data, channels, fullScale } = picture;
  if (channels < 3) return 1;
  const isOpaque = channels === 3 || everyPixel(picture, (at) => data[at + 3] === fullScale);
  if (!isOpaque) return 4;
  const isBlack = everyPixel(picture, (at) => data[at] + data[at + 1] + data[at + 2] === 0);
  if (isBlack) return channels;
  return everyPixel(picture, (at) => data[at] === data[at + 1] && data[at] === data[at + 2]) ? 1 : 3;
}

export class Splat {
  readonly notes: string[] = [];
  private readonly channels: (Channel | undefined)[];

  /** The pictures cover a heightmap of `size` samples, corner to corner. */
  constructor(
    pictures: readonly (Picture & { name: string })[],
    private readonly size: Omit<Grid, 'values'>,
    private readonly options: ImportOptions,
  ) {
    this.channels = Array.from({ length: options.firstLayer ?? 0 }, () => undefined);
    for (const picture of pictures) {
      const [first, count] = [this.channels.length, layerCount(picture)];
      if (first + count > PAINT_LAYERS) {
        throw new InputError(
          `${picture.name}: its ${count} channels would paint past the last of the ${PAINT_LAYERS} layers.`,
        );
      }
      for (let index = 0; index < count; index++) this.channels.push({ picture, index });
      // An opaque RGBA map keeps its four places, so that the next map starts at layer 4.
      if (count === 3 && picture.channels === 4) this.channels.push(undefined);
      this.notes.push(
        `${picture.name} paints ${count === 1 ? `layer ${first}` : `layers ${first} to ${first + count - 1}`}.`,
      );
    }
  }

  /** Eight planes of weights for these places among the heightmap's samples. They sum to at most 255. */
  weights(lattice: Lattice): Int32Array[] {
    const layers = Array.from({ length: PAINT_LAYERS }, (_, layer) =>
      this.plane(this.channels[layer], lattice),
    );
    for (let i = 0; i < lattice.width * lattice.height; i++) {
      let sum = 0;
      for (const plane of layers) sum += plane[i];
      if (sum > 255) for (const plane of layers) plane[i] = (plane[i] * 255) / sum;
    }
    return layers;
  }

  asset(lattice: Lattice): Uint8Array {
    return encodePaintAsset(this.weights(lattice), lattice.width);
  }

  private plane(channel: Channel | undefined, { width, height, x, z, stepX, stepZ }: Lattice): Int32Array {
    const plane = new Int32Array(width * height);
    if (!channel) return plane;
    const { picture, index } = channel;
    const pixel = (at: number, samples: number, pixels: number) =>
      Math.round(clamp(at / (samples - 1), 0, 1) * (pixels - 1));
    const columns = Array.from({ length: width }, (_, i) =>
      pixel(x + i * stepX, this.size.width, picture.width),
    );
    for (let j = 0; j < height; j++) {
      const fromTop = pixel(z + j * stepZ, this.size.height, picture.height);
      const row = (this.options.flip ? picture.height - 1 - fromTop : fromTop) * picture.width;
      for (let i = 0; i < width; i++) {
        plane[j * width + i] = Math.round(
          (255 * picture.data[(row + columns[i]) * picture.channels + index]) / picture.fullScale,
        );
      }
    }
    return plane;
  }
}
