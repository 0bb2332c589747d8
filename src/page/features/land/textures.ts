/** Bringing in a layer's pictures and the colour map, and their sections of the layer panel. */
import { proxy } from 'comlink';
import { InputError } from '../../../base/input-error.js';
import { layersOf } from '../../../doc/kinds/layers.js';
import { colorMap, colorMapOf, texture } from '../../../doc/kinds/textures.js';
import { addColorMap, addTexture, remarksOn, regionOfLand } from '../../../exchange/textures.js';
import { withModelService } from '../../../exchange/worker/models-client.js';
import { MATERIALS } from '../../../terrain/paint/layers.js';
import { tinted, withRole } from '../../../terrain/paint/pictures.js';
import { pickFiles } from '../../../ui/kit/index.js';
import { colorMapSection, textureSection } from '../../../ui/land/textures.js';
import type { Page } from '../../context.js';
import { layerDisplay } from './layer-display.js';

/** What was assumed about the pictures that this page read, by the bytes of the set's first one. */
const remarks = new WeakMap<Uint8Array, readonly string[]>();

/** Reads the files in a Worker, and only then changes the world. */
export async function importTexture(page: Page, layer: number, files: File[]): Promise<void> {
  const { doc } = page;
  await page.task('Reading the pictures…', async ({ signal, progress }) => {
    const set = await withModelService((service) => service.importTexture(files, proxy(progress)), signal);
    if (!page.mayEdit) throw new InputError('This world cannot be edited now, so no texture was added.');
    addTexture(doc, MATERIALS[layer], set);
    for (const { bytes } of set.pictures) remarks.set(bytes, remarksOn(set));
    const { name } = layersOf(doc.log)[layer];
    // It takes the place of the message about an earlier try, which would otherwise stay.
    page.toast(`${name} has its texture.`, { kind: 'success', id: 'error' });
  });
}

async function importColorMap(page: Page, files: File[]): Promise<void> {
  await page.task('Reading the picture…', async ({ signal }) => {
    if (files.length !== 1)
      throw new InputError(`A colour map is one picture, and these are ${files.length} files.`);
    const bytes = await withModelService((service) => service.importColorMap(files[0]), signal);
    if (!page.mayEdit) throw new InputError('This world cannot be edited now, so no colour map was added.');
    addColorMap(page.doc, files[0].name, bytes);
  });
}

async function choose(multiple: boolean, onFiles: (files: File[]) => unknown): Promise<void> {
  const files = await pickFiles({ multiple });
  if (files.length > 0) await onFiles(files);
}

export function textureSettings(page: Page): (layer: number) => unknown {
  const { doc } = page;
  const display = layerDisplay(page);
  return (layer) => {
    const { color, tint, size, pictures } = display.lookOf(layer);
    const change = (fields: object) =>
      doc.commit([doc.content(texture, { layer: MATERIALS[layer], ...fields })]);
    const control = <T>(name: 'size' | 'tint', value: T) => ({
      value,
      onInput: (value: T) => display.try({ layer, look: { [name]: value } }),
      onChange(value: T) {
        if (value !== display.textures[layer][name]) change({ [name]: value });
        display.try({});
      },
    });
    const onFiles = (files: File[]) => importTexture(page, layer, files);
    const thumbnail = display.layers[layer].value?.thumbnail;
    const notes = pictures.flatMap(({ asset }) => remarks.get(doc.assets.get(asset)!) ?? []);
    return textureSection({
      pictures,
      state: display.layers[layer],
      thumbnail,
      background: thumbnail ? tint : tinted(color, tint),
      size: control('size', size),
      tint: control('tint', tint),
      notes: [...new Set(notes)],
      onFiles,
      onChoose: () => choose(true, onFiles),
      onRole: (index, role) => change({ replace: true, pictures: withRole(pictures, index, role) }),
      onRemove: () => change({ delete: true }),
    });
  };
}

export function colorMapSettings(page: Page): () => unknown {
  const { doc } = page;
  const display = layerDisplay(page);
  const change = (fields: object) => doc.commit([doc.content(colorMap, fields)]);
  const onFiles = (files: File[]) => importColorMap(page, files);
  return () => {
    const setting = colorMapOf(doc.log);
    return colorMapSection({
      map: setting && {
        name: setting.name,
        strength: {
          value: 100 * (display.tried.strength ?? setting.strength),
          onInput: (percent) => display.try({ strength: percent / 100 }),
          onChange(percent) {
            if (percent / 100 !== setting.strength) change({ strength: percent / 100 });
            display.try({});
          },
        },
      },
      state: display.colorMap,
      onFiles,
      onChoose: () => choose(false, onFiles),
      onFit: () => change({ region: regionOfLand(doc) }),
      onRemove: () => change({ delete: true }),
    });
  };
}
