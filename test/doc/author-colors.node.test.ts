import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as culori from 'culori';
import { AUTHOR_COLORS } from '../../src/doc/kinds/authors.js';
import { DEFAULT_LAYERS } from '../../src/terrain/paint/layers.js';
import { copyOf, exchange, newWorld } from '../support/worlds.js';

const OPEN_SEA = '#3a6690';
const difference = culori.differenceCiede2000();
/** Machado's simulations, at full severity, each with the least CIEDE2000 difference that is allowed. */
const EYES = {
  'full colour vision': [(color) => color, 23],
  protanopia: [culori.filterDeficiencyProt(1), 11],
  deuteranopia: [culori.filterDeficiencyDeuter(1), 12],
  tritanopia: [culori.filterDeficiencyTrit(1), 12],
};

describe('the first twelve colours', () => {
  for (const [eyes, [filter, least]] of Object.entries(EYES)) {
    it(`are at least ${least} apart with ${eyes}`, () => {
      const seen = AUTHOR_COLORS.map((color) => culori.clampRgb(filter(culori.rgb(color))));
      const closest = Math.min(
        ...seen.flatMap((a, index) => seen.slice(0, index).map((b) => difference(a, b))),
      );
      assert.ok(seen.length === 12 && closest >= least, `the closest two are ${closest} apart`);
    });
  }

  it('are at least 18 from the sea and from every layer of the land', () => {
    for (const ground of [OPEN_SEA, ...DEFAULT_LAYERS.map(({ color }) => color)])
      for (const color of AUTHOR_COLORS) assert.ok(difference(color, ground) >= 18, `${color} on ${ground}`);
  });
});

describe('people who took the same colour while apart', () => {
  it('end with different ones, the same on every peer, and the first keeps it', () => {
    const first = newWorld();
    const worlds = [1, 2, 3].map((minutes) => copyOf(first, { now: () => Date.now() + 60_000 * minutes }));
    for (const { doc } of worlds) doc.setProfile({ color: doc.freeColor() });
    exchange(...worlds);
    for (const { doc } of worlds) {
      assert.deepEqual(
        doc.authors().map(({ id, color }) => [id, color]),
        worlds.map((world, index) => [world.doc.author, AUTHOR_COLORS[index]]),
      );
    }
  });
});
