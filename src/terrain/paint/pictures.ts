/** What the pictures of a layer's texture can hold, and how a set of them is chosen. */
import { channelsOf, colorOf } from './layers.js';

/** The maps that a layer is drawn and exported with. */
export const MAP_KINDS = ['color', 'normal', 'roughness', 'height'] as const;
export type MapKind = (typeof MAP_KINDS)[number];

/**
 * How a picture is read. `normal` has green up, as in OpenGL. `gloss` is roughness inverted, and `packed` has the
 * roughness in green, as ARM and ORM pictures do. An `unused` picture is kept so that it can be given a role later.
 */
export const PICTURE_ROLES = [
  'color',
  'normal',
  'normal-directx',
  'roughness',
  'gloss',
  'packed',
  'height',
  'unused',
] as const;
export type PictureRole = (typeof PICTURE_ROLES)[number];

export const MAP_OF_ROLE: Readonly<Record<PictureRole, MapKind | undefined>> = {
  color: 'color',
  normal: 'normal',
  'normal-directx': 'normal',
  roughness: 'roughness',
  gloss: 'roughness',
  packed: 'roughness',
  height: 'height',
  unused: undefined,
};

export const ROLE_LABELS: Readonly<Record<PictureRole, string>> = {
  color: 'Colour',
  normal: 'Normal (OpenGL)',
  'normal-directx': 'Normal (DirectX)',
  roughness: 'Roughness',
  gloss: 'Gloss',
  packed: 'Packed (ARM or ORM)',
  height: 'Height',
  unused: 'Not used',
};

export const MAX_LAYER_PICTURES = 8;
export const MAX_PICTURE_NAME_LENGTH = 100;
/** Metres a repeat. */
export const TEXTURE_SIZES = { min: 0.1, max: 1000 } as const;
/** Of a layer with pictures of its own, until it is set. */
export const DEFAULT_TEXTURE_SIZE = 3;
export const NO_TINT = '#ffffff';

export const tinted = (color: string, tint: string): string =>
  colorOf(channelsOf(color).map((channel, index) => (channel * channelsOf(tint)[index]) / 255));

/** Whether two roles give the same map, so that a layer can use only one of them. */
export const areRivals = (a: PictureRole, b: PictureRole): boolean =>
  MAP_OF_ROLE[a] !== undefined && MAP_OF_ROLE[a] === MAP_OF_ROLE[b];

export const pictureFor = <T extends { readonly role: PictureRole }>(
  pictures: readonly T[],
  map: MapKind,
): T | undefined => pictures.find(({ role }) => MAP_OF_ROLE[role] === map);

/** Whether the layer has its own texture, and not the built-in one. */
export const usesPictures = (pictures: readonly { readonly role: PictureRole }[]): boolean =>
  pictures.some(({ role }) => role !== 'unused');

/** Gives one picture another role. The picture that gave that map until now is no longer used. */
export const withRole = <T extends { readonly role: PictureRole }>(
  pictures: readonly T[],
  index: number,
  role: PictureRole,
): T[] =>
  pictures.map((picture, at) =>
    at === index
      ? { ...picture, role }
      : areRivals(picture.role, role)
        ? { ...picture, role: 'unused' }
        : picture,
  );
