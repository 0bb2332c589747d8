/** A layer's texture in the two forms that are asked of it: `LayerMaps` to draw or bake with, and picture files. */
import type { Pixels } from '../../objects/types.js';
import type { LayerMaps } from '../../terrain/paint/layer-maps.js';
import { channelsOf } from '../../terrain/paint/layers.js';
import { MAP_KINDS, type MapKind, pictureFor, type PictureRole } from '../../terrain/paint/pictures.js';
import type { ScenePicture, SceneTexture } from '../export-scene.js';
import type { PictureSamples } from '../read/picture.js';
import { decodePicture } from './decode.js';
import { resized, sideFor, squared } from './pixels.js';

/** Of a layer that has no roughness picture. Ground is seldom shiny. */
const USUAL_ROUGHNESS = 220;
/** From a height picture's black to its white, as a part of one repeat, where it has to give the normals too. */
const RELIEF = 0.03;

type Decoder = (picture: ScenePicture) => Promise<PictureSamples>;

/** Turns a picture, in place, into what its map holds: a normal with green up, or roughness as grey. */
export function applyRole(role: PictureRole, { data }: Pixels): void {
  if (role === 'normal-directx') for (let at = 1; at < data.length; at += 4) data[at] = 255 - data[at];
  if (role !== 'gloss' && role !== 'packed') return;
  for (let at = 0; at < data.length; at += 4)
    data[at] = data[at + 1] = data[at + 2] = role === 'gloss' ? 255 - data[at + 1] : data[at + 1];
}

export function plainPixels(color: readonly number[], side: number): Pixels {
  return resized({ width: 1, height: 1, channels: 3, fullScale: 255, data: color }, side, side);
}

function normalsOfHeights({ width: side, data: heights }: Pixels): Pixels {
  const data = new Uint8ClampedArray(heights.length);
  const heightAt = (x: number, y: number) => heights[4 * ((y & (side - 1)) * side + (x & (side - 1))) + 1];
  // A step of at least 1/256 of a repeat keeps the picture's 256 levels from showing as terraces.
  const step = Math.ceil(side / 256);
  const scale = (RELIEF * side) / (255 * 2 * step);
  for (let y = 0, at = 0; y < side; y++) {
    for (let x = 0; x < side; x++, at += 4) {
      const right = scale * (heightAt(x - step, y) - heightAt(x + step, y));
      const up = scale * (heightAt(x, y + step) - heightAt(x, y - step));
      const half = 127.5 / Math.sqrt(right * right + up * up + 1);
      data[at] = 127.5 + half * right;
      data[at + 1] = 127.5 + half * up;
      data[at + 2] = 127.5 + half;
    }
  }
  return { width: side, height: side, data };
}

/** Takes over `rgb`, and puts the green of `grey` in its alpha. */
function withAlpha({ data }: Pixels, grey: Pixels | number): Uint8Array {
  for (let at = 0; at < data.length; at += 4)
    data[at + 3] = typeof grey === 'number' ? grey : grey.data[at + 1];
  return new Uint8Array(data.buffer);
}

/** The maps of a layer that has pictures of its own, as large as the largest of them. They are not tinted. */
export async function mapsOfPictures(
  { pictures, color: plain }: Pick<SceneTexture, 'pictures' | 'color'>,
  decode: Decoder = decodePicture,
): Promise<LayerMaps> {
  const decoded: { map: MapKind; role: PictureRole; samples: PictureSamples }[] = [];
  for (const map of MAP_KINDS) {
    const picture = pictureFor(pictures, map);
    if (picture) decoded.push({ map, role: picture.role, samples: await decode(picture) });
  }
  const side = Math.max(...decoded.map(({ samples }) => sideFor(samples)));
  const maps: Partial<Record<MapKind, Pixels>> = {};
  for (const { map, role, samples } of decoded) applyRole(role, (maps[map] = squared(samples, side)));
  const { color = plainPixels(channelsOf(plain), side), height, roughness } = maps;
  const normal = maps.normal ?? (height ? normalsOfHeights(height) : plainPixels([128, 128, 255], side));
  return {
    side,
    // Without a height picture, what is brighter is taken to stand higher.
    colorHeight: withAlpha(color, height ?? color),
    normalRoughness: withAlpha(normal, roughness ?? USUAL_ROUGHNESS),
  };
}

/** The layer's colour alone, opaque and small. */
export function thumbnailOf({ side, colorHeight: data }: LayerMaps, thumbnailSide: number): Pixels {
  const thumbnail = squared({ width: side, height: side, channels: 4, fullScale: 255, data }, thumbnailSide);
  return { ...thumbnail, data: withAlpha(thumbnail, 255) };
}
