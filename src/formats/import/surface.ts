/** The paint and the holes that come with a heightmap, as the assets of an import. */
import { encodeHeightAsset } from '../../terrain/height-asset.js';
import type { Lattice } from '../grid.js';
import type { Heightmap } from '../read/heightmap.js';
import type { ImportOptions } from './options.js';
import { Splat } from './splat.js';

const UNUSED_LAYER = { width: 1, height: 1, data: new Uint8Array(1) };

/** Each layer is a grey mask. */
export function splatOfSurface(map: Heightmap, { flip }: ImportOptions): Splat | undefined {
  const masks = map.surface?.paint.map((data, layer) => ({
    ...{ name: `layer ${layer}`, format: 'mask', channels: 1, fullScale: 255 },
    ...(data ? { width: map.width, height: map.height, data } : UNUSED_LAYER),
  }));
  return masks && new Splat(masks, map, { flip });
}

/** The samples of the last column and row have no cell. */
export const hasHoles = ({ surface, width, height }: Heightmap): boolean =>
  !!surface?.holes.subarray(0, width * (height - 1)).some((hole, i) => hole && i % width < width - 1);

/** A cell of the piece is cut out if the file's cell under its middle is. */
export function holeAsset(map: Heightmap, piece: Lattice, { flip }: ImportOptions): Uint8Array {
  const cellAt = (place: number, samples: number) => Math.min(Math.floor(place), samples - 2);
  const codes = new Int32Array(piece.width * piece.height).map((_, i) => {
    const column = cellAt(piece.x + ((i % piece.width) + 0.5) * piece.stepX, map.width);
    const row = cellAt(piece.z + (Math.floor(i / piece.width) + 0.5) * piece.stepZ, map.height);
    return map.surface!.holes[(flip ? map.height - 2 - row : row) * map.width + column];
  });
  return encodeHeightAsset(codes, piece.width);
}
