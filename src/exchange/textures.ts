/** Joins textures to a world: the edits that store pictures which were read, and the pictures that edits name. */
import { InputError } from '../base/input-error.js';
import { assetHash } from '../doc/assets.js';
import { layersOf } from '../doc/kinds/layers.js';
import { colorMap, colorMapOf, type LayerTexture, texture, texturesOf } from '../doc/kinds/textures.js';
import { planLand } from '../doc/state/land-plan.js';
import type { WorldDoc } from '../doc/world-doc.js';
import type { SceneColorMap, SceneTexture } from '../formats/export-scene.js';
import type { TextureSet } from '../formats/textures/read.js';
import { type Material, MATERIALS } from '../terrain/paint/layers.js';
import { MAX_PICTURE_NAME_LENGTH, pictureFor } from '../terrain/paint/pictures.js';
import { shown } from '../terrain/parameters/index.js';
import { extentOf, keyX, keyZ } from '../terrain/space.js';

export interface TextureSettings {
  /** Metres a repeat. */
  readonly size?: number;
  /** `#rrggbb`, which multiplies the colour. */
  readonly tint?: string;
}

export interface ColorMapSettings {
  /** West, north, east and south, in metres. A new picture covers all the land if this is omitted. */
  readonly region?: readonly number[];
  /** From 0 to 1. */
  readonly strength?: number;
}

/** Of the files that were left aside. */
const MOST_NAMED = 12;

/** The layer that has this material, or else that the world calls so. */
export function findLayer(doc: WorldDoc, name: string): Material {
  const names = layersOf(doc.log).map((layer) => layer.name);
  const wanted = String(name).trim().toLowerCase();
  const called = MATERIALS.filter((_, index) => names[index].toLowerCase() === wanted);
  const found = MATERIALS.find((material) => material === wanted) ?? (called.length === 1 && called[0]);
  if (found) return found;
  const listed = MATERIALS.map((material, index) =>
    names[index].toLowerCase() === material ? material : `${material} (${names[index]})`,
  );
  const problem = called.length > 1 ? 'Several layers are' : 'No layer is';
  throw new InputError(`${problem} called ${shown(name)}. The layers are ${listed.join(', ')}.`);
}

/** The end of a name says most about a picture. */
const shortened = (name: string): string => name.slice(-MAX_PICTURE_NAME_LENGTH);

/**
 * One undo step. A set with a colour picture takes the place of an earlier texture that has one. Any other set adds to
 * it, so that maps can be given one at a time. Returns the pictures as the edit names them.
 */
export function addTexture(doc: WorldDoc, layer: Material, set: TextureSet, settings: TextureSettings = {}) {
  const earlier = texturesOf(doc.log)[MATERIALS.indexOf(layer)].pictures;
  const pictures = set.pictures.map(({ name, role, average, bytes }) => {
    return { asset: assetHash(bytes), role, name: shortened(name), average };
  });
  const isAddition = !pictureFor(pictures, 'color') || (earlier.length > 0 && !pictureFor(earlier, 'color'));
  const { size, tint } = settings;
  const content = doc.content(texture, { layer, pictures, replace: !isAddition, size, tint });
  for (const [index, { bytes }] of set.pictures.entries())
    doc.assets.addChecked({ hash: pictures[index].asset, bytes });
  doc.commit([content]);
  return pictures;
}

/** West, north, east and south of the blocks that show, in metres. */
export function regionOfLand({ log, assets }: WorldDoc): number[] | undefined {
  const creation = log.requireCreation();
  const { visible } = planLand(log, creation, (hash) => assets.has(hash));
  const land = extentOf(Array.from(visible, (key) => [keyX(key), keyZ(key)]));
  return land && [land.minX, land.minZ, land.maxX, land.maxZ].map((cells) => cells * creation.cell);
}

/** `bytes` are what `readColorMap` made of the file. */
export function addColorMap(
  doc: WorldDoc,
  name: string,
  bytes: Uint8Array,
  settings: ColorMapSettings = {},
): void {
  const { region = regionOfLand(doc), strength } = settings;
  const hash = assetHash(bytes);
  const content = doc.content(colorMap, { picture: hash, name: shortened(name), region, strength });
  doc.assets.addChecked({ hash, bytes });
  doc.commit([content]);
}

/** What was assumed and what was left aside, in sentences. */
export function remarksOn({ notes, leftAside }: TextureSet): string[] {
  const listed = leftAside.slice(0, MOST_NAMED).map(({ name, reason }) => `${name} (${reason})`);
  if (leftAside.length > MOST_NAMED) listed.push(`and ${leftAside.length - MOST_NAMED} more`);
  return listed.length > 0 ? [...notes, `Left aside: ${listed.join(', ')}.`] : [...notes];
}

/** The layer with the bytes of the pictures that it uses. Undefined until they have all arrived. */
export function withBytes({ assets }: WorldDoc, layer: LayerTexture): SceneTexture | undefined {
  const used = layer.pictures.filter(({ role }) => role !== 'unused');
  if (!used.every(({ asset }) => assets.has(asset))) return undefined;
  const pictures = used.map(({ asset, role, name = `The ${role} picture of ${layer.material}` }) => {
    return { asset, role, name, bytes: assets.get(asset)! };
  });
  return { ...layer, pictures };
}

/** For a world that lacks no asset. */
export const sceneTexturesOf = (doc: WorldDoc): SceneTexture[] =>
  texturesOf(doc.log).map((layer) => withBytes(doc, layer)!);

/** For a world that lacks no asset. */
export function sceneColorMapOf({ log, assets }: WorldDoc): SceneColorMap | undefined {
  const setting = colorMapOf(log);
  if (!setting) return undefined;
  const { picture: asset, name = 'The colour map', region, strength } = setting;
  return { asset, name, bytes: assets.get(asset)!, region, strength };
}
