/** The look of the world's water, its lakes, and its rivers as water sees them. */
import { entryOf } from '../../base/collections.js';
import { InputError } from '../../base/input-error.js';
import { boundsAt, MAX_OBJECT_NAME_LENGTH, spot } from '../../objects/parameters.js';
import { boolean, height, optional, text } from '../../terrain/parameters/index.js';
import { defineTool } from '../../terrain/tool.js';
import { easedAlong } from '../../terrain/tools/course.js';
import { courseOf } from '../../terrain/tools/paths.js';
import { atWidest, river, type RiverValues } from '../../terrain/tools/river.js';
import { imagesOf } from '../../terrain/tools/strip.js';
import type { Lake } from '../../terrain/water/lake.js';
import { lookOver, lookParameters, WATER_LOOKS, type WaterLook } from '../../terrain/water/look.js';
import type { River } from '../../terrain/water/river.js';
import { editsInForce, type LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';
import { splinesOf } from '../state/curves.js';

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
    worldLook: optional(
      boolean("First forgets its own colour, clarity and glow, so that it follows the world's."),
    ),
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
    const { id = edit.id, delete: isDeleted, worldLook, ...fields } = { ...edit.values };
    delete fields.near;
    const earlier = lakes.get(id);
    const before =
      earlier && worldLook ? { id, name: earlier.name, at: earlier.at, level: earlier.level } : earlier;
    const { at = before?.at, level = before?.level, name = before?.name ?? 'Lake' } = fields;
    if (isDeleted) lakes.delete(id);
    else if (at && level !== undefined) lakes.set(id, { ...before, ...fields, id, name, at, level });
  }
  return [...lakes.values()];
}

function coursesOf(values: RiverValues): River['course'][] {
  const stations = courseOf(atWidest(values));
  const [widths, depths] = [values.widths, values.depths].map((each) => each && easedAlong(stations, each));
  return imagesOf(stations, values.mirror).map((image) =>
    stations.map((station, index) => ({
      ...station,
      ...image[index],
      width: widths?.[index] ?? values.width,
      depth: depths?.[index] ?? values.depth,
    })),
  );
}

/** The courses last worked out for each log, by their rivers' values. */
const lastCourses = new WeakMap<EditLog, Map<string, River['course'][]>>();

/** The rivers, oldest first, with one for each mirror image. A course that has not changed is the same array. */
export function riversOf(log: EditLog, filter?: LogFilter): River[] {
  const [before, courses] = [lastCourses.get(log), new Map<string, River['course'][]>()];
  lastCourses.set(log, courses);
  return splinesOf(log, river, filter).flatMap(({ stroke, values }) => {
    const { name = 'River', color, clarity, glow } = values;
    const key = JSON.stringify(values);
    return entryOf(courses, key, () => before?.get(key) ?? coursesOf(values)).map((course, image) => ({
      ...{ id: image > 0 ? `${stroke}/${image}` : stroke, name, course },
      ...{ color, clarity, glow },
    }));
  });
}
