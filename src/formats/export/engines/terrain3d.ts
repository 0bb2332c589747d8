import { PAINT_LAYERS } from '../../../terrain/source.js';
import { GLTF_AXES, roundedAll } from '../axes.js';
import { isHidden, type CutSheet } from '../cut-sheet.js';
import { exrRgb } from '../rasters.js';
import { type EnginePreset, layerList } from './preset.js';

const REGION_SIZE = 256;
/** Its world reaches this many regions from the origin. */
const REGION_LIMIT = 16;

/** For each sample its two strongest layers and the second one's share, as the bits of a float. */
function controlMap({ grid, weights, pad }: CutSheet): Float32Array {
  const control = new Uint32Array(grid.values.length);
  for (let i = 0, at = 0; i < control.length; i++, at += PAINT_LAYERS) {
    let [base, overlay] = weights[at + 1] > weights[at] ? [1, 0] : [0, 1];
    for (let layer = 2; layer < PAINT_LAYERS; layer++) {
      if (weights[at + layer] > weights[at + base]) [base, overlay] = [layer, base];
      else if (weights[at + layer] > weights[at + overlay]) overlay = layer;
    }
    const blend = Math.round((255 * weights[at + overlay]) / (weights[at + base] + weights[at + overlay]));
    control[i] =
      (base << 27) | ((blend > 0 ? overlay : base) << 22) | (blend << 14) | (Number(isHidden(grid, i)) << 2);
  }
  return new Float32Array(pad(control).buffer);
}

export const terrain3d: EnginePreset = {
  sides: Array.from({ length: REGION_LIMIT }, (_, i) => (i + 1) * REGION_SIZE),
  isSquare: () => false,
  overlap: 0,
  alignment: REGION_SIZE,
  axes: GLTF_AXES,
  rows: 'north-first',
  isFloat: true,
  names: (suffix) => ({
    heightmap: `heightmap${suffix}.exr`,
    paint: [`control${suffix}.exr`],
    holes: `control${suffix}.exr`,
  }),
  anchor: ({ x, z }) => [x, 0, z],

  write: async (sheet, names, { plan: { width, height } }) => [
    { name: names.heightmap, bytes: await exrRgb({ width, height, values: sheet.pad(sheet.heights) }, 3) },
    { name: names.holes, bytes: await exrRgb({ width, height, values: controlMap(sheet) }, 1) },
  ],

  steps({ heightmap, holes, position }, { frame, plan }) {
    const reach = Math.max(plan.width * plan.tiles[0], plan.height * plan.tiles[1]);
    const tooFar = `Terrain3D reaches ${REGION_LIMIT} regions from its origin: pin the origin at the land's centre, or raise Region Size.`;
    return [
      `Open addons/terrain_3d/tools/importer.tscn. Region Size: ${REGION_SIZE}. Vertex Spacing: ${roundedAll([plan.cell], 6)[0]}.`,
      `Height File Name: ${heightmap} (${plan.width} x ${plan.height}). Control File Name: ${holes}.`,
      `Import Position: X ${position[0]}, Y ${position[2]}. Import Scale: 1. Height Offset: 0.`,
      'Run Import, then Save To Disk. Give your own Terrain3D node that directory and the same Vertex Spacing.',
      `Texture ids 0 to 7 are ${layerList(frame)}.`,
      ...(reach > REGION_LIMIT * REGION_SIZE ? [tooFar] : []),
    ];
  },
};
