/** The textures of the layers that a clip is painted with. A texture holds for a whole world, so a paste brings few. */
import { texture, texturesOf } from '../../doc/kinds/textures.js';
import { layersOf } from '../../doc/kinds/layers.js';
import type { EditLog } from '../../doc/log/log.js';
import type { Cutting } from '../../terrain/clip/cutting.js';
import { MATERIALS } from '../../terrain/paint/layers.js';
import type { EditJson } from '../../terrain/tool.js';

/** The layers before this one also texture unpainted land, which a paste must not change. */
const FIRST_PAINTED_LAYER = 4;
/** The pictures may take this much of the clipboard. */
const MAX_PICTURE_BYTES = 16_000_000;

/** The hashes of the pictures that may go along with a copy. */
export const portablePictures = (log: EditLog): string[] =>
  texturesOf(log)
    .slice(FIRST_PAINTED_LAYER)
    .flatMap(({ pictures }) => pictures.map(({ asset }) => asset));

/** A `texture` edit for each layer of the ground that has pictures, and the pictures of those that fit. */
export function texturesOfGround({ paint }: Cutting, log: EditLog, assets: ReadonlyMap<string, Uint8Array>) {
  const [edits, taken]: [EditJson[], Uint8Array[]] = [[], []];
  for (const [layer, { material, pictures, size, tint }] of texturesOf(log).entries()) {
    if (!paint?.[layer] || pictures.length === 0) continue;
    edits.push({ tool: texture.name, layer: material, pictures, size, tint });
    const files = pictures.flatMap(({ asset }) => assets.get(asset) ?? []);
    const total = [...taken, ...files].reduce((sum, { length }) => sum + length, 0);
    if (files.length === pictures.length && total <= MAX_PICTURE_BYTES) taken.push(...files);
  }
  return { edits, pictures: taken };
}

/**
 * The edits that bring a clip's textures to this world, the pictures that they name, and a sentence for each texture that
 * differs here. `layers` gives the layer here for each of the clip's, and `hashes` the pictures that came along.
 */
export function texturesToPaste(
  edits: readonly EditJson[],
  layers: readonly number[],
  hashes: ReadonlySet<string>,
  log: EditLog,
) {
  const [own, names] = [texturesOf(log), layersOf(log)];
  const pasting = { edits: [] as EditJson[], pictures: new Set<string>(), notes: [] as string[] };
  for (const edit of edits) {
    const {
      layer: material,
      pictures = [],
      size,
      tint,
    } = texture.codec.parse({ ...edit, tool: undefined }, 1);
    const layer = layers[MATERIALS.indexOf(material)];
    const [here, { name }] = [own[layer].pictures, names[layer]];
    if (pictures.every(({ asset }) => here.some((picture) => picture.asset === asset))) continue;
    if (
      layer >= FIRST_PAINTED_LAYER &&
      here.length === 0 &&
      pictures.every(({ asset }) => hashes.has(asset))
    ) {
      pasting.edits.push({ tool: texture.name, layer: MATERIALS[layer], pictures, size, tint });
      for (const { asset } of pictures) pasting.pictures.add(asset);
      pasting.notes.push(`Placing the area gives the layer “${name}” its texture, in the whole world.`);
    } else pasting.notes.push(`The layer “${name}” keeps this world's texture.`);
  }
  return pasting;
}
