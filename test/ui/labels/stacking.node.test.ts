import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ROW_PIXELS, stacked } from '../../../src/ui/labels/stacking.js';

const at = (x, y) => ({ x, y, width: 60 });
const heights = (tags, labels) => stacked(tags, labels).map(({ y }) => y);

test('a tag stays where it covers nothing', () => {
  assert.deepEqual(heights([at(100, 100)], [at(160, 100), at(100, 100 + ROW_PIXELS), at(100, 50)]), [100]);
});

test('a tag climbs over every label in its way, and a second tag over the first', () => {
  assert.deepEqual(heights([at(100, 100), at(110, 100)], [at(100, 80), at(130, 105)]), [
    80 - ROW_PIXELS,
    80 - 2 * ROW_PIXELS,
  ]);
});
