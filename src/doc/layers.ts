import { DEFAULT_LAYERS, MATERIALS } from '../terrain/paint-layers.js';
import { choice, color, optional, text } from '../terrain/parameters/index.js';
import { defineTool } from '../terrain/tool.js';
import type { EditLog } from './log.js';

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
const CANYON_COLORS: Partial<Record<string, string>> = { Grass: '#b99a5e', Rock: '#b5673f', Snow: '#d9b98a' };

/** The eight paint layers, in the order of their weights. The last edit in force wins, field by field. */
export function layersOf(log: EditLog): Layer[] {
  const colors = log.creation?.preset === 'canyon' ? CANYON_COLORS : {};
  const layers = DEFAULT_LAYERS.map(({ name, color }) => ({ name, color: colors[name] ?? color }));
  for (const edit of log.ofKind(layer).filter((edit) => log.isInForce(edit))) {
    const { layer, ...fields } = edit.values;
    Object.assign(layers[MATERIALS.indexOf(layer)], fields);
  }
  return layers;
}
