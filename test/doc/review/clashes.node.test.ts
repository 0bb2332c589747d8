import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { BOTH, NEITHER, planKeeping } from '../../../src/doc/review/overlaps.js';
import { carryOut, planRevert } from '../../../src/doc/review/reverts.js';
import { copyOf, dab, exchange, newWorld } from '../../support/worlds.js';

const SPOT = [60, 60];
const overlapsIn = (world) => world.engine.calls.overlaps({});
const stateOf = async (world) => [
  await world.heightAt(...SPOT),
  ...(await overlapsIn(world)).map(({ isClash }) => (isClash ? 'clash' : 'overlap')),
];
const revertOwn = ({ doc }) => carryOut(doc, planRevert(doc.log, [doc.log.madeBy(doc.author).at(-1).stroke]));

async function keep(world, kept) {
  const [overlap] = await overlapsIn(world);
  carryOut(world.doc, planKeeping(world.doc.log, overlap, kept));
}

/** Ada raises the spot by 5 m while Bob lowers it by 3 m. */
async function workedApart() {
  const ada = newWorld();
  const bob = copyOf(ada);
  await ada.apply(dab('raise', SPOT, 9, 5));
  await bob.apply(dab('lower', SPOT, 9, 3));
  return [ada, bob];
}

/** They settle in fresh openings of the world, whose edits have not yet said what their authors had seen. */
async function clashed() {
  const worlds = await workedApart();
  exchange(...worlds);
  const [ada, bob] = worlds.map((world) => copyOf(world, { author: world.doc.author }));
  for (const world of [ada, bob]) await keep(world, world.doc.author);
  exchange(ada, bob);
  return [ada, bob];
}

describe('an overlap that is settled in opposite ways', () => {
  it('is a clash for both, which each choice settles and undo brings back', async () => {
    const [ada, bob] = await clashed();
    for (const [kept, height] of [
      [ada.doc.author, 5],
      [bob.doc.author, -3],
      [BOTH, 2],
      [NEITHER, 0],
    ]) {
      assert.deepEqual(
        [await stateOf(ada), await stateOf(bob)],
        [
          [0, 'clash'],
          [0, 'clash'],
        ],
      );
      await keep(ada, kept);
      exchange(ada, bob);
      assert.deepEqual(await stateOf(bob), [height]);
      await ada.undo();
      exchange(ada, bob);
    }
  });

  it('is an overlap again if the clash is settled in opposite ways too', async () => {
    const [ada, bob] = await clashed();
    for (const world of [ada, bob]) await keep(world, world.doc.author);
    exchange(ada, bob);
    assert.deepEqual(await stateOf(ada), [2, 'overlap']);
  });
});

describe('there is no clash', () => {
  it('when both settle the same way', async () => {
    const [ada, bob] = await workedApart();
    exchange(ada, bob);
    for (const world of [ada, bob]) await keep(world, ada.doc.author);
    exchange(ada, bob);
    assert.deepEqual(await stateOf(ada), [5]);
  });

  it('when the kept side is reverted by someone who knows that the other is gone', async () => {
    const [ada, bob] = await workedApart();
    exchange(ada, bob);
    await keep(bob, ada.doc.author);
    exchange(ada, bob);
    revertOwn(ada);
    assert.deepEqual(await stateOf(ada), [0]);
  });

  it("when each reverts their own work before seeing the other's", async () => {
    const worlds = await workedApart();
    worlds.forEach(revertOwn);
    exchange(...worlds);
    assert.deepEqual(await stateOf(worlds[0]), [0]);
  });
});
