import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { carryOut, planAuthorRevert } from '../../src/doc/review/reverts.js';
import { sceneryOf } from '../../src/doc/state/objects.js';
import { tintByAuthor, tintByRise } from '../../src/engine/review/tint.js';
import { Simulator } from '../support/simulator.js';
import { copyOf, dab, exchange, newWorld, send } from '../support/worlds.js';

const SIDE = 257;
const sampled = async (terrain) =>
  (await terrain.sample([{ x: 0, z: 0, columns: SIDE, rows: SIDE }]))[0].heights;
const pixelOf = (map, x, z) =>
  Math.floor((z - map.z) / map.stride) * map.width + Math.floor((x - map.x) / map.stride);
const colorAt = ({ data }, map, x, z) => [...data.subarray(4 * pixelOf(map, x, z)).subarray(0, 4)];
const partsAt = ({ engine }, x, z) =>
  engine.calls.contributionsAt(x, z).map(({ author, metres }) => [author, metres]);

/** Each author's and each stroke's share, from the heights before and after every single edit. */
async function sharesByHand(world) {
  const past = await world.variant({ first: 1 });
  const shares = new Map();
  const add = (key, was, now) => {
    const sum = shares.get(key) ?? shares.set(key, new Float64Array(SIDE * SIDE)).get(key);
    for (let index = 0; index < sum.length; index++) sum[index] += now[index] - was[index];
  };
  const { log } = world.doc;
  const withheld = log.edits.filter((edit) => !log.isInForce(edit)).map(({ stroke }) => stroke);
  let was = await sampled(past);
  for (const [index, edit] of log.edits.entries()) {
    if (!edit.kind.land || !log.isInForce(edit)) continue;
    await past.show({ first: index + 1, withheld });
    const now = await sampled(past);
    for (const key of [edit.author, edit.stroke]) add(key, was, now);
    was = now;
  }
  return shares;
}

describe('attribution', () => {
  for (const budgetBytes of [undefined, 0]) {
    it(`matches the heights around every single edit, with ${budgetBytes ?? 'ample'} bytes for checkpoints`, async () => {
      const tools = ['raise', 'lower', 'flatten', 'smooth'];
      const simulator = new Simulator(7, { tools, peers: 3, budgetBytes, creation: { preset: 'island' } });
      // Heights past 4,096 m would lose bits as floats.
      const height = simulator.random.chance.bind(simulator.random);
      simulator.random.chance = (probability) => probability > 0.03 && height(probability);
      await simulator.run(200);
      simulator.heal();
      const { world } = simulator.peers[0];
      const shares = await sharesByHand(world);
      const { changes } = await world.engine.calls.review({});

      for (let z = 0; z < SIDE; z += 3) {
        for (let x = 0; x < SIDE; x += 3) {
          const parts = new Map(partsAt(world, x, z));
          for (const { doc } of simulator.peers)
            assert.equal(parts.get(doc.author) ?? 0, shares.get(doc.author)[z * SIDE + x]);
        }
      }
      for (const { strokes, added, removed } of changes) {
        const net = new Float64Array(SIDE * SIDE);
        for (const stroke of strokes) shares.get(stroke)?.forEach((metres, index) => (net[index] += metres));
        const sum = (sign) => net.reduce((total, metres) => total + Math.max(0, sign * metres), 0);
        assert.deepEqual([added, removed], [sum(1), sum(-1)]);
      }
      assert.ok(changes.length > 10);
    });
  }

  it('marks the ground under a scatter’s objects, and none between its dabs', async () => {
    const world = newWorld();
    const points = [
      [40, 40],
      [200, 200],
    ];
    await world.apply({ tool: 'scatter', models: ['pine'], inner: 20, outer: 20, points });
    const { map } = await world.engine.calls.review({});
    const [{ x, z }] = sceneryOf(world.doc.log).objects.values();
    assert.deepEqual(
      [pixelOf(map, x, z), pixelOf(map, 190, 50)].map((pixel) => map.first[pixel]),
      [1, 0],
    );
  });

  it('tints each place in its author’s colour, more strongly where it changed more', async () => {
    const ada = newWorld();
    const bob = copyOf(ada);
    await ada.apply([dab('raise', [40, 40], 10, 8), dab('raise', [40, 90], 10, 0.5)]);
    await bob.apply(dab('lower', [200, 200], 10, 3));
    exchange(ada, bob);
    const { map } = await ada.engine.calls.review({});
    const tint = tintByAuthor(map, (id) => (id === ada.doc.author ? '#ff0000' : '#0000ff'));
    const [tall, low, pit, untouched] = [
      [40, 40],
      [40, 90],
      [200, 200],
      [120, 120],
    ].map(([x, z]) => colorAt(tint, map, x, z));
    assert.deepEqual(
      [tall, low, pit].map((color) => color.slice(0, 3)),
      [
        [255, 0, 0],
        [255, 0, 0],
        [0, 0, 255],
      ],
    );
    assert.ok(tall[3] > pit[3] && pit[3] > low[3] && low[3] > 0 && untouched[3] === 0);
    const [raised, lowered] = [
      [40, 40],
      [200, 200],
    ].map(([x, z]) => colorAt(tintByRise(map), map, x, z));
    assert.ok(raised[0] > raised[2] && lowered[2] > lowered[0]);
  });

  it('stripes ground that a second author has a real share in, whoever came first', async () => {
    const ada = newWorld();
    const bob = copyOf(ada);
    const places = [40, 100, 160];
    await ada.apply(places.map((x) => dab('raise', [x, 40], 10, 8)));
    await bob.apply([1, 4, 16].map((metres, index) => dab('lower', [places[index], 40], 10, metres)));
    exchange(ada, bob);
    const { map } = await ada.engine.calls.review({});
    const tint = tintByAuthor(map, (id) => (id === ada.doc.author ? '#ff0000' : '#0000ff'));
    const bluesOfNine = (x) =>
      Array.from({ length: 9 }, (_, east) => colorAt(tint, map, x + east, 40)).filter(([red]) => red === 0)
        .length;
    assert.deepEqual(places.map(bluesOfNine), [0, 3, 6]);
  });

  it('covers only the range, and gives the ground of reverted older work to whoever reverted it', async () => {
    const ada = newWorld({ cell: 2 });
    await ada.apply([dab('raise', [80, 80], 20, 8), dab('raise', [300, 300], 20, 1)]);
    const bob = copyOf(ada);
    const since = bob.doc.log.vector();
    await bob.apply(dab('flatten', [80, 80], 4, 1, { target: 6 }));
    const until = bob.doc.log.vector();
    carryOut(bob.doc, planAuthorRevert(bob.doc.log, ada.doc.author));
    send(bob, ada);

    const early = await ada.engine.calls.review({ since, until });
    assert.deepEqual([partsAt(ada, 40, 40), partsAt(ada, 150, 150)], [[[bob.doc.author, -2]], []]);
    // A radius of two cells holds 13 vertices, each for 4 m² of ground.
    assert.deepEqual(
      early.changes.map(({ area, added, removed }) => [area, added, removed]),
      [[52, 0, 104]],
    );

    const { map, changes } = await ada.engine.calls.review({ since });
    assert.deepEqual(
      changes.map(({ kind }) => kind),
      ['work', 'revert'],
    );
    assert.deepEqual(partsAt(ada, 150, 150), [[bob.doc.author, -1]]);
    assert.deepEqual(
      [40, 46].map((x) => map.rise[pixelOf(map, x, 40)]),
      [-2, -8],
    );
  });

  it('marks new land and objects, which move no ground', async () => {
    const world = newWorld();
    await world.apply([
      { tool: 'add-block', block: [2, 0] },
      { tool: 'object', model: 'box', at: [30, 200] },
    ]);
    const { totals } = await world.engine.calls.review({});
    for (const [x, z] of [
      [300, 60],
      [30, 200],
    ])
      assert.deepEqual(partsAt(world, x, z), [[world.doc.author, 0]]);
    assert.equal(totals.get(world.doc.author).added, 0);
  });

  it('keeps no tiles afterwards', async () => {
    const simulator = new Simulator(8, { peers: 2 });
    await simulator.run(60);
    const { calls } = simulator.peers[0].world.engine;
    const since = simulator.peers[0].doc.log.vector();
    await simulator.run(60);
    await calls.review({ since });
    const { pool } = calls.require().base;
    const pages = pool.pagesInUse;
    await calls.review({ since });
    assert.equal(pool.pagesInUse, pages);
  });
});
