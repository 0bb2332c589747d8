import { textFile } from '../../files.js';
import type { HeightRange } from '../../grid.js';
import { GLTF_AXES, roundedAll, spelled } from '../axes.js';
import { isHidden } from '../cut-sheet.js';
import { encodePng } from '../png.js';
import { codesOf, raw16 } from '../rasters.js';
import { surfaceLayersOf } from '../surface.js';
import { addOnCompanions } from './add-ons.js';
import {
  CONTENTS_NAME,
  type EnginePreset,
  hasContents,
  inSteps,
  powersOfTwoPlusOne,
  repeatSteps,
} from './preset.js';

const SCRIPT_NAME = 'import_hterrain.gd';
/** Its dialog takes heights up to this far from zero, in these steps. */
const [HEIGHT_LIMIT, HEIGHT_STEP] = [2000, 0.01];

/** Higher land is typed smaller, and stretched again by the map's scale. */
const heightScaleOf = (range: HeightRange): number =>
  Math.max(1, ...range.map((height) => Math.ceil(Math.abs(height) / HEIGHT_LIMIT)));

export const hterrain: EnginePreset = {
  sides: powersOfTwoPlusOne(6, 12),
  isSquare: () => true,
  overlap: 1,
  axes: GLTF_AXES,
  rows: 'north-first',
  typedRange: (range) => inSteps(range, HEIGHT_STEP * heightScaleOf(range)),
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

  async companions(job) {
    const { files, description } = await addOnCompanions(job);
    const { SOURCES } = await import('../embedded/hterrain.js');
    return { files: [...files, textFile(SCRIPT_NAME, SOURCES[SCRIPT_NAME])], description };
  },

  steps(tiles, { frame, plan, range }) {
    const [{ heightmap, paint, holes, position }] = tiles;
    const scale = heightScaleOf(range);
    const [min, max] = roundedAll(range.map((height) => height / scale));
    const contents = `For the objects, markers and water drag ${CONTENTS_NAME} into the scene, at the origin.`;
    return [
      'Put this folder in a Godot 4 project that has HTerrain enabled, and open a 3D scene.',
      `Open ${SCRIPT_NAME}, choose File, Run, and save the scene. That is all: it adds the land with its eight layers and its collision, the objects, the markers and the water. Run it again after each export.`,
      `Or by hand, which gives only four layers and leaves holes solid: choose Terrain, Import maps, and ${heightmap} (${plan.width} x ${plan.height}, little-endian, 16-bit).`,
      `Min height: ${min}. Max height: ${max}. Splatmap: ${paint[0]}. Colormap: ${holes}. The layers' pictures are in textures/.`,
      `Set Map Scale to ${spelled([plan.cell, scale, plan.cell])}, Centered to off, and Position to ${spelled(position)}.`,
      ...repeatSteps(tiles),
      ...(hasContents(frame.scene) ? [contents] : []),
    ];
  },
};
