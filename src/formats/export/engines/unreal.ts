import { UNTINTED } from '../../../objects/types.js';
import { rounded } from '../../files.js';
import type { HeightRange } from '../../grid.js';
import { spelled, UNREAL_AXES } from '../axes.js';
import { safeName } from '../contents.js';
import { isHidden } from '../cut-sheet.js';
import { encodePng } from '../png.js';
import { codesOf, MAX_CODE, png16 } from '../rasters.js';
import { surfaceLayersOf } from '../surface.js';
import { CONTENTS_NAME, contentsOf, type EnginePreset, hasContents, repeatSteps } from './preset.js';

/** Its sections have 127 quads, and those of every smaller size 63. */
const LARGEST = 8129;
/** The code that lies at the actor's height. */
const ACTOR_CODE = 32_768;
/** A code is this many centimetres at Z scale 1. */
const CENTIMETRES_A_CODE = 1 / 128;

const metresACode = ([min, max]: HeightRange): number => (max - min) / MAX_CODE;

export const unreal: EnginePreset = {
  sides: [127, 253, 505, 1009, 2017, 4033, LARGEST],
  isSquare: (side) => side === LARGEST,
  overlap: 1,
  axes: UNREAL_AXES,
  rows: 'north-first',
  names: (suffix, { frame }) => ({
    heightmap: `heightmap${suffix}.png`,
    paint: frame.scene.layers.map(({ name }, i) => `layer${i}_${safeName(name) || 'paint'}${suffix}.png`),
    holes: `visibility${suffix}.png`,
  }),
  anchor: ({ x, z }, { range }) => [x, range[0] + ACTOR_CODE * metresACode(range), z],

  write({ heights, grid, weights, pad }, names, { plan, range }) {
    const png = (samples: Uint8Array) => encodePng(plan.width, plan.height, pad(samples));
    const hidden = new Uint8Array(heights.length).map((_, i) => (isHidden(grid, i) ? 255 : 0));
    return [
      { name: names.heightmap, bytes: png16(plan.width, pad(codesOf(heights, range)), range, plan.cell) },
      ...names.paint.map((name, layer) => ({ name, bytes: png(surfaceLayersOf(weights, layer, 1)) })),
      { name: names.holes, bytes: png(hidden) },
    ];
  },

  companions: ({ frame }) => contentsOf(frame, false),

  steps(tiles, { frame: { scene }, plan, range }) {
    const [{ heightmap, holes, position }] = tiles;
    const scale = [100 * plan.cell, 100 * plan.cell, (100 * metresACode(range)) / CENTIMETRES_A_CODE];
    const layers = scene.textures.map(({ material, size, tint }) => {
      const tinted = tint === UNTINTED ? '' : ` (multiplied by ${tint})`;
      return `${material} ${rounded(size / plan.cell)}${tinted}`;
    });
    const contents = `For the objects, markers and water choose File, Import Into Level and ${CONTENTS_NAME}. Leave it at the origin, at scale 1.`;
    return [
      'Import textures/, and make a material that mixes the eight layers with a Landscape Layer Blend node. The normal maps are DirectX ones, as Unreal expects.',
      `Give each layer's textures a Landscape Layer Coords node with this Mapping Scale: ${layers.join(', ')}.`,
      "Set the material's Blend Mode to Masked, and join a Landscape Visibility Mask node to Opacity Mask. Without it, holes and padding show as land.",
      `In Landscape mode choose Manage, New, Import from File, that material and ${heightmap} (${plan.width} x ${plan.height}). Flip Y Axis: off.`,
      `Scale: ${spelled(scale)}.`,
      `Give each layer a weight-blended Layer Info and its layer*.png, and the visibility layer ${holes}, which is white on holes and on all that is not land.`,
      `Import, then set the Landscape actor's Location to ${spelled(position)}.`,
      ...repeatSteps(tiles),
      ...(hasContents(scene) ? [contents] : []),
    ];
  },
};
