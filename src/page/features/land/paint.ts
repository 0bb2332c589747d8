/** Paint, its layers, and holes. */
import { nothing } from 'lit';
import { Paintbrush, Sparkles } from 'lucide';
import { layersOf, MAX_LAYER_NAME_LENGTH } from '../../../doc/kinds/layers.js';
import type { Field } from '../../../editor/settings.js';
import { MATERIALS } from '../../../terrain/paint/layers.js';
import { icon, tiles } from '../../../ui/kit/index.js';
import { layerFields } from '../../../ui/land/panels.js';
import { HoleIcon } from '../../../ui/tools/icons.js';
import { brushTool } from '../../brush-tool.js';
import type { Page } from '../../context.js';
import { fieldsOf, share } from '../../tool-fields.js';

const ID = 'paint';
const indexOf = (material: unknown) => MATERIALS.findIndex((name) => name === material);

/** Draws one part of the chosen layer's settings, with `layerSection`. `layer` is its place in `MATERIALS`. */
type LayerSection = (layer: number) => unknown;

/** The sections of the layer panel, from the top. Each is made once for the page. */
const LAYER_SECTIONS: readonly ((page: Page) => LayerSection)[] = [];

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

function layerPanel({ doc, editor, view }: Page): unknown {
  const layers = layersOf(doc.log);
  const layer = editor.settings(ID).layer;
  const current = layers[indexOf(layer)] as (typeof layers)[number] | undefined;
  const options = [
    ...layers.map(({ name, color }, index) => ({ value: MATERIALS[index], label: name, background: color })),
    { value: 'automatic', label: 'Automatic', face: icon(Sparkles) },
  ];
  const change = (fields: object) => doc.commit([doc.parse({ tool: 'layer', layer, ...fields })]);
  const tryColor = (color: string) =>
    view.setLayerLooks(layers.map((each) => (each === current ? { color } : each)));
  const rename = (name: string) => name.trim() && change({ name: name.trim() });
  return [
    tiles({
      label: 'Layer',
      value: layer,
      options,
      columns: 3,
      aspect: 2.3,
      onInput: (value) => editor.setSetting(ID, 'layer', value),
    }),
    current
      ? layerFields({
          name: current.name,
          color: current.color,
          maxNameLength: MAX_LAYER_NAME_LENGTH,
          onRename: rename,
          onTryColor: tryColor,
          onColor: (color) => change({ color }),
        })
      : nothing,
  ];
}

export function addPaint(page: Page): void {
  const { doc, editor, tools, view } = page;
  const sections = LAYER_SECTIONS.map((create) => create(page));
  tools.add(
    brushTool({
      id: ID,
      label: 'Paint',
      icon: Paintbrush,
      group: 'paint',
      shortcut: 'P',
      description: 'Paints a layer over the automatic texturing.',
      settings: fieldsOf(ID, { layer: { value: 'dirt', visible: () => false }, power: share(0.35) }),
      header: () => layerPanel(page),
      panel() {
        const layer = indexOf(editor.settings(ID).layer);
        return layer < 0 ? nothing : sections.map((section) => section(layer));
      },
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

  let shown = '';
  const showColors = () => {
    if (!doc.creation) return;
    const layerColors = layersOf(doc.log).map(({ color }) => color);
    if (layerColors.join() !== shown) view.setLayerLooks(layerColors.map((color) => ({ color })));
    shown = layerColors.join();
  };
  doc.changed.on(showColors);
  showColors();
}
