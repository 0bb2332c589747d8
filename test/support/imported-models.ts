/** What becomes of a model's files, and what must become of the sign that the tests save in every format. */
import assert from 'node:assert/strict';
import validator from 'gltf-validator';
import { normalOf, tripleAt } from '../../src/base/vectors.js';
import { importOnlyModel, readModel } from '../../src/formats/models/index.js';
import { boundsOfParts } from '../../src/objects/models.js';
import { RED } from './static-models.js';

export const tidy = (values) => Array.from(values, (value: number) => Number(value.toFixed(3)) + 0);
export const cornersOf = ({ positions, indices }, start = 0) =>
  [0, 1, 2].map((corner) => tripleAt(positions, 3 * indices[start + corner]));
const SIGN = [0, 0, 0, 2, 3, 0];

/** Imports one model, which must become a valid GLB, and reads it as the editor does. */
export async function imported(files) {
  const model = await importOnlyModel(files);
  const { issues } = await validator.validateBytes(model.glb);
  assert.deepEqual(
    issues.messages.filter(({ severity }) => severity === 0),
    [],
  );
  const parts = await readModel(model.glb, 'a');
  const { min, max } = boundsOfParts(parts);
  return { ...model, parts, part: parts[0], bounds: tidy([...min, ...max]) };
}

/** The sign is red, faces south, and has the top of its picture at its top. */
export function assertSign({ part, bounds, triangles, notes }) {
  assert.deepEqual([triangles, bounds, notes], [2, SIGN, []]);
  assert.deepEqual([part.texture, tidy(part.colors.slice(0, 3))], [RED.bytes, [1, 1, 1]]);
  assert.deepEqual(tidy(normalOf(...cornersOf(part))), [0, 0, 1]);
  for (const vertex of part.indices) {
    const [x, y] = tripleAt(part.positions, 3 * vertex);
    assert.deepEqual(tidy(part.uvs.slice(2 * vertex, 2 * vertex + 2)), tidy([x / 2, 1 - y / 3]));
  }
}
