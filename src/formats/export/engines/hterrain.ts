import { GLTF_AXES, spelled } from '../axes.js';
import { isHidden } from '../cut-sheet.js';
import { encodePng } from '../png.js';
import { codesOf, raw16 } from '../rasters.js';
import { surfaceLayersOf } from '../surface.js';
import { type EnginePreset, layerList, powersOfTwoPlusOne } from './preset.js';

export const hterrain: EnginePreset = {
  sides: powersOfTwoPlusOne(6, 12),
  isSquare: () => true,
  overlap: 1,
  axes: GLTF_AXES,
  rows: 'north-first',
  names: (suffix) => ({
    heightmap: `heightmap${suffix}.raw`,
    paint: [`splat0${suffix}.png`, `splat1${suffix}.png`],
    holes: `color${suffix}.png`,
  }),
  anchor: ({ x, z }) => [x, 0, z],

  write({ heights, grid, weights, pad }, names, { plan, range }) {
    const png = (samples: Uint8Array) => encodePng(plan.width, plan.height, pad(samples));
    // The colour map tints the textures, so it is white; its alpha cuts the holes.
    const tint = new Uint8Array(4 * heights.length).fill(255);
    for (let i = 0; i < heights.length; i++) if (isHidden(grid, i)) tint[4 * i + 3] = 0;
    return [
      { name: names.heightmap, bytes: raw16(plan.width, pad(codesOf(heights, range)), 'north-first') },
      ...names.paint.map((name, i) => ({ name, bytes: png(surfaceLayersOf(weights, 4 * i, 4)) })),
      { name: names.holes, bytes: png(tint) },
    ];
  },

  steps: ({ heightmap, paint, holes, position }, { frame, plan, range }) => [
    `Select an HTerrain node, choose Terrain, Import maps, and ${heightmap} (${plan.width} x ${plan.height}, little-endian).`,
    `Min height: ${range[0]}. Max height: ${range[1]}.`,
    `Splatmap: ${paint[0]} (${layerList(frame, 0, 4)}). For a MultiSplat16 shader add ${paint[1]} (${layerList(frame, 4, 4)}).`,
    `Colormap: ${holes}, which is transparent on holes and on all that is not land.`,
    `Set Map Scale to ${spelled([plan.cell, 1, plan.cell])}, Centered to off, and Position to ${spelled(position)}.`,
  ],
};
