import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { atan2Degrees } from '../../src/base/angles.js';
import { minus, plus, size } from '../../src/base/vectors.js';
import { findOverlaps } from '../../src/doc/review/overlaps.js';
import { pathsOf, repeatersOf, roadDetailsOf, zonesOf } from '../../src/doc/state/zones.js';
import { strokeWords } from '../../src/editor/review/edit-words.js';
import { exportSceneOf } from '../../src/exchange/export-scene.js';
import { exportWorld } from '../../src/exchange/index.js';
import { importModels } from '../../src/formats/models/index.js';
import { extentOfModel } from '../../src/objects/footprint.js';
import { axesOfRotation } from '../../src/objects/pose.js';
import { MAX_PIECES } from '../../src/objects/zones/rows.js';
import { allNear, near } from '../formats/fixtures.js';
import { squareModel } from '../support/models.js';
import { Random } from '../support/random.js';
import { Simulator } from '../support/simulator.js';
import { copyOf, dab, exchange, fingerprintOf, newWorld } from '../support/worlds.js';

const spots = (...numbers) =>
  Array.from({ length: numbers.length / 2 }, (_, i) => numbers.slice(2 * i, 2 * i + 2));
const GATE = { tool: 'zone', id: 'gate', name: 'gate', outline: spots(10, 10, 30, 10, 30, 20), height: 6 };
const LINE = { tool: 'path', id: 'line', points: spots(40, 90, 140, 90) };
const ROAD = { tool: 'road', points: spots(20, 200, 120, 200), width: 6, shoulder: 2 };

async function worldWith(...edits) {
  const world = newWorld();
  await world.apply(edits);
  return world;
}
const objectsOf = async (world, model?) =>
  (await exportSceneOf(world)).objects.filter((object) => !model || object.model === model);
const plansOf = (objects) =>
  objects.map(({ position: [x, , z] }) => [x, z].map((value) => +value.toFixed(3)));
const fileOf = ({ files }, name) =>
  JSON.parse(new TextDecoder().decode(files.find((file) => file.name === name).bytes));

function overlapsOf({ doc }) {
  const search = findOverlaps(doc.log);
  for (let step = search.next(); ; step = search.next()) if (step.done) return step.value;
}

describe('zones and paths', () => {
  it('merge field by field, list work made apart as an overlap, and undo', async () => {
    const ada = await worldWith({ ...GATE, properties: { event: 'ambush', once: true } });
    const bo = copyOf(ada);
    await ada.apply({ tool: 'zone', id: 'gate', height: 9, properties: { once: null } });
    await bo.apply({ tool: 'zone', id: 'gate', name: 'north gate', properties: { wave: 2 } });
    exchange(ada, bo);
    const { name, height, outline, properties } = zonesOf(ada.doc.log).get('gate');
    assert.deepEqual([name, height, outline], ['north gate', 9, GATE.outline]);
    assert.deepEqual(properties, { event: 'ambush', wave: 2 });
    assert.equal(await fingerprintOf(ada), await fingerprintOf(bo));
    assert.equal(overlapsOf(ada).length, 1);
    await ada.undo();
    assert.equal(zonesOf(ada.doc.log).get('gate').height, 6);
    assert.equal(zonesOf(ada.doc.log, { first: 1 }).size, 0);
  });

  it('stay deleted when a teammate reshapes them meanwhile, and can be made anew under the same id', async () => {
    const ada = await worldWith({ ...LINE, name: 'patrol', model: 'lamp' });
    const bo = copyOf(ada, { now: () => Date.now() + 5000 });
    await ada.apply({ tool: 'path', id: 'line', delete: true });
    await bo.apply({ tool: 'path', id: 'line', points: spots(40, 90, 99, 99) });
    exchange(ada, bo);
    assert.equal((await ada.info()).paths, 0);
    await ada.apply([{ ...LINE, name: 'again' }, { tool: 'path', id: 'line', delete: true }, LINE]);
    assert.deepEqual([pathsOf(ada.doc.log).get('line').name, await objectsOf(ada)], ['', []]);
  });

  it('overlap with work along a path, and not with work that only lies between its ends', async () => {
    for (const [place, count] of [
      [[100, 100], 1],
      [[180, 30], 0],
    ]) {
      const ada = newWorld();
      const bo = copyOf(ada);
      await ada.apply({ tool: 'path', points: spots(10, 10, 200, 200) });
      await bo.apply(dab('raise', place, 5, 1));
      exchange(ada, bo);
      assert.equal(overlapsOf(ada).length, count);
    }
  });

  it('refuse what makes no shape, and change nothing', async () => {
    const world = newWorld();
    for (const [edit, message] of [
      [{ ...GATE, outline: spots(0, 0, 9, 9, 9, 0, 0, 9) }, /crosses itself/],
      [{ ...GATE, outline: spots(0, 0, 9, 9) }, /at least 3/],
      [{ ...GATE, outline: spots(900, 0, 990, 0, 990, 9) }, /off the land/],
      [{ tool: 'zone', name: 'lost' }, /give an outline/],
      [{ ...LINE, points: spots(5, 5, 5, 5) }, /one place/],
      [
        {
          ...LINE,
          points: [
            [1, 2, 3],
            [4, 5, 6],
          ],
        },
        /a list of 2/,
      ],
      [{ ...LINE, model: 'hedge' }, /one of none, fence/],
      [{ tool: 'road-details', road: '0123456789abcdef.0', name: 'x' }, /has no road/],
    ])
      await assert.rejects(world.apply(edit), message);
    assert.equal((await world.info()).edits, 0);
  });

  it('have good words in review', async () => {
    const world = await worldWith(GATE, { tool: 'path', name: 'patrol', points: LINE.points }, ROAD);
    const [, path, road] = world.doc.log.edits.slice(-3);
    await world.apply([
      { tool: 'path', id: path.id, closed: true },
      { tool: 'zone', id: 'gate', delete: true },
      ...[{ name: 'Mall' }, { model: 'lamp' }, { spacing: 9 }, { model: 'fence' }, { model: 'none' }].map(
        (fields) => ({ tool: 'road-details', road: road.stroke, ...fields }),
      ),
    ]);
    assert.deepEqual(
      world.doc.log.edits.slice(-10).map((edit) => strokeWords(world.doc.log, edit)),
      [
        ...[
          'zone “gate”',
          'path “patrol”',
          'road',
          'change to the path “patrol”',
          'removal of the zone “gate”',
        ],
        ...[
          'renaming of',
          'row of lamps along',
          'change to the models along',
          'fence along',
          'removal of the models along',
        ].map((words) => `${words} the road “Mall”`),
      ],
    );
  });

  it('are the same on every simulated peer, with the details of its roads', async () => {
    const simulator = new Simulator(4, { peers: 3, tools: ['zone', 'path', 'road', 'road-details'] });
    await simulator.run(150);
    simulator.heal();
    const { log } = simulator.peers[0].doc;
    assert.ok(['zone', 'path', 'road-details'].every((name) => log.edits.some(({ tool }) => tool === name)));
    assert.ok(repeatersOf(log).length > 0 && roadDetailsOf(log).size > 0);
    const fresh = copyOf(simulator.peers[0].world);
    for (const { world } of simulator.peers)
      assert.equal(await fingerprintOf(world), await fingerprintOf(fresh));
  });
});

describe('a repeated model', () => {
  it('stands at the exact spacing, rides the ground, and moves with its path', async () => {
    const world = await worldWith({ ...LINE, model: 'box', spacing: 4 }, dab('raise', [60, 90], 3, 5));
    const boxes = await objectsOf(world);
    assert.deepEqual(
      plansOf(boxes),
      Array.from({ length: 26 }, (_, i) => [40 + 4 * i, 90]),
    );
    assert.deepEqual(
      boxes.slice(4, 7).map(({ position }) => position[1]),
      [0, 5, 0],
    );
    await world.apply({ tool: 'path', id: 'line', points: spots(50, 10, 50, 19), side: 'left', offset: 2 });
    assert.deepEqual(plansOf(await objectsOf(world)), spots(52, 18, 52, 14, 52, 10));
  });

  it('lines both edges of a road, and follows it when it is amended, laid again or removed', async () => {
    const world = newWorld();
    const {
      strokes: [road],
    } = await world.apply(ROAD);
    await world.apply({ tool: 'road-details', road, model: 'lamp', spacing: 50, side: 'both', offset: 1 });
    assert.deepEqual(
      plansOf(await objectsOf(world)),
      spots(120, 196, 70, 196, 20, 196, 20, 204, 70, 204, 120, 204),
    );
    await world.apply([
      { ...ROAD, points: spots(20, 100, 70, 100), width: 10, amends: road },
      { tool: 'lay-again', curve: road },
    ]);
    assert.deepEqual(plansOf(await objectsOf(world)), spots(70, 94, 20, 94, 20, 106, 70, 106));
    await world.apply({ tool: 'road-details', road, spacing: 0.1 });
    const longer = { ...ROAD, points: spots(0, 0, 250, 250), amends: road };
    await assert.rejects(world.apply(longer), /road: that makes \d+ pieces/);
    await world.apply({ ...ROAD, amends: road, removed: true });
    assert.deepEqual(await objectsOf(world), []);
  });

  /** The two ends of a piece's middle line along one of its axes. */
  function endsOf({ position, rotation, scale }, { min, max }, long) {
    const axes = axesOfRotation(rotation);
    const at = (end) =>
      axes.reduce(
        (point, axis, i) => plus(point, axis, scale[i] * (i === long ? end[i] : (min[i] + max[i]) / 2)),
        position,
      );
    return [at(min), at(max)];
  }

  it('joins a fence’s pieces over each post, on any slope and bend', async () => {
    const random = new Random(1);
    const extent = extentOfModel('fence', undefined);
    const world = newWorld({ preset: 'mountains', seed: 3 });
    for (let round = 0; round < 10; round++) {
      const points = Array.from({ length: 5 }, () => [random.between(30, 220), random.between(30, 220)]);
      await world.apply({ ...LINE, points, closed: true, model: 'fence', spacing: 3, offset: round % 3 });
      const [rails, posts] = [await objectsOf(world, 'fence'), await objectsOf(world, 'fence-post')];
      assert.ok(rails.length > 50 && rails.length === posts.length);
      rails.forEach((rail, index) => {
        const joints = [index, index + 1].map((post) =>
          plus(posts[post % posts.length].position, [0, 0.66, 0]),
        );
        endsOf(rail, extent, 0).forEach((end, side) => near(size(minus(end, joints[side])), 0, 0.001));
      });
    }
  });

  it('stretches any model along its longer side, and closes the corner of a wall of boxes', async () => {
    const box = { ...LINE, model: 'box', joined: true, spacing: 10, scale: [1, 2, 3] };
    const world = await worldWith({ ...box, points: spots(10, 10, 20, 10, 20, 20) });
    const ends = (await objectsOf(world)).flatMap((piece) =>
      endsOf(piece, extentOfModel('box', undefined), 2),
    );
    allNear(ends.flat(), [10, 1, 10, 20.5, 1, 10, 20, 1, 9.5, 20, 1, 20], 0.001);
  });

  it('may be an imported one, which the export then holds', async () => {
    const world = newWorld();
    const model = world.doc.assets.add((await importModels(squareModel()))[0].glb);
    await world.apply({ ...LINE, model, spacing: 10, joined: true });
    const exported = await exportWorld(world, 'godot-scene');
    const { objects } = fileOf(exported, 'terrain.json');
    assert.equal(objects.length, 10);
    assert.ok(exported.files.some(({ name }) => name === objects[0].model));
  });

  it('is refused past the limit, and thinned with a warning if merged changes pass it together', async () => {
    const ada = await worldWith({ ...LINE, model: 'lamp' });
    const bo = copyOf(ada);
    const long = { tool: 'path', id: 'line', points: spots(0, 0, 250, 0, 0, 50, 250, 100, 0, 150) };
    await ada.apply({ tool: 'path', id: 'line', spacing: 0.1 });
    await assert.rejects(ada.apply(long), /path: that makes 10149 pieces, past the limit of 5000/);
    await assert.rejects(
      bo.apply([long, { tool: 'path', id: 'line', spacing: 0.1 }]),
      /Edit 2: path: that makes/,
    );
    await bo.apply(long);
    exchange(ada, bo);
    const { length } = await objectsOf(ada);
    assert.ok(length <= MAX_PIECES && length > MAX_PIECES / 2);
    assert.match((await exportWorld(ada, 'feed')).warnings.join(), /path "line" asks for more than 5000/);
    await ada.apply({ tool: 'path', id: 'line', name: 'Still editable' });
  });

  it('is turned by an arc tangent as good as the machine’s', () => {
    for (let degrees = -179.5; degrees <= 180; degrees += 0.5)
      near(
        atan2Degrees(7 * Math.sin((degrees * Math.PI) / 180), 7 * Math.cos((degrees * Math.PI) / 180)),
        degrees,
        1e-8,
      );
  });
});

describe('exports', () => {
  const NAME = 'a/b "c"\n\\';
  async function level() {
    const world = await worldWith(
      dab('raise', [27, 13], 1.5, 5),
      dab('raise', [90, 90], 10, 3),
      { ...GATE, name: NAME, properties: { event: NAME } },
      { ...GATE, id: 'secret', outline: spots(200, 10, 300, 10, 200, 50), private: true },
      { ...LINE, name: 'patrol', properties: { loop: true } },
    );
    const {
      strokes: [road],
    } = await world.apply(ROAD);
    await world.apply({ tool: 'road-details', road, name: 'Mall', properties: { speed: 30 } });
    return world;
  }

  it('give them in each engine’s axes', async () => {
    const world = await level();
    for (const [preset, corner, end] of [
      ['godot-scene', [25, 0, 15], [135, 0, 85]],
      ['unity', [25, 0, -15], [135, 0, -85]],
      ['unreal', [2500, 1500, 0], [13500, 8500, 0]],
    ]) {
      const { zones, paths, roads } = fileOf(
        await exportWorld(world, preset, { origin: [5, 5] }),
        'terrain.json',
      );
      const [{ name, properties, outline, height, bottom, top }] = zones;
      assert.deepEqual([name, properties, outline[2]], [NAME, { event: NAME }, corner]);
      assert.deepEqual([height, bottom, top], [6, 0, 11]);
      assert.deepEqual([paths[0].name, paths[0].points.length, paths[0].points[1]], ['patrol', 2, end]);
      assert.deepEqual(
        [roads[0].name, roads[0].properties],
        ['Mall', { width: 6, shoulder: 2, paint: 'dirt', speed: 30 }],
      );
    }
  });

  it('give the feed all but the private ones, with a course that keeps to the ground', async () => {
    const { zones, paths, roads } = fileOf(await exportWorld(await level(), 'feed'), 'world.json');
    assert.deepEqual(
      [zones, paths, roads].map((list) => list.map(({ name }) => name)),
      [[NAME], ['patrol'], ['Mall']],
    );
    assert.deepEqual(
      paths[0].course.map(([x, y]) => [x, y]),
      spots(40, 0, 79, 0, 80, 3, 100, 3, 101, 0, 140, 0),
    );
  });

  it('leave out what lies outside their region, and keep a zone whole that reaches past the land', async () => {
    const exported = await exportWorld(await level(), 'godot-scene', { region: [150, 0, 256, 128] });
    const { zones, paths } = fileOf(exported, 'terrain.json');
    assert.deepEqual([zones.map(({ outline }) => outline[1]), paths], [[[300, 0, 10]], []]);
  });
});
