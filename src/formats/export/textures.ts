/** The layers' pictures and the colour map in a preset's folder, and what `terrain.json` says about them. */
import type { NamedFile } from '../files.js';
import { layerFilesOf } from '../textures/exported.js';
import { extensionOfStored } from '../textures/pixels.js';
import { type Axes, GLTF_AXES, roundedAll, UNITY_AXES, UNREAL_AXES } from './axes.js';
import type { ExportFrame } from './frame.js';
import { memoized } from './memo.js';
import type { Preset } from './options.js';

/** The terrain systems, with their axes. They draw nothing without pictures, so they get the built-in ones too. */
const TERRAIN_SYSTEMS: Partial<Record<Preset, Axes>> = {
  unity: UNITY_AXES,
  unreal: UNREAL_AXES,
  terrain3d: GLTF_AXES,
  hterrain: GLTF_AXES,
};

function exportColorMap({ scene: { colorMap }, origin }: ExportFrame, axes: Axes) {
  if (!colorMap) return undefined;
  const { bytes, region, strength } = colorMap;
  const [west, north, east, south] = region;
  const corner = (x: number, z: number) => roundedAll(axes.position([x - origin[0], 0, z - origin[1]]));
  const file = {
    name: `textures/color_map.${extensionOfStored(bytes)}`,
    bytes: memoized(colorMap, 'copy', undefined, () => bytes.slice()),
  };
  const corners = { northWest: corner(west, north), southEast: corner(east, south) };
  return { file, description: { picture: file.name, strength, region, ...corners } };
}

/** `layers` is what `terrain.json` says about each layer so far. */
export async function exportTextures(frame: ExportFrame, preset: Preset, layers: readonly object[]) {
  const normals = preset === 'unreal' ? 'directx' : 'opengl';
  const files: NamedFile[] = [];
  const described: object[] = [];
  for (const [index, texture] of frame.scene.textures.entries()) {
    const { size, tint, pictures } = texture;
    const isWritten = pictures.length > 0 || preset in TERRAIN_SYSTEMS;
    const maps = Object.entries(isWritten ? await layerFilesOf(texture, normals) : {});
    files.push(...maps.map(([, file]) => file));
    const textures = Object.fromEntries(maps.map(([map, { name }]) => [map, name]));
    described.push({ ...layers[index], size, tint, textures });
  }
  const colorMap = exportColorMap(frame, TERRAIN_SYSTEMS[preset] ?? GLTF_AXES);
  if (colorMap) files.push(colorMap.file);
  return { files, description: { layers: described, normals, colorMap: colorMap?.description } };
}
