import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { hexMapOf } from '../../../src/doc/state/hex-levels.js';
import { HexGrid } from '../../../src/terrain/hex/grid.js';
import { TERRACE_SHARE } from '../../../src/terrain/hex/relief.js';
import { Random } from '../../support/random.js';
import { copyOf, dab, exchange, fingerprintOf, newWorld } from '../../support/worlds.js';
import { landOf, square } from './support.js';

const hexWorld = (hex = {}, more = {}) => newWorld({ hex: { size: 14, step: 2, ...hex }, ...more });
const set = (level, ...cells) => ({ tool: 'hex', level, cells });
const mapOf = async (world) =>
  (await world.settled()) ?? hexMapOf(world.doc.log, world.terrain.layout.blocks);

/** Every cell's middle, and six places toward the corners of its top. */
async function assertTopsAtLevels(world) {
  const grid = new HexGrid(world.doc.creation);
  const { cells, step } = await mapOf(world);
  for (const { q, r, level, x, z } of cells) {
    const places = [{ x, z }, ...grid.outline(q, r, TERRACE_SHARE + 0.16)];
    for (const height of await world.terrain.heightsAt(places.map((place) => [place.x, place.z])))
      if (height !== null) assert.equal(height, level * step, `(${q}, ${r})`);
  }
  return cells;
}

describe('a hex map', () => {
  for (const [preset, irregularity] of [
    ['flat', 0],
    ['flat', 1],
    ['mountains', 0.6],
  ]) {
    it(`has flat tops at their levels, on ${preset} land with irregularity ${irregularity}`, async () => {
      const world = hexWorld({ irregularity }, { preset, seed: 5 });
      const random = new Random(2);
      const cell = () => [random.integer(-2, 8), random.integer(0, 12)];
      await world.apply(Array.from({ length: 40 }, () => set(random.integer(-3, 6), cell(), cell(), cell())));
      const cells = await assertTopsAtLevels(world);
      assert.ok(cells.length > 110 && new Set(cells.map(({ level }) => level)).size > 7);
    });
  }

  it('joins two levels with a riser, a tread halfway up and another riser', async () => {
    const world = hexWorld({ size: 40 });
    await world.apply(set(2, [1, 2]));
    const land = await landOf(world);
    const across = Array.from({ length: 70 }, (_, step) => land.height(139 + step, 120));
    assert.deepEqual([across[0], across.at(-1)], [4, 0]);
    assert.ok(across.filter((height) => height === 2).length >= 3);
    across
      .slice(1)
      .forEach((height, index) => assert.ok(height <= across[index] && across[index] - height < 0.5));
  });

  it('draws the ground from the levels alone, in whatever order they were set', async () => {
    const [direct, roundabout] = [0, 1].map(() => hexWorld({ irregularity: 0.7 }));
    await direct.apply([set(3, [2, 4], [3, 4]), set(1, [2, 5])]);
    await roundabout.apply([
      set(-7, [2, 5], [3, 4], [4, 4]),
      set(1, [2, 5], [2, 4]),
      set(0, [4, 4]),
      set(3, [3, 4]),
      set(3, [2, 4]),
    ]);
    assert.equal(await fingerprintOf(roundabout), await fingerprintOf(direct));
  });

  it('keeps detail from other brushes on top of a level, and erases back to the level', async () => {
    const world = hexWorld();
    const { x, z } = new HexGrid(world.doc.creation).centreOf(3, 4);
    await world.apply([set(1, [3, 4]), dab('raise', [x, z], 3, 0.5), set(4, [3, 4])]);
    assert.equal(await world.heightAt(x, z), 8.5);
    assert.equal((await mapOf(world)).cells.find(({ q, r }) => q === 3 && r === 4).level, 4);
    await world.apply({ tool: 'erase', inner: 30, outer: 30, points: [[x, z]] });
    await assertTopsAtLevels(world);
  });

  it('continues its levels into a block that is added later', async () => {
    const world = hexWorld({}, { preset: 'hills' });
    await world.apply([set(9, [9, 2], [10, 2], [11, 2]), { tool: 'add-block', block: [2, 0] }]);
    assert.equal((await assertTopsAtLevels(world)).filter(({ level }) => level === 9).length, 3);
  });

  it('knows who set each cell, and gives a cell back on undo', async () => {
    const world = hexWorld();
    await world.apply(set(1, [2, 2], [3, 2]));
    const teammate = copyOf(world);
    await teammate.apply(set(5, [3, 2]));
    const setters = async () =>
      (await mapOf(teammate)).cells
        .filter(({ author }) => author)
        .map(({ level, author }) => [level, author]);
    assert.deepEqual(await setters(), [
      [1, world.doc.author],
      [5, teammate.doc.author],
    ]);
    await teammate.undo();
    exchange(world, teammate);
    assert.deepEqual(await setters(), [
      [1, world.doc.author],
      [1, world.doc.author],
    ]);
    await assertTopsAtLevels(world);
  });

  it('finds the nearest centre for every position, and bends only by its seed', () => {
    const gridOf = (irregularity, seed) =>
      new HexGrid({ cell: 1, seed, hex: { size: 9, step: 1, irregularity } });
    const regular = gridOf(0, 1);
    for (const [x, z] of square(-40, 40, 3)) {
      const centre = regular.centreOf(...regular.cellAt(x, z));
      assert.ok(Math.hypot(centre.x - x, centre.z - z) <= 9.000001);
    }
    assert.deepEqual(gridOf(1, 1).outline(3, 4), gridOf(1, 1).outline(3, 4));
    assert.notDeepEqual(gridOf(1, 1).outline(3, 4), gridOf(1, 2).outline(3, 4));
  });

  it('spends no memory on hexagons far off the land, and gives them to a block that is added there', async () => {
    const world = hexWorld({ size: 64 });
    const far = Array.from({ length: 500 }, (_, index) => [
      10 + 3 * (index % 25),
      3 * Math.floor(index / 25),
    ]);
    await world.apply(set(3, [1, 1], ...far));
    assert.ok(world.stats.tilesReplayed < 200, `${world.stats.tilesReplayed} tiles`);
    const { x, z } = new HexGrid(world.doc.creation).centreOf(13, 3);
    await world.apply({ tool: 'add-block', block: [Math.floor(x / 128), Math.floor(z / 128)] });
    assert.equal(await world.heightAt(x, z), 6);
    assert.equal(await fingerprintOf(world), await fingerprintOf(copyOf(world)));
  });

  it('refuses hexagons too small for the cells', () => {
    assert.throws(() => hexWorld({ size: 2 }), /size: expected 4 to 64 m/);
  });
});
