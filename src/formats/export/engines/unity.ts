import { PAINT_LAYERS } from '../../../terrain/source.js';
import { spelled, UNITY_AXES } from '../axes.js';
import { isOpen } from '../ground.js';
import { png8, raw16 } from '../rasters.js';
import { gather, layersOf } from '../surface.js';
import { type Engine, layerList, padded, powersOfTwoPlusOne } from './engine.js';

export const unity: Engine = {
  sides: powersOfTwoPlusOne(5, 12),
  isSquare: () => true,
  overlap: 1,
  axes: UNITY_AXES,
  rows: 'south-first',
  // Unity's Z runs north.
  suffix: ({ tile }, { tiles }) =>
    `_${padded(tile[0], tiles[0])}_${padded(tiles[1] - 1 - tile[1], tiles[1])}`,
  names: (suffix) => ({
    heightmap: `heightmap${suffix}.raw`,
    paint: [`splat0${suffix}.png`, `splat1${suffix}.png`],
    holes: `holes${suffix}.png`,
  }),
  anchor: ({ x, z }, { plan, range }) => [x, range[0], z + (plan.height - 1) * plan.cell],

  write({ heights, ground, weights }, names, { range }) {
    const side = heights.width - 1;
    // Unity puts a splat map's outer texels on the terrain's edges.
    const sampleOf = (texel: number) => Math.round((texel * side) / (side - 1));
    const texels = gather(
      weights,
      PAINT_LAYERS,
      [side, side],
      (x, z) => sampleOf(z) * heights.width + sampleOf(x),
    );
    const solid = new Uint8Array(side * side).map((_, i) =>
      isOpen(ground, i % side, Math.floor(i / side)) ? 0 : 255,
    );
    return [
      { name: names.heightmap, bytes: raw16(heights, range, 'south-first') },
      ...names.paint.map((name, i) => ({ name, bytes: png8(side, side, layersOf(texels, 4 * i, 4)) })),
      { name: names.holes, bytes: png8(side, side, solid) },
    ];
  },

  steps({ heightmap, paint, holes, position }, { frame, plan, range }) {
    const metres = (plan.width - 1) * plan.cell;
    return [
      `Add a Terrain, and in Terrain Settings choose Import Raw and ${heightmap}.`,
      `Depth: Bit 16. Resolution: ${plan.width}. Byte Order: Windows. Flip Vertically: off.`,
      `Terrain Size: ${spelled([metres, range[1] - range[0], metres])} (width, height range, length).`,
      `Set the Terrain's Position to ${spelled(position)}.`,
      `Paint, with the Terrain Toolbox: ${paint[0]} holds ${layerList(frame, 0, 4)} and ${paint[1]} holds ` +
        `${layerList(frame, 4, 4)} in R, G, B, A. Turn sRGB off and Read/Write on for both.`,
      `${holes} is black where TerrainData.SetHoles should cut: holes, and all that is not land.`,
    ];
  },
};
