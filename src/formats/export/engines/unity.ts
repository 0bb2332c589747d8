import { spelled, UNITY_AXES } from '../axes.js';
import { isOpen } from '../export-grid.js';
import { encodePng } from '../png.js';
import { codesOf, raw16 } from '../rasters.js';
import { gather, surfaceLayersOf } from '../surface.js';
import { type EnginePreset, layerList, padded, powersOfTwoPlusOne } from './preset.js';

export const unity: EnginePreset = {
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

  write({ heights, grid, weights, pad }, names, { plan: { width }, range }) {
    const side = width - 1;
    // Unity puts a splat map's outer texels on the terrain's edges.
    const sampleOf = (texel: number) => Math.round((texel * side) / (side - 1));
    const splat = (first: number) =>
      gather(
        pad(surfaceLayersOf(weights, first, 4)),
        4,
        [side, side],
        (x, z) => sampleOf(z) * width + sampleOf(x),
      );
    const solid = pad(
      new Uint8Array(heights.length).map((_, i) =>
        isOpen(grid, i % grid.width, Math.floor(i / grid.width)) ? 0 : 255,
      ),
    );
    const cells = gather(solid, 1, [side, side], (x, z) => z * width + x);
    return [
      { name: names.heightmap, bytes: raw16(width, pad(codesOf(heights, range)), 'south-first') },
      ...names.paint.map((name, i) => ({ name, bytes: encodePng(side, side, splat(4 * i)) })),
      { name: names.holes, bytes: encodePng(side, side, cells) },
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
