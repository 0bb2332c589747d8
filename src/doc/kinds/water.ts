/** The look of the world's water, and its lakes. */
import { InputError } from '../../base/input-error.js';
import { boundsAt, MAX_OBJECT_NAME_LENGTH, spot } from '../../objects/parameters.js';
import { boolean, height, optional, text } from '../../terrain/parameters/index.js';
import { defineTool } from '../../terrain/tool.js';
import type { Lake } from '../../terrain/water/lake.js';
import { lookOver, lookParameters, WATER_LOOKS, type WaterLook } from '../../terrain/water/look.js';
import { editsInForce, type LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';

export const water = defineTool({
  name: 'water',
  description: 'Changes how the sea looks, and every lake and river that has no look of its own.',
  role: 'setting',
  parameters: lookParameters,
});

/** The last edit in force wins, field by field. */
export const waterLookOf = (log: EditLog, filter?: LogFilter): WaterLook =>
  editsInForce(log, water, filter).reduce<WaterLook>(
    (look, { values }) => lookOver(look, values),
    WATER_LOOKS.water,
  );

export const lake = defineTool({
  name: 'lake',
  description:
    'Floods the connected ground below a level, or changes or deletes the lake with this id. Omitted fields stay as they are.',
  parameters: {
    id: optional(text('Any text by which later edits can change it.', { min: 1, max: 64 })),
    name: optional(text('Its name, in the editor and in exports.', { max: MAX_OBJECT_NAME_LENGTH })),
    at: optional(spot('A place under its water: [x, z].')),
    level: optional(height('The height of its surface.')),
    ...lookParameters,
    delete: optional(boolean('Deletes it.')),
    near: optional(spot('Where a change without `at` is listed in review.')),
  },
  example: { tool: 'lake', id: 'tarn', name: 'Tarn', at: [200, 180], level: 42 },
  check({ id, at, level }) {
    if (id === undefined && (at === undefined || level === undefined))
      throw new InputError('give at and level to make a new one, or the id of the one to change.');
  },
  place({ at, near }, { cell }) {
    const where = at ?? near;
    return where && boundsAt(where, cell);
  },
});

/** The lakes, oldest first. The last edit in force wins, field by field. */
export function lakesOf(log: EditLog, filter?: LogFilter): Lake[] {
  const lakes = new Map<string, Lake>();
  for (const edit of editsInForce(log, lake, filter)) {
    const { id = edit.id, delete: isDeleted, near: _near, ...fields } = edit.values;
    const before = lakes.get(id);
    const { at = before?.at, level = before?.level, name = before?.name ?? 'Lake' } = fields;
    if (isDeleted) lakes.delete(id);
    else if (at && level !== undefined) lakes.set(id, { ...before, ...fields, id, name, at, level });
  }
  return [...lakes.values()];
}
