import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as Y from 'yjs';
import { cross, dot, tripleAt } from '../../src/base/vectors.js';
import { paperMapOf } from '../../src/doc/kinds/paper-map.js';
import { sceneryOf } from '../../src/doc/state/objects.js';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { encodeWorldFile, openWorldFile } from '../../src/doc/world-file.js';
import { LiveWorld } from '../../src/engine/live-world.js';
import { builtInMesh } from '../../src/objects/built-in.js';
import { BUILT_IN_MODELS } from '../../src/objects/models.js';
import { axesOfPose } from '../../src/objects/pose.js';
import { fingerprintWith } from '../../src/objects/scenery.js';
import { plainPng } from '../support/models.js';
import { Random } from '../support/random.js';
import { Simulator } from '../support/simulator.js';

const newDoc = (options = {}) => WorldDoc.create({ blocks: [2, 2], ...options });
const write = (doc, ...edits) => doc.commit(edits.map((edit) => doc.parse(edit)));
const objectsOf = (doc, selection?) => [...sceneryOf(doc.log, selection).objects.values()];
const looks = (doc) => fingerprintWith('', sceneryOf(doc.log));
const send = (from, to) => Y.applyUpdate(to.ydoc, Y.encodeStateAsUpdate(from.ydoc));

const CRATE = { tool: 'object', id: 'crate', model: 'box', at: [10, 20] };
const FOREST = {
  tool: 'scatter',
  models: ['pine', 'oak'],
  inner: 20,
  outer: 30,
  spacing: 4,
  points: [[100, 100]],
};

/** Two peers that both hold `edits`, and then work apart. */
function apart(...edits) {
  const first = newDoc();
  write(first, ...edits);
  const second = new WorldDoc(first.id);
  send(first, second);
  return { first, second, meet: () => (send(first, second), send(second, first)) };
}

describe('objects', () => {
  it('keeps both when one peer moves an object while another rotates it', () => {
    const { first, second, meet } = apart(CRATE);
    write(first, { tool: 'object', id: 'crate', at: [50.125, 60] });
    write(second, { tool: 'object', id: 'crate', turn: 45 });
    meet();
    for (const doc of [first, second]) {
      assert.deepEqual(
        objectsOf(doc).map(({ x, z, turn }) => [x, z, turn]),
        [[50.125, 60, 45]],
      );
    }
  });

  it('stays deleted when someone else moved it meanwhile, and returns moved on undo', () => {
    const { first, second, meet } = apart(CRATE);
    write(first, { tool: 'object', id: 'crate', delete: true });
    write(second, { tool: 'object', id: 'crate', at: [1, 2] });
    meet();
    assert.deepEqual([objectsOf(first), objectsOf(second)], [[], []]);
    first.undo();
    assert.equal(objectsOf(first)[0].x, 1);
  });

  it('takes a height and whether it is fixed from the same edit', () => {
    const doc = newDoc();
    const heights = [{ y: 12 }, { turn: 5 }, { above: 2 }].map((fields) => {
      write(doc, { ...CRATE, ...fields });
      return objectsOf(doc).map(({ height, fixed }) => [height, fixed])[0];
    });
    assert.deepEqual(heights, [
      [12, true],
      [12, true],
      [2, false],
    ]);
  });

  it('turns clockwise seen from above', () => {
    const [east] = axesOfPose({ turn: 90, tilt: [0, 0] });
    assert.deepEqual(
      east.map((part) => Math.round(part * 1e9) / 1e9 + 0),
      [0, 0, 1],
    );
  });

  it("merges a marker's properties one by one", () => {
    const { first, second, meet } = apart({
      tool: 'marker',
      id: 'm',
      name: 'chest',
      at: [5, 5],
      properties: { gold: 3, trap: true },
    });
    write(first, { tool: 'marker', id: 'm', properties: { gold: 10 }, private: true });
    write(second, { tool: 'marker', id: 'm', properties: JSON.parse('{"trap":null,"__proto__":"key"}') });
    meet();
    const marker = sceneryOf(openWorldFile(encodeWorldFile(second)).log).markers.get('m');
    assert.deepEqual(Object.entries(marker.properties), [
      ['gold', 10],
      ['__proto__', 'key'],
    ]);
    assert.equal(marker.private, true);
  });

  it('shows past states and withheld strokes without changing the world', () => {
    const doc = newDoc();
    const [, moved] = write(
      doc,
      CRATE,
      { tool: 'object', id: 'crate', at: [99, 99] },
      { ...CRATE, id: 'other' },
    );
    assert.deepEqual(
      objectsOf(doc, { first: 2 }).map(({ x }) => x),
      [10],
    );
    assert.deepEqual(
      objectsOf(doc, { withheld: [moved.stroke] }).map(({ x }) => x),
      [10, 10],
    );
    assert.deepEqual(
      objectsOf(doc).map(({ x }) => x),
      [99, 10],
    );
  });

  it('counts in the fingerprint by what shows, not by ids, authors or history', async () => {
    const fingerprintOf = async (...edits) => {
      const world = new LiveWorld(newDoc());
      await world.apply(edits);
      return (await world.info()).fingerprint;
    };
    const [bare, crate] = [await fingerprintOf(), await fingerprintOf(CRATE)];
    assert.notEqual(crate, bare);
    assert.equal(await fingerprintOf(CRATE, { tool: 'object', id: 'crate', delete: true }), bare);
    assert.equal(
      await fingerprintOf(
        { ...CRATE, id: 'x', at: [0, 0] },
        { tool: 'object', id: 'x', at: CRATE.at, turn: 360 },
      ),
      crate,
    );
    for (const change of [{ turn: 1 }, { y: 0 }, { scale: 2 }, { model: 'ramp' }, { color: '#ff0000' }]) {
      assert.notEqual(await fingerprintOf({ ...CRATE, ...change }), crate, JSON.stringify(change));
    }
  });

  it('refuses bad values with their range, and changes nothing', () => {
    const doc = newDoc();
    const refused = [
      [{ ...CRATE, scale: 0 }, /scale: expected a number from 0.001 to 10000/],
      [{ ...CRATE, turn: 400 }, /turn: expected a number from -360 to 360/],
      [{ ...CRATE, at: [1e6, 0] }, /at: expected a position within ±65536 m/],
      [{ ...CRATE, model: 'castle' }, /one of pine, oak/],
      [{ ...CRATE, model: 'a'.repeat(64) }, /has no asset/],
      [{ ...CRATE, y: 1, above: 1 }, /above or y, not both/],
      [{ tool: 'object', turn: 5 }, /give model and at/],
      [{ tool: 'marker', name: 'a', at: [0, 0], properties: { loot: [1] } }, /loot: expected a number/],
      [{ ...FOREST, models: undefined }, /models is missing/],
      [{ ...FOREST, outer: 1000, spacing: 1 }, /limit of 100000 sites/],
    ];
    for (const [edit, message] of refused)
      assert.throws(() => write(doc, edit), { name: 'InputError', message });
    assert.equal(doc.log.edits.length, 1);
  });

  it('has closed built-in shapes of the right volume, facing outwards', () => {
    const volumes = Object.fromEntries(
      BUILT_IN_MODELS.map((model) => {
        const { positions, normals, colors } = builtInMesh(model);
        assert.ok([...positions, ...normals, ...colors].every(Number.isFinite), model);
        let volume = 0;
        for (let at = 0; at < positions.length; at += 9) {
          volume +=
            dot(tripleAt(positions, at), cross(tripleAt(positions, at + 3), tripleAt(positions, at + 6))) / 6;
        }
        assert.ok(volume > 0, model);
        return [model, Number(volume.toFixed(2))];
      }),
    );
    assert.deepEqual([volumes.box, volumes.ramp, volumes.cylinder], [1, 0.5, 0.78]);
  });

  it('moves the paper map field by field, and undoes its removal', () => {
    const doc = newDoc();
    const image = doc.assets.add(plainPng([1, 2, 3]));
    write(
      doc,
      { tool: 'paper-map', image, at: [5, 6], width: 90 },
      { tool: 'paper-map', turn: 10 },
      { tool: 'paper-map', delete: true },
    );
    assert.equal(paperMapOf(doc.log), undefined);
    doc.undo();
    assert.deepEqual(paperMapOf(doc.log), { image, at: [5, 6], width: 90, turn: 10 });
  });
});

describe('the scatter brush', () => {
  it('gives the same forest wherever a stroke is cut, limits and erasing included', async () => {
    const points = Array.from({ length: 24 }, (_, dab) => [
      20 + 9 * dab,
      128 + 40 * Math.sin(dab / 3),
      1 - dab / 60,
    ]);
    const brushes = [
      { ...FOREST, power: 0.7, maxSlope: 25, minHeight: 1 },
      { tool: 'scatter', erase: true, outer: 6 },
    ];
    const results = [];
    for (const length of [24, 7, 1]) {
      const world = new LiveWorld(newDoc({ preset: 'island', seed: 3 }));
      const pieces = Array.from({ length: Math.ceil(24 / length) }, (_, piece) =>
        points.slice(piece * length, (piece + 1) * length),
      );
      await world.apply(brushes.flatMap((brush) => pieces.map((points) => ({ ...brush, points }))));
      results.push([objectsOf(world.doc).length, looks(world.doc)]);
    }
    assert.ok(results[0][0] > 20);
    assert.deepEqual(results.slice(1), [results[0], results[0]]);
  });

  it('fills its circle at its spacing, and never doubles a forest', () => {
    const { first, second, meet } = apart();
    for (const doc of [first, second]) write(doc, { ...FOREST, inner: 30 });
    meet();
    const trees = objectsOf(first);
    assert.ok(Math.abs(trees.length / ((Math.PI * 30 * 30) / 16) - 1) < 0.08, `${trees.length} trees`);
    for (const tree of trees) {
      assert.ok(Math.hypot(tree.x - 100, tree.z - 100) <= 30.001);
      assert.ok(
        trees.every((other) => other === tree || Math.hypot(other.x - tree.x, other.z - tree.z) > 0.79),
      );
    }
    assert.deepEqual(new Set(trees.map(({ model }) => model)), new Set(['pine', 'oak']));
  });

  it('plants only within its limits, in metres, and keeps the trees when the ground changes', async () => {
    const world = new LiveWorld(newDoc({ cell: 2 }));
    // A cone of 45° and 40 m.
    await world.apply({ tool: 'raise', inner: 0, outer: 40, power: 40, points: [[200, 200]] });
    const wide = { ...FOREST, inner: 70, outer: 70, points: [[200, 200]] };
    const nearest = () =>
      Math.min(
        ...objectsOf(world.doc)
          .map(({ x, z }) => Math.hypot(x - 200, z - 200))
          .filter((away) => away > 4),
      );
    for (const [limits, from, to] of [
      [{ maxSlope: 50 }, 4, 8],
      [{ maxHeight: 20 }, 19.5, 23],
      [{ maxSlope: 40 }, 37, 43],
    ]) {
      await world.apply([
        { ...wide, erase: true },
        { ...wide, ...limits },
      ]);
      assert.ok(nearest() >= from && nearest() < to, `${JSON.stringify(limits)}: ${nearest()}`);
    }
    const before = looks(world.doc);
    await world.apply({ tool: 'raise', inner: 0, outer: 20, power: 90, points: [[250, 200]] });
    assert.equal(looks(world.doc), before);
  });

  it('erases only scattered objects of the given models, and spares one that was moved by hand', () => {
    const doc = newDoc();
    write(doc, FOREST, { ...CRATE, model: 'pine', at: [100, 100] });
    const kept = objectsOf(doc).find(({ model }) => model === 'pine');
    write(doc, { tool: 'object', id: kept.id, at: [101, 101] }, FOREST, {
      ...FOREST,
      models: ['pine'],
      erase: true,
    });
    const pines = objectsOf(doc).filter(({ model }) => model === 'pine');
    assert.deepEqual(pines.map(({ x }) => x).sort(), [100, 101]);
    assert.ok(objectsOf(doc).length > 20);
  });
});

/** Most of its edits concern things that the peer can see, so that they collide. */
class ObjectSimulator extends Simulator {
  edit(peer) {
    const { random }: { random: Random } = this;
    const { objects, markers } = sceneryOf(peer.doc.log);
    const things = random.chance(0.5)
      ? [...markers.values(), ...objects.values()].filter(({ scattered }) => !scattered)
      : [...objects.values()];
    if (things.length === 0 || random.chance(0.4)) return super.edit(peer);
    const { kind, id } = random.pick(things);
    const own =
      kind === 'marker'
        ? { properties: { [random.pick(['a', 'b'])]: random.pick([1, 'x', null]) } }
        : { scale: random.between(1, 3) };
    const fields = [
      { at: [random.between(0, 256), 9] },
      { turn: random.between(0, 360) },
      { y: 3 },
      { above: 1 },
      { delete: true },
      own,
    ];
    write(peer.doc, { tool: kind, id, ...random.pick(fields) });
  }
}

it('converges on the objects of a fresh replay, whatever the order of delivery', async () => {
  for (let seed = 1; seed <= 3; seed++) {
    const simulator = new ObjectSimulator(seed, {
      peers: 4,
      tools: ['object', 'marker', 'scatter', 'scatter'],
      creation: { preset: 'flat' },
    });
    await simulator.run(150);
    simulator.heal();
    const fresh = sceneryOf(openWorldFile(encodeWorldFile(simulator.peers[0].doc)).log, {});
    assert.ok(fresh.objects.size > 0, `seed ${seed}`);
    const listed = ({ objects, markers }) => [...objects, ...markers];
    for (const { doc } of simulator.peers)
      assert.deepEqual(listed(sceneryOf(doc.log)), listed(fresh), `seed ${seed}`);
  }
});
