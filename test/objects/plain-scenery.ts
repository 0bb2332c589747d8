/** The objects of a log by the plainest reading of the rules: every edit in force, in order, on one `Map`. */
import { createHash } from 'node:crypto';
import { filterLog } from '../../src/doc/log/filter.js';
import { eraserOf, plant } from '../../src/objects/scatter.js';

function changed(object, { at, above, y, ...fields }, author) {
  for (const name of ['id', 'near', 'delete']) delete fields[name];
  const fixed = y !== undefined || (above === undefined && object.fixed);
  const [x, z] = at ?? [object.x, object.z];
  return { ...object, ...fields, author, x, z, fixed, height: y ?? above ?? object.height, scattered: false };
}

const FRESH = { kind: 'object', name: '', height: 0, fixed: false, turn: 0, tilt: [0, 0] };
const PLAIN = { scale: [1, 1, 1], color: '#ffffff', solid: true };

export function plainObjects(log, filter?) {
  const { edits, force } = filterLog(log, filter);
  const { cell } = log.creation;
  const objects = new Map();
  for (const edit of edits.filter((edit) => force.has(edit) && edit.isValid())) {
    const { values, tool, author } = edit;
    if (tool === 'object') {
      const { id = edit.id } = values;
      const object = objects.get(id) ?? (values.model && values.at && { ...FRESH, ...PLAIN, id });
      if (!object || values.delete) objects.delete(id);
      else objects.set(id, changed(object, values, author));
    } else if (tool === 'scatter' && values.erase) {
      const takes = eraserOf(values, cell);
      for (const [id, object] of objects) if (takes(object)) objects.delete(id);
    } else if (tool === 'scatter') {
      for (const object of plant(values, author, cell))
        if (objects.get(object.id)?.scattered !== false) objects.set(object.id, object);
    }
  }
  return objects;
}

export function plainFingerprint(land, objects) {
  const lines = [...objects.values()].map((object) => {
    const { name, x, z, height, fixed, turn, tilt, model, scale, color, solid } = object;
    const hundredths = (Math.round(100 * turn) + 36_000) % 36_000;
    return JSON.stringify([
      'object',
      name,
      x,
      z,
      height,
      fixed,
      hundredths,
      tilt,
      [model, scale, color, solid],
    ]);
  });
  return createHash('sha256')
    .update([land, ...lines.sort()].join('\n'))
    .digest('hex');
}
