import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { changesOf } from '../../src/doc/review/changes.js';
import { isSculptedOver, splinesOf } from '../../src/doc/state/curves.js';
import { river } from '../../src/terrain/tools/river.js';
import { copyOf, dab, exchange, fingerprintOf, newWorld } from '../support/worlds.js';

// prettier-ignore
const RIVER = { tool: 'river', points: [[20, 100], [220, 100]], width: 8, shoulder: 4 };
const MOUNTAIN = dab('raise', [120, 100], 30, 40);

async function buriedRiver() {
  const world = newWorld();
  const [{ stroke: curve }] = await world.commit([RIVER, MOUNTAIN]);
  return { world, curve, again: { tool: 'lay-again', curve } };
}

async function landOf(...edits) {
  const world = newWorld();
  await world.apply(edits);
  return fingerprintOf(world);
}

describe('laying a curve again', () => {
  it('gives the land of a curve drawn last, and is one undo step', async () => {
    const { world, curve, again } = await buriedRiver();
    const buried = await fingerprintOf(world);
    assert.ok(isSculptedOver(world.doc.log, curve));
    await world.apply(again);
    assert.equal(await world.heightAt(120, 100), -2);
    assert.equal(await fingerprintOf(world), await landOf(MOUNTAIN, RIVER));
    assert.ok(!isSculptedOver(world.doc.log, curve));
    await world.undo();
    assert.equal(await fingerprintOf(world), buried);
  });

  it('leaves the curve editable at its new place, under what comes later', async () => {
    const { world, curve, again } = await buriedRiver();
    const dam = dab('raise', [60, 100], 10, 5);
    await world.apply(again);
    await world.apply([dam, { ...RIVER, width: 20, amends: curve }]);
    assert.equal(await fingerprintOf(world), await landOf(MOUNTAIN, { ...RIVER, width: 20 }, dam));
    await world.apply([{ ...RIVER, amends: curve, removed: true }, again]);
    assert.equal(await fingerprintOf(world), await landOf(MOUNTAIN, dam));
  });

  it("makes one curve when two people do it apart, and keeps a third's change", async () => {
    const { world, curve, again } = await buriedRiver();
    const [second, third] = [copyOf(world), copyOf(world)];
    await world.apply(again);
    await third.apply({ ...RIVER, width: 20, amends: curve });
    await second.apply(again);
    exchange(world, second, third);
    const expected = await landOf(MOUNTAIN, { ...RIVER, width: 20 });
    for (const peer of [world, second, third]) assert.equal(await fingerprintOf(peer), expected);
    assert.equal(splinesOf(world.doc.log, river).length, 1);
  });

  it("takes an amendment's id for its curve, and refuses one that names no curve", async () => {
    const { world, curve, again } = await buriedRiver();
    const [amendment, hill] = await world.commit([{ ...RIVER, amends: curve }, MOUNTAIN]);
    assert.deepEqual(world.doc.parse({ ...again, curve: amendment.stroke }).values, { curve });
    await assert.rejects(
      world.apply({ ...again, curve: hill.stroke }),
      /curve: this world has no road or river/,
    );
  });

  it('lies in review where its curve then did', async () => {
    const { world, curve, again } = await buriedRiver();
    // prettier-ignore
    const [moved] = await world.commit([{ ...RIVER, points: [[20, 200], [220, 200]], amends: curve }]);
    const teammate = copyOf(world);
    await teammate.apply(again);
    assert.deepEqual(changesOf(teammate.doc.log).at(-1).bounds, moved.footprint);
  });

  it('is credited in review to whoever did it', async () => {
    const { world, again } = await buriedRiver();
    const teammate = copyOf(world);
    await teammate.apply(again);
    const { changes } = await teammate.engine.calls.review({});
    const change = changes.find(({ tools }) => tools.has('lay-again'));
    assert.equal(change.author, teammate.doc.author);
    assert.ok(change.removed > 8 * 40 * 40, `${change.removed} m³`);
  });
});
