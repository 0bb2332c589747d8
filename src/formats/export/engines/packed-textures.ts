/** The layers as Terrain3D and HTerrain want them: two RGBA pictures each, tinted, and all of one size. */
import { clamp } from '../../../base/clamp.js';
import { channelsOf } from '../../../terrain/paint/layers.js';
import type { SceneTexture } from '../../export-scene.js';
import type { NamedFile } from '../../files.js';
import { layerMapsOf, texelInputsOf } from '../../textures/exported.js';
import { squared } from '../../textures/pixels.js';
import { memoized } from '../memo.js';
import { encodePng } from '../png.js';
import { packedNames } from './preset.js';

const BUILT_IN_SIDE = 256;
/** Of every layer, once any has pictures of its own. */
const OWN_SIDE = 1024;

/**
 * Godot's importer repaints texels of less alpha, and gives a wholly opaque picture another format, which a texture
 * array cannot mix with the rest.
 */
const ALPHAS = [20, 254] as const;

function encodePacked(data: Uint8Array, from: number, side: number, tint = '#ffffff'): Uint8Array {
  const picture = { width: from, height: from, channels: 4, fullScale: 255, data };
  const texels = from === side ? Uint8ClampedArray.from(data) : squared(picture, side).data;
  const factors = channelsOf(tint);
  for (let at = 0; at < texels.length; at += 4) {
    for (let channel = 0; channel < 3; channel++) texels[at + channel] *= factors[channel] / 255;
    texels[at + 3] = clamp(texels[at + 3], ...ALPHAS);
  }
  return encodePng(side, side, new Uint8Array(texels.buffer));
}

async function packLayer(texture: SceneTexture, side: number): Promise<Uint8Array[]> {
  const maps = await layerMapsOf(texture, BUILT_IN_SIDE);
  return [
    encodePacked(maps.colorHeight, maps.side, side, texture.tint),
    encodePacked(maps.normalRoughness, maps.side, side),
  ];
}

/** They are copies, since the library hands these bytes to a program that may change or transfer them. */
async function copyPackedFiles(texture: SceneTexture, side: number): Promise<NamedFile[]> {
  const inputs = [side, texture.tint, texelInputsOf(texture)];
  const pictures = await memoized(packLayer, texture.material, inputs, () => packLayer(texture, side));
  return Object.values(packedNames(texture)).map((name, i) => ({ name, bytes: pictures[i].slice() }));
}

export async function packedTextureFiles(textures: readonly SceneTexture[]): Promise<NamedFile[]> {
  const side = textures.some(({ pictures }) => pictures.length > 0) ? OWN_SIDE : BUILT_IN_SIDE;
  const files: NamedFile[] = [];
  for (const texture of textures)
    files.push(...(await memoized(texture, 'packed', side, () => copyPackedFiles(texture, side))));
  return files;
}
