/** The paint and the holes of our own exports, from the maps that each engine takes. */
import { InputError } from '../../base/input-error.js';
import { PAINT_LAYERS } from '../../terrain/source.js';
import type { NamedFile } from '../files.js';
import { decodeAnyPicture } from './decode-picture.js';
import type { Heightmap, Surface } from './heightmap.js';
import { type Description, DESCRIPTION_NAME, type ExportedTile, fileOfExport } from './own-export.js';
import type { PictureSamples } from './picture.js';

/** What one tile's maps say about its sample in column `x` and row `z`. */
interface TileReader {
  readonly weight: (x: number, z: number, layer: number) => number;
  readonly isHidden: (x: number, z: number) => boolean;
}

const byteAt = ({ data, width, channels, fullScale }: PictureSamples, x: number, z: number, channel = 0) =>
  channel < channels ? Math.round((255 * data[(z * width + x) * channels + channel]) / fullScale) : 0;

/** Each undoes the `write` of the preset of that name. */
const READERS: Partial<Record<string, (paint: PictureSamples[], holes: PictureSamples) => TileReader>> = {
  unity(paint, holes) {
    // Its maps have a texel for each cell, and the splat maps' outer texels lie on the terrain's edges.
    const texel = (sample: number) => Math.round((sample * (holes.width - 1)) / holes.width);
    return {
      weight: (x, z, layer) => byteAt(paint[layer >> 2], texel(x), texel(z), layer & 3),
      isHidden: (x, z) => x === holes.width || z === holes.height || byteAt(holes, x, z) < 128,
    };
  },
  unreal: (paint, holes) => ({
    weight: (x, z, layer) => byteAt(paint[layer], x, z),
    isHidden: (x, z) => byteAt(holes, x, z) >= 128,
  }),
  hterrain: (paint, holes) => ({
    weight: (x, z, layer) => byteAt(paint[layer >> 2], x, z, layer & 3),
    isHidden: (x, z) => holes.channels === 4 && byteAt(holes, x, z, 3) < 128,
  }),
  terrain3d(_, { data, width, channels }) {
    const bits = new Uint32Array(Float32Array.from(data).buffer);
    const controlAt = (x: number, z: number) => bits[(z * width + x) * channels];
    return {
      weight(x, z, layer) {
        const control = controlAt(x, z);
        const [base, overlay, blend] = [control >>> 27, (control >>> 22) & 31, (control >>> 14) & 255];
        return (layer === base ? 255 - blend : 0) + (layer === overlay ? blend : 0);
      },
      isHidden: (x, z) => (controlAt(x, z) & 4) > 0,
    };
  },
};

const PAINT_MAPS: Partial<Record<string, number>> = {
  unity: 2,
  unreal: PAINT_LAYERS,
  hterrain: 2,
  terrain3d: 1,
};

async function readerOf(tile: ExportedTile, { preset, size }: Description, files: readonly NamedFile[]) {
  const [width, height] = size.map((samples) => (preset === 'unity' ? samples - 1 : samples));
  const maps = new Map<string, PictureSamples>();
  for (const name of new Set([...tile.paint, tile.holes])) {
    const map = await decodeAnyPicture(fileOfExport(files, name)!);
    if (map.width !== width || map.height !== height)
      throw new InputError(`${name} is not the ${width}×${height} that ${DESCRIPTION_NAME} says.`);
    maps.set(name, map);
  }
  return READERS[preset]!(
    tile.paint.map((name) => maps.get(name)!),
    maps.get(tile.holes)!,
  );
}

/**
 * Most engines hide vertices, and where no block is, the export lays them flat at the bottom of its range. The
 * cells north and west of those have a corner on the land, and would come back as a cliff.
 */
function openGaps(holes: Uint8Array, { width, values, unitless }: Heightmap, minHeight: number): void {
  const bottom = unitless ? 0 : Math.fround(minHeight);
  const hidden = holes.slice();
  const isLow = (i: number) => hidden[i] === 1 && values[i] === bottom;
  const isLand = (i: number) => hidden[i] === 0 && values[i] > bottom;
  for (let i = 0; i < holes.length; i++) {
    if (!isLow(i) || !(isLow(i - 1) || isLow(i + 1)) || !(isLow(i - width) || isLow(i + width))) continue;
    const cells = i % width > 0 ? [i - 1, i - width, i - width - 1] : [i - width];
    for (const cell of cells) if (isLand(cell)) holes[cell] = 1;
  }
}

/** `heights` is the export's joined heightmap. Gives only a note if its other maps did not come with it. */
export async function readOwnSurface(
  description: Description,
  files: readonly NamedFile[],
  heights: Heightmap,
): Promise<{ surface?: Surface; notes: string[] }> {
  const { preset, tiles, size } = description;
  if (tiles.some(({ paint }) => paint.length !== PAINT_MAPS[preset])) return { notes: [] };
  const lacking = tiles
    .flatMap(({ paint, holes }) => [...paint, holes])
    .find((name) => !fileOfExport(files, name));
  if (lacking) return { notes: [`Its paint and holes are left out, since ${lacking} did not come with it.`] };

  const { width, height } = heights;
  const paint: (Uint8Array | undefined)[] = Array.from({ length: PAINT_LAYERS }, () => undefined);
  const holes = new Uint8Array(width * height).fill(1);
  for (const tile of tiles) {
    const { weight, isHidden } = await readerOf(tile, description, files);
    for (let z = Math.max(0, -tile.row); z < Math.min(size[1], height - tile.row); z++) {
      for (let x = Math.max(0, -tile.column); x < Math.min(size[0], width - tile.column); x++) {
        const at = (tile.row + z) * width + tile.column + x;
        if (!isHidden(x, z)) holes[at] = 0;
        for (let layer = 0; layer < PAINT_LAYERS; layer++) {
          const value = weight(x, z, layer);
          if (value > 0 || paint[layer]) (paint[layer] ??= new Uint8Array(width * height))[at] = value;
        }
      }
    }
  }
  if (preset !== 'unity') openGaps(holes, heights, description.minHeight);
  const notes = ['Its holes and its paint come with it. What was textured automatically is now painted.'];
  return { surface: { paint, holes }, notes };
}
