import { clamp } from '../../../base/clamp.js';
import { PAINT_LAYERS } from '../../../terrain/source.js';
import { rounded } from '../../files.js';
import { GLTF_AXES } from '../axes.js';
import { isHidden, type CutSheet } from '../cut-sheet.js';
import { exrRgb } from '../rasters.js';
import type { SheetPlan } from '../sheets.js';
import { addOnCompanions } from './add-ons.js';
import { CONTENTS_NAME, type EnginePreset, type ExportTile, hasContents, repeatSteps } from './preset.js';

const REGION_SIZE = 256;
/** Its world reaches this many regions from the origin. */
const REGION_LIMIT = 16;
/** The metres between its vertices. */
const SPACINGS = [0.25, 100] as const;
/** The inspector of its release 1.0 rounds the spacing to this. */
const SPACING_STEP = 0.05;
/** Its importer clamps Import Position to this. */
const POSITION_LIMIT = 8192;

const spacingOf = ({ cell }: SheetPlan): number => rounded(clamp(cell, ...SPACINGS), 6);

/** Import Position takes whole numbers: metres in Terrain3D 1.0, and samples after it. */
function importPositionOf({ position: [x, , z] }: ExportTile, plan: SheetPlan) {
  const spacing = spacingOf(plan);
  const samples = [x, z].map((metres) => rounded(metres / plan.cell, 0));
  // Release 1.0 starts the map at the region that holds this place. Where rounding could put the region's corner in
  // the one before, the place lies just inside.
  const isExact = Number.isInteger(spacing * REGION_SIZE);
  const metres = samples.map((count) => (isExact ? count * spacing : Math.round(count * spacing) + 1));
  return { metres, samples };
}

/** What to do where the level passes one of Terrain3D's limits. */
function limitSteps(tiles: readonly ExportTile[], plan: SheetPlan): string[] {
  const spacing = spacingOf(plan);
  const places = tiles.map((tile) => importPositionOf(tile, plan));
  const reach = REGION_LIMIT * REGION_SIZE;
  const isOutside = places.some(
    ({ samples: [x, z] }) => Math.min(x, z) < -reach || Math.max(x + plan.width, z + plan.height) > reach,
  );
  const isClamped = places.some(({ metres }) => Math.max(...metres.map(Math.abs)) > POSITION_LIMIT);
  const isRounded = !Number.isInteger(rounded(spacing / SPACING_STEP));
  return [
    isOutside &&
      `The land reaches past Terrain3D's ${REGION_LIMIT} regions from the origin. Pin the origin at its centre, or export a part.`,
    isClamped &&
      `Terrain3D 1.0 takes no Import Position past ${POSITION_LIMIT}. Use a later release, or pin the origin nearer the north-west corner.`,
    isRounded &&
      `Terrain3D 1.0's inspector rounds the spacing to steps of ${SPACING_STEP}, so there set vertex_spacing = ${spacing} in the scene's file.`,
  ].filter((step) => step !== false);
}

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

  async companions(job, tiles) {
    const { files, description } = await addOnCompanions(job);
    const importPositions = tiles.map((tile) => importPositionOf(tile, job.plan));
    return { files, description: { ...description, importPositions } };
  },

  steps(tiles, { frame: { scene }, plan }) {
    const [{ heightmap, holes }] = tiles;
    const spacing = spacingOf(plan);
    // Where it cannot take the spacing, the whole level is scaled, and so keeps its shape.
    const scale = rounded(clamp(plan.cell, ...SPACINGS) / plan.cell, 6);
    const { metres, samples } = importPositionOf(tiles[0], plan);
    const [early, later] = [metres, samples].map(([x, y]) => `X ${x}, Y ${y}`);
    const position = early === later ? early : `${early} in Terrain3D 1.0, and ${later} in later releases`;
    const uvScales = scene.textures.map(({ material, size }) => `${material} ${rounded(1 / (size * scale))}`);
    const scaled = `Terrain3D takes a spacing of ${SPACINGS.join(' to ')} m, so these steps give the level at ${scale} times its size.`;
    const contents = `For the objects, markers and water drag ${CONTENTS_NAME} into the scene, at the origin and at scale ${scale}.`;
    return [
      ...(scale === 1 ? [] : [scaled]),
      `Open addons/terrain_3d/tools/importer.tscn. Region Size: ${REGION_SIZE}. Vertex Spacing: ${spacing}.`,
      `Height File Name: ${heightmap} (${plan.width} x ${plan.height}). Control File Name: ${holes}.`,
      `Import Position: ${position}. Import Scale: ${scale}. Height Offset: 0. Run Import.`,
      ...repeatSteps(tiles, 'importPositions'),
      'Choose a Destination Directory, and Save To Disk. Give your own Terrain3D node that directory and the same Vertex Spacing.',
      'Reimport the pictures in packed/ with Mode: VRAM Compressed, Normal Map: Disabled and Mipmaps on.',
      `Add textures 0 to 7 from their two pictures each, in this order and with this UV Scale: ${uvScales.join(', ')}.`,
      ...(hasContents(scene) ? [contents] : []),
      ...limitSteps(tiles, plan),
    ];
  },
};
