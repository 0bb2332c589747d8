import assert from 'node:assert/strict';
import { it } from 'node:test';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { labelled, screenMessageOf } from '../../src/editor/wording.js';

const doc = WorldDoc.create({ blocks: [1, 1] });
const flat = { tool: 'object', model: 'box', at: [1, 1], scale: [0, 1, 1] };

function refusalOf(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
  assert.fail('It was not refused.');
}
const onScreen = (edit) => screenMessageOf(refusalOf(() => doc.parse(edit)));

it('a refused value is said in the screen’s words, while scripts keep theirs', () => {
  const { name, message } = refusalOf(() => doc.parse(flat));
  assert.equal(name, 'InputError');
  assert.equal(message, 'object: scale: entry 1: expected a number from 0.001 to 10000, but got 0.');
  assert.equal(onScreen(flat), 'Scale must be a number from 0.001 to 10000.');
  assert.equal(
    screenMessageOf(refusalOf(() => labelled('Width', () => doc.parse(flat)))),
    'Width must be a number from 0.001 to 10000.',
  );
  assert.match(onScreen({ ...flat, scale: 1, at: [9e8, 0] }), /^The place must be a position within/);
});

it('so is what a tool’s own check refuses', () => {
  const brush = { tool: 'raise', inner: 1, outer: 2, power: 1, points: [[0, 0]] };
  assert.equal(
    onScreen({ ...brush, inner: 3 }),
    'Raise: the inner radius must not be above the outer radius.',
  );
  assert.equal(
    onScreen({ ...brush, limits: { minSlope: 9, maxSlope: 1 } }),
    'Raise: min slope must not be above max slope.',
  );
  assert.equal(
    onScreen({ tool: 'pin-export', heightRange: [2, 1] }),
    'Height range must be [min, max], with max the larger.',
  );
});
