/** Splat maps as paint. Each channel of each picture is the weight of the next layer. */
import { clamp } from '../../base/clamp.js';
import { InputError } from '../../base/input-error.js';
import { encodePaintAsset } from '../../terrain/height-asset.js';
import { PAINT_LAYERS } from '../../terrain/source.js';
import { type Grid, type Lattice } from '../grid.js';
import type { Picture } from '../read/picture.js';
import type { ImportOptions } from './options.js';
import { type Channel, channelsOfSplats } from './splat-channels.js';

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
    channelsOfSplats(pictures, options.ignoreAlpha).forEach(({ channels, places, remark }, index) => {
      const [{ name }, first, count] = [pictures[index], this.channels.length, channels.length];
      if (first + count > PAINT_LAYERS) {
        const what = count === 1 ? 'it' : `its ${count} channels`;
        throw new InputError(`${name}: ${what} would paint past the last of the ${PAINT_LAYERS} layers.`);
      }
      for (let place = 0; place < places; place++) this.channels.push(channels.at(place));
      const layers = count === 1 ? `layer ${first}` : `layers ${first} to ${first + count - 1}`;
      this.notes.push(`${name} paints ${layers}${remark ? `; ${remark}` : ''}.`);
    });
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
    const { picture, index, opacity } = channel;
    const { data, channels, fullScale } = picture;
    const pixel = (at: number, samples: number, pixels: number) =>
      Math.round(clamp(at / (samples - 1), 0, 1) * (pixels - 1));
    const columns = Array.from({ length: width }, (_, i) =>
      pixel(x + i * stepX, this.size.width, picture.width),
    );
    for (let j = 0; j < height; j++) {
      const fromTop = pixel(z + j * stepZ, this.size.height, picture.height);
      const row = (this.options.flip ? picture.height - 1 - fromTop : fromTop) * picture.width;
      for (let i = 0; i < width; i++) {
        const at = (row + columns[i]) * channels;
        const shown = opacity === undefined ? 1 : data[at + opacity] / fullScale;
        plane[j * width + i] = Math.round((255 * shown * data[at + index]) / fullScale);
      }
    }
    return plane;
  }
}
