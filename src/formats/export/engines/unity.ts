import { roundedAll, spelled, UNITY_AXES } from '../axes.js';
import { isOpen } from '../export-grid.js';
import { memoized } from '../memo.js';
import { encodePng } from '../png.js';
import { codesOf, raw16 } from '../rasters.js';
import { gather, surfaceLayersOf } from '../surface.js';
import {
  type EnginePreset,
  layerList,
  levelWithoutLand,
  padded,
  powersOfTwoPlusOne,
  repeatSteps,
} from './preset.js';

const PACKAGE_NAME = 'Terrajam.unitypackage';
const SEA_NAME = 'sea.glb';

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

  async companions({ frame }) {
    const { unityPackage } = await import('./unity-package.js');
    const files = [
      {
        name: PACKAGE_NAME,
        bytes: memoized(frame.scene.textures[0], 'unity package', undefined, unityPackage),
      },
    ];
    if (!frame.scene.sea) return { files, description: {} };
    const scene = { ...frame.scene, objects: [], markers: [], water: [] };
    const sea = { name: SEA_NAME, bytes: await levelWithoutLand({ ...frame, scene }, false) };
    const seaModel = { mesh: SEA_NAME, rotation: roundedAll(UNITY_AXES.modelRotation!([0, 0, 0, 1])) };
    return { files: [...files, sea], description: { seaModel } };
  },

  steps(tiles, { frame, plan, range }) {
    const [{ heightmap, paint, holes, position }] = tiles;
    const metres = (plan.width - 1) * plan.cell;
    return [
      `Put this folder under Assets. Once for the project, choose Assets, Import Package, Custom Package and ${PACKAGE_NAME}.`,
      'Drag Built/Level.prefab into a scene. That is all: it has the terrain with its textures and holes, the trees, objects, markers and water, and follows each export.',
      'The package was checked against the source of Unity 2022.3 and 6, but not run in Unity.',
      `Or by hand: add a Terrain, and in Terrain Settings choose Import Raw and ${heightmap}.`,
      `Depth: Bit 16. Resolution: ${plan.width}. Byte Order: Windows. Flip Vertically: off.`,
      `Terrain Size: ${spelled([metres, range[1] - range[0], metres])} (width, height range, length).`,
      `Set the Terrain's Position to ${spelled(position)}.`,
      `Add eight Terrain Layers from textures/ first. Then import ${paint[0]} (${layerList(frame, 0, 4)}) and ${paint[1]} ` +
        `(${layerList(frame, 4, 4)}) with the Terrain Toolbox, from the Terrain Tools package. Both need sRGB off, Read/Write on and Compression: None.`,
      `Only a script can cut the holes and the padding, which are black in ${holes}.`,
      ...repeatSteps(tiles),
    ];
  },
};
