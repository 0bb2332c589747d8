/** Reads models and pictures away from the page's thread. */
import { expose, transfer } from 'comlink';
import { InputError } from '../../base/input-error.js';
import type { SceneTexture } from '../../formats/export-scene.js';
import type { NamedFile, Progress } from '../../formats/files.js';
import { checkPicture, naming } from '../../formats/models/document.js';
import { importKit, importModels, readModel } from '../../formats/models/index.js';
import { archiveHoldsModel } from '../../formats/models/source.js';
import type { TextureFile } from '../../formats/textures/read.js';
import { PICTURE_SIDE, pictureOfParts } from '../../objects/picture.js';
import type { ModelPart, PartMap, Pixels } from '../../objects/types.js';

/** Larger pictures are shown, and paper maps stored, at this size. */
const SHOWN_SIDE = 2048;
const MAX_PHOTO_SIDE = 16_384;
/** The texels that all the textures of one model may take on screen. */
const MODEL_TEXELS = 4 * SHOWN_SIDE * SHOWN_SIDE;
const THUMBNAIL_SIDE = 112;

async function paint(bytes: Uint8Array, what: string, side = SHOWN_SIDE) {
  checkPicture(bytes, what, MAX_PHOTO_SIDE);
  const bitmap = await createImageBitmap(new Blob([bytes as BlobPart])).catch(() => {
    throw new InputError(`${what} is damaged.`);
  });
  const shrink = Math.min(1, side / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((size) => Math.ceil(size * shrink));
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return context;
}

async function decodePicture(bytes: Uint8Array, what: string, side?: number): Promise<Pixels> {
  const context = await paint(bytes, what, side);
  const { width, height, data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  return { width, height, data };
}

async function decodeModel(bytes: Uint8Array, name: string, largest = SHOWN_SIDE): Promise<ModelPart[]> {
  const packed = await readModel(bytes, name);
  const files = new Set(
    packed.flatMap(({ texture, normalMap, emissiveMap }) =>
      [texture, normalMap?.texture, emissiveMap?.texture].filter((file) => file !== undefined),
    ),
  );
  const side = Math.min(largest, Math.sqrt(MODEL_TEXELS / files.size));
  const pictures = new Map<Uint8Array, Pixels>();
  for (const file of files)
    pictures.set(file, await naming(name, () => decodePicture(file, 'one of its textures', side)));
  const decoded = (map?: PartMap<Uint8Array>) => map && { ...map, texture: pictures.get(map.texture)! };
  return packed.map(({ texture, normalMap, emissiveMap, ...part }) => ({
    ...part,
    texture: texture && pictures.get(texture),
    normalMap: decoded(normalMap),
    emissiveMap: decoded(emissiveMap),
  }));
}

/** The browser's decoder is several times quicker than the library that exports use. */
async function decodeLayer(texture: SceneTexture) {
  const { mapsOfPictures, thumbnailOf } = await import('../../formats/textures/layer.js');
  const maps = await mapsOfPictures(texture, async ({ name, bytes }) => {
    return { ...(await decodePicture(bytes, name)), channels: 4, fullScale: 255 };
  });
  const thumbnail = thumbnailOf(maps, THUMBNAIL_SIDE);
  return transfer({ maps, thumbnail }, [maps.colorHeight.buffer, maps.normalRoughness.buffer]);
}

const onDisk = (file: File): TextureFile => ({
  name: file.name,
  size: file.size,
  read: async () => new Uint8Array(await naming(file.name, () => file.arrayBuffer())),
});

const service = {
  decodeLayer,
  archiveHoldsModel,
  decodeModel,
  decodePicture,

  async importModels(files: NamedFile[]) {
    const models = await importModels(files);
    for (const { glb, file } of models) await decodeModel(glb, file);
    return models;
  },

  importKit: (files: NamedFile[], progress: Progress) =>
    importKit(files, { progress, check: ({ glb, file }) => decodeModel(glb, file, PICTURE_SIDE) }),

  /** Its textures keep enough texels to tell apart the swatches of a palette. */
  pictureOfModel: async (glb: Uint8Array) =>
    pictureOfParts(await decodeModel(glb, 'A model', 4 * PICTURE_SIDE)),

  async importTexture(files: File[], progress: Progress) {
    const { readTextureSet } = await import('../../formats/textures/read.js');
    return readTextureSet(files.map(onDisk), {}, progress);
  },

  async importColorMap(file: File) {
    return (await import('../../formats/textures/read.js')).readColorMap(onDisk(file));
  },

  /** Redrawing a photograph also drops what its file says about where it was taken. */
  async importPicture({ name, bytes }: NamedFile): Promise<Uint8Array> {
    const { canvas } = await paint(bytes, name);
    const type = checkPicture(bytes, name, MAX_PHOTO_SIDE) === 'image/jpeg' ? 'image/jpeg' : 'image/png';
    return new Uint8Array(await (await canvas.convertToBlob({ type, quality: 0.85 })).arrayBuffer());
  },
};

export type ModelService = typeof service;
expose(service);
