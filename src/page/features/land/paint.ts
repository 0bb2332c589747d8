/** Paint, its layers, and holes. */
import { nothing } from 'lit';
import { Paintbrush, Sparkles } from 'lucide';
import { layersOf, MAX_LAYER_NAME_LENGTH } from '../../../doc/kinds/layers.js';
import type { Field } from '../../../editor/settings.js';
import { MATERIALS } from '../../../terrain/paint/layers.js';
import { pictureFor, tinted } from '../../../terrain/paint/pictures.js';
import { icon, tiles } from '../../../ui/kit/index.js';
import { layerFields } from '../../../ui/land/panels.js';
import { layerTiles, thumbnailOf } from '../../../ui/land/textures.js';
import { HoleIcon } from '../../../ui/tools/icons.js';
import { brushTool } from '../../brush-tool.js';
import type { Page } from '../../context.js';
import { fieldsOf, share } from '../../tool-fields.js';
import { layerGrassSection } from './grass.js';
import { layerDisplay } from './layer-display.js';
import { colorMapSettings, importTexture, textureSettings } from './textures.js';
import { builtInTexturingSection, layerRuleSection } from './texturing.js';

const ID = 'paint';
const indexOf = (material: unknown) => MATERIALS.findIndex((name) => name === material);

/** Draws one part of the chosen layer's settings, with `layerSection`. `layer` is its place in `MATERIALS`. */
type LayerSection = (layer: number) => unknown;

/** The sections of the layer panel, from the top. Each is made once for the page. */
const LAYER_SECTIONS: readonly ((page: Page) => LayerSection)[] = [
  textureSettings,
  layerRuleSection,
  layerGrassSection,
];

/** A choice of layer that calls each what this world calls it. */
export function withLayerNames({ doc }: Page, field: Field): Field {
  if (field.type !== 'choice') return field;
  return {
    ...field,
    get options() {
      const layers = layersOf(doc.log);
      return field.options.map(({ value, label }) => ({
        value,
        label: layers[indexOf(value)]?.name ?? label,
      }));
    },
  };
}

function layerChoice(page: Page): unknown {
  const { doc, editor } = page;
  const display = layerDisplay(page);
  const choose = (layer: string) => editor.setSetting(ID, 'layer', layer);
  const layers = layersOf(doc.log).map(({ name }, layer) => {
    const { material, color, tint } = display.lookOf(layer);
    const thumbnail = display.layers[layer].value?.thumbnail;
    const onFiles = (files: File[]) => {
      choose(material);
      return importTexture(page, layer, files);
    };
    const background = thumbnail ? tint : tinted(color, tint);
    return { value: material, label: name, face: thumbnailOf(thumbnail), background, onFiles };
  });
  const options = [...layers, { value: 'automatic', label: 'Automatic', face: icon(Sparkles) }];
  const value = String(editor.settings(ID).layer);
  return layerTiles(tiles({ label: 'Layer', value, options, columns: 3, aspect: 2.3, onInput: choose }));
}

function nameAndColor(page: Page, layer: number): unknown {
  const { doc } = page;
  const display = layerDisplay(page);
  const { material, color, pictures } = display.lookOf(layer);
  const change = (fields: object) => doc.commit([doc.parse({ tool: 'layer', layer: material, ...fields })]);
  const colorControl = {
    value: color,
    onInput: (color: string) => display.try({ layer, look: { color } }),
    onChange(color: string) {
      change({ color });
      display.try({});
    },
  };
  return layerFields({
    name: layersOf(doc.log)[layer].name,
    maxNameLength: MAX_LAYER_NAME_LENGTH,
    onRename: (name) => name.trim() && change({ name: name.trim() }),
    color: pictureFor(pictures, 'color') ? undefined : colorControl,
  });
}

export function addPaint(page: Page): void {
  const { editor, tools } = page;
  const chosen = () => indexOf(editor.settings(ID).layer);
  const sections = LAYER_SECTIONS.map((create) => create(page));
  const colorMap = colorMapSettings(page);
  tools.add(
    brushTool({
      id: ID,
      label: 'Paint',
      icon: Paintbrush,
      group: 'paint',
      shortcut: 'P',
      description: 'Paints a layer over the automatic texturing, and sets its texture.',
      settings: fieldsOf(ID, { layer: { value: 'dirt', visible: () => false }, power: share(0.35) }),
      header: () => [layerChoice(page), chosen() < 0 ? nothing : nameAndColor(page, chosen())],
      panel: () => [
        chosen() < 0 ? builtInTexturingSection(page) : sections.map((section) => section(chosen())),
        colorMap(),
      ],
      inverse: { verb: 'remove paint', edit: { layer: 'automatic' } },
    }),
  );
  tools.add(
    brushTool({
      id: 'hole',
      label: 'Hole',
      icon: HoleIcon,
      group: 'paint',
      description: 'Cuts the ground out, for a cave mouth.',
      verb: 'cut',
      rings: fieldsOf('hole', { outer: { label: 'Radius', value: 5, min: 1, max: 64, log: true } }),
      settings: fieldsOf('hole', { fill: { label: 'Fill holes' } }),
      edit: ({ outer }) => ({ inner: outer }),
      inverse: { verb: 'the opposite', edit: ({ fill }) => ({ fill: !fill }) },
    }),
  );
}
