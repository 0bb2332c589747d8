/** The edit that grows grass on a paint layer. */
import { InputError } from '../../base/input-error.js';
import {
  GRASS_DENSITIES,
  GRASS_HEIGHTS,
  GRASS_KINDS,
  type LayerGrass,
  USUAL_BLOSSOM,
  USUAL_GRASS,
} from '../../terrain/paint/grass.js';
import { type Material, MATERIALS } from '../../terrain/paint/layers.js';
import { boolean, choice, color, number, optional } from '../../terrain/parameters/index.js';
import { defineTool } from '../../terrain/tool.js';
import { editsInForce, type LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';

export const grass = defineTool({
  name: 'grass',
  description:
    'Grows grass wherever a layer shows, except on roads, in water and over holes. Omitted fields stay as they are.',
  role: 'setting',
  parameters: {
    layer: choice('The layer, by the name of its material.', MATERIALS),
    kind: optional(choice('What grows.', GRASS_KINDS)),
    density: optional(number('Tufts a square metre.', { ...GRASS_DENSITIES, steps: 10 })),
    height: optional(number('How tall it grows.', { ...GRASS_HEIGHTS, unit: 'm', steps: 100 })),
    color: optional(color("Its colour. Until it is set, it follows the layer's.")),
    blossom: optional(color("The flowers' colour.")),
    layerColor: optional(boolean("Makes it follow the layer's colour again.")),
    delete: optional(boolean("Removes the layer's grass, and forgets its settings.")),
  },
  check(values) {
    if (values.color && values.layerColor) throw new InputError('give color or layerColor, not both.');
    if (values.delete && Object.keys(values).length > 2)
      throw new InputError("delete removes all of the layer's grass, so it takes only the layer.");
  },
});

/** The layers that have grass, in the layers' order. The last edit in force wins, field by field. */
export function grassOf(log: EditLog, filter?: LogFilter): LayerGrass[] {
  const chosen = new Map<Material, Partial<LayerGrass>>();
  for (const edit of editsInForce(log, grass, filter)) {
    const { layer, layerColor, delete: isDeleted, ...fields } = edit.values;
    const merged = { ...chosen.get(layer), ...fields };
    if (layerColor) delete merged.color;
    if (isDeleted) chosen.delete(layer);
    else chosen.set(layer, merged);
  }
  return MATERIALS.filter((layer) => chosen.has(layer)).map((layer) => {
    const { kind = 'blades', ...fields } = chosen.get(layer)!;
    return { layer, kind, ...USUAL_GRASS[kind], blossom: USUAL_BLOSSOM, ...fields };
  });
}
