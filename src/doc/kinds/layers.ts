import { DEFAULT_LAYERS, MATERIALS } from '../../terrain/paint/layers.js';
import { choice, color, optional, text } from '../../terrain/parameters/index.js';
import { defineTool } from '../../terrain/tool.js';
import { editsInForce, type LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';

export const MAX_LAYER_NAME_LENGTH = 32;

export interface Layer {
  readonly name: string;
  readonly color: string;
}

export const layer = defineTool({
  name: 'layer',
  description: "Changes a paint layer's name or colour, for everyone.",
  role: 'setting',
  parameters: {
    layer: choice('The layer, by the name of its material.', MATERIALS),
    name: optional(text('What to call it.', { min: 1, max: MAX_LAYER_NAME_LENGTH })),
    color: optional(color('Its colour.')),
  },
});

/** A canyon starts as a desert. */
const DESERT: Partial<Record<string, Layer>> = {
  Grass: { name: 'Scrub', color: '#b99a5e' },
  Rock: { name: 'Sandstone', color: '#b5673f' },
  Snow: { name: 'Dust', color: '#c9a974' },
};

/** The eight paint layers, in the order of their weights. The last edit in force wins, field by field. */
export function layersOf(log: EditLog, filter?: LogFilter): Layer[] {
  const replaced = log.creation?.preset === 'canyon' ? DESERT : {};
  const layers = DEFAULT_LAYERS.map((usual) => ({ ...(replaced[usual.name] ?? usual) }));
  for (const edit of editsInForce(log, layer, filter)) {
    const { layer, ...fields } = edit.values;
    Object.assign(layers[MATERIALS.indexOf(layer)], fields);
  }
  return layers;
}
