import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ToolSettings } from '../../src/editor/settings.js';

const number = (name, more) => ({ type: 'number', name, label: name, value: 10, min: 1, max: 100, ...more });
const rings = [
  number('outer', {
    shared: true,
    perCell: true,
    adjust: ({ outer }, before) => ({ inner: (before.inner * outer) / before.outer }),
  }),
  number('inner', { value: 5, shared: true, perCell: true, ceiling: 'outer' }),
];
const raise = { id: 'raise', settings: [...rings, number('power')] };
const smooth = { id: 'smooth', settings: [...rings, number('power')] };

test('brushes share their rings but not their power', () => {
  const settings = new ToolSettings(() => 1);
  const values = settings.of(smooth);
  settings.set(raise, 'outer', 40);
  settings.set(raise, 'power', 3);
  assert.deepEqual({ ...values }, { outer: 40, inner: 20, power: 10 });
});

test('the inner radius never exceeds the outer', () => {
  const settings = new ToolSettings(() => 1);
  settings.set(raise, 'inner', 50);
  assert.equal(settings.of(raise).inner, 10);
});

test('lengths follow the cell size, and are remembered for each', () => {
  const fine = new ToolSettings(() => 1);
  fine.set(raise, 'outer', 2);
  assert.equal(new ToolSettings(() => 30, fine.chosen).of(raise).outer, 300);
  assert.equal(new ToolSettings(() => 1, JSON.parse(JSON.stringify(fine.chosen))).of(raise).outer, 2);
});

test('a stored value that does not fit is brought into range or forgotten', () => {
  const settings = new ToolSettings(() => 1, { 'raise.power': 1e9, 'smooth.power': 'much' });
  assert.deepEqual([settings.of(raise).power, settings.of(smooth).power], [100, 10]);
});
