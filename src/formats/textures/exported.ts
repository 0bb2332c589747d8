/** What an export takes from a layer, whether its texture is built in or its own. */
import { builtInMaps } from '../../terrain/paint/built-in-maps.js';
import type { LayerMaps } from '../../terrain/paint/layer-maps.js';
import { channelsOf } from '../../terrain/paint/layers.js';
import { MAP_KINDS, type MapKind, pictureFor, type PictureRole } from '../../terrain/paint/pictures.js';
import type { ScenePicture, SceneTexture } from '../export-scene.js';
import { memoized } from '../export/memo.js';
import { encodePng } from '../export/png.js';
import type { NamedFile } from '../files.js';
import { decodePicture } from './decode.js';
import { applyRole, mapsOfPictures, plainPixels } from './layer.js';
import { channelsFrom, encodeOpaque, extensionOfStored, MIN_STORED_SIDE, squared } from './pixels.js';
import type { NormalConvention } from './read.js';

/** Twice this would take four times as long to make, in every export. */
const BUILT_IN_SIDE = 256;

type Encoded = Partial<Record<MapKind, Uint8Array>>;
export type LayerFiles = Partial<Record<MapKind, NamedFile>>;

/** The layer's texels before the tint. Its own pictures are decoded on every call. */
export async function layerMapsOf(texture: SceneTexture, builtInSide = BUILT_IN_SIDE): Promise<LayerMaps> {
  const { pictures, material, color } = texture;
  return pictures.length > 0 ? mapsOfPictures(texture) : builtInMaps(material, color, builtInSide);
}

function encodeBuiltIn({ material, color }: SceneTexture, normals: NormalConvention): Encoded {
  const { side, colorHeight, normalRoughness } = builtInMaps(material, color, BUILT_IN_SIDE);
  if (normals === 'directx')
    applyRole('normal-directx', { width: side, height: side, data: normalRoughness });
  const png = (rgba: Uint8Array, first: number, count: number) =>
    encodePng(side, side, channelsFrom(rgba, first, count));
  return {
    color: png(colorHeight, 0, 3),
    normal: png(normalRoughness, 0, 3),
    roughness: png(normalRoughness, 3, 1),
    height: png(colorHeight, 3, 1),
  };
}

/** A stored picture that already holds what is wanted goes out as it is. */
async function encodeOwn(picture: ScenePicture & { role: PictureRole }, normals: NormalConvention) {
  const { role, bytes } = picture;
  const isFlipped = role === (normals === 'directx' ? 'normal' : 'normal-directx');
  if (!isFlipped && role !== 'gloss' && role !== 'packed') return bytes;
  const pixels = squared(await decodePicture(picture));
  applyRole(isFlipped ? 'normal-directx' : role, pixels);
  return encodeOpaque(pixels);
}

async function encodeLayer(texture: SceneTexture, normals: NormalConvention): Promise<Encoded> {
  if (texture.pictures.length === 0) return encodeBuiltIn(texture, normals);
  const encoded: Encoded = {
    color: encodeOpaque(plainPixels(channelsOf(texture.color), MIN_STORED_SIDE)),
  };
  for (const map of MAP_KINDS) {
    const picture = pictureFor(texture.pictures, map);
    if (picture) encoded[map] = await encodeOwn(picture, normals);
  }
  return encoded;
}

/** What a layer's texels are made from, without the pictures' bytes. */
export const texelInputsOf = ({ color, pictures }: SceneTexture): string[] => [
  color,
  ...pictures.flatMap(({ asset, role }) => [asset, role]),
];

/** The layer's pictures before the tint, in `textures/`. Its own texture has a colour, and the other maps that it was given. */
export const layerFilesOf = (texture: SceneTexture, normals: NormalConvention): Promise<LayerFiles> =>
  memoized(texture, 'files', normals, () => copyLayerFiles(texture, normals));

async function copyLayerFiles(texture: SceneTexture, normals: NormalConvention): Promise<LayerFiles> {
  const { material } = texture;
  // Remembered with the function, the last pictures outlive the scene, so a program's second export encodes none.
  const encoded = await memoized(encodeLayer, `${material} ${normals}`, texelInputsOf(texture), () =>
    encodeLayer(texture, normals),
  );
  return Object.fromEntries(
    Object.entries(encoded).map(([map, bytes]) => [
      map,
      // A copy, since the library hands these bytes to a program that may change or transfer them.
      { name: `textures/${material}_${map}.${extensionOfStored(bytes)}`, bytes: bytes.slice() },
    ]),
  );
}
