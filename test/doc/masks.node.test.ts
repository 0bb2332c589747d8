import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { locksOf } from '../../src/doc/kinds/locks.js';
import { Registry } from '../../src/doc/log/registry.js';
import { findOverlaps } from '../../src/doc/review/overlaps.js';
import { hexLevels } from '../../src/doc/state/hex-levels.js';
import { sceneryOf } from '../../src/doc/state/objects.js';
import { lockArea } from '../../src/editor/area/locking.js';
import { Editor } from '../../src/editor/editor.js';
import { strokeWords } from '../../src/editor/review/edit-words.js';
import { workWords } from '../../src/editor/review/work-words.js';
import { commitChanges } from '../../src/editor/objects/object-editor.js';
import { LiveStroke } from '../../src/editor/stroke.js';
import { runSliced } from '../../src/engine/slices.js';
import { AreaShape, parseArea } from '../../src/terrain/area/index.js';
import { create } from '../../src/terrain/creation.js';
import { raise } from '../../src/terrain/tools/shift.js';
import { Simulator } from '../support/simulator.js';
import { box, copyOf, dab, exchange, fingerprintOf, heightsOf, newWorld } from '../support/worlds.js';

const ARENA = { tool: 'lock', id: 'arena', name: 'Arena', outline: box(20, 20, 100, 100) };
const LIFT = { tool: 'lock', id: 'arena', delete: true };
const ROAD = {
  tool: 'road',
  shoulder: 2,
  width: 6,
  points: [
    [10, 60],
    [160, 60],
  ],
  heights: [5, 5],
};
const heightsAlong = (world, xs, z = 60) => Promise.all(xs.map((x) => world.heightAt(x, z)));
const objectsOf = ({ doc }) => [...sceneryOf(doc.log).objects.values()];
const isInArena = ({ x, z }) => x >= 20 && x <= 100 && z >= 20 && z <= 100;

describe('a mask', () => {
  it("confines a script's edit, and fades it over the feather", async () => {
    const world = newWorld();
    const mask = { inside: { outline: box(20, 20, 100, 100), feather: 8 } };
    await world.apply(dab('raise', [100, 60], 30, 10, { mask }));
    assert.deepEqual(await heightsAlong(world, [90, 100, 104, 108]), [10, 10, 5, 0]);
    assert.deepEqual(world.doc.toJson(world.doc.log.edits.at(-1)).mask, mask);
  });

  it('is written only where it limits the edit, and is then unknown to a release without masks', async () => {
    const world = newWorld();
    await world.apply([ARENA, dab('raise', [200, 200], 9, 1), dab('raise', [100, 60], 9, 1)]);
    const older = copyOf(world, { registry: new Registry([create, { ...raise, maskable: false }]) });
    assert.deepEqual(
      older.doc.log.edits.slice(-2).map((edit) => edit.isValid()),
      [true, false],
    );
    assert.equal(older.doc.log.unknown, 2);
  });

  it("confines a gesture to the brush area, and its preview, also a teammate's, to the same land", async () => {
    const world = newWorld({ preset: 'hills' });
    const [editor, mate] = [new Editor(world), copyOf(world)];
    editor.previewChanged.on((preview) => mate.setPreview('peer', preview));
    world.doc.brushArea = parseArea({ outline: box(20, 20, 100, 100), feather: 8 }, 1);
    const outside = await world.heightAt(110, 60);
    const shown = async ({ terrain }, settled) => {
      await settled;
      return (await terrain.sample([{ x: 80, z: 40, columns: 40, rows: 40, previews: true }]))[0].heights;
    };
    const stroke = new LiveStroke(editor);
    const brush = { tool: 'set-height', height: 50, power: 0.4, inner: 10, outer: 16 };
    for (const x of [96, 100, 104, 102]) stroke.add(brush, [[x, 60, 1]], 0);
    const previews = await Promise.all([world, mate].map((each) => shown(each, each.settled())));
    stroke.finish();
    const committed = await shown(world, world.settled());
    assert.deepEqual(previews, [committed, committed]);
    assert.ok((await world.heightAt(99, 60)) > 40);
    assert.equal(await world.heightAt(110, 60), outside);
    await world.apply(dab('raise', [110, 60], 2, 1));
    assert.equal(await world.heightAt(110, 60), outside + 1, 'scripts do not heed the brush area');
  });

  it('stays on a road that is changed or laid again', async () => {
    const world = newWorld();
    const { strokes } = await world.apply({ ...ROAD, mask: { inside: { outline: box(0, 0, 80, 200) } } });
    await world.apply([{ ...ROAD, heights: [7, 7], amends: strokes[0] }]);
    await world.apply({ tool: 'lay-again', curve: strokes[0] });
    assert.deepEqual(await heightsAlong(world, [60, 120]), [7, 0]);
  });

  it('is refused when it is malformed, off the land, or on an edit that takes none', async () => {
    const world = newWorld();
    const masked = (outline) => world.apply(dab('raise', [9, 9], 5, 1, { mask: { inside: { outline } } }));
    await assert.rejects(
      masked([
        [0, 0],
        [9, 9],
      ]),
      /raise: mask: inside: outline: an outline needs at least 3/,
    );
    await assert.rejects(masked(box(900, 0, 990, 90)), /off the land/);
    await assert.rejects(world.apply({ tool: 'add-block', block: [2, 0], mask: {} }), /unknown field "mask"/);
  });
});

describe('a lock', () => {
  it('holds from the next line of a script on, says so, and releases nothing when it is lifted', async () => {
    const world = newWorld();
    const { warnings } = await world.apply([
      ARENA,
      dab('raise', [100, 60], 30, 10),
      dab('flatten', [90, 60], 40, 0.5),
    ]);
    assert.match(warnings[0], /^2 edits reached into .*“Arena”/);
    assert.deepEqual(await heightsAlong(world, [90, 100, 101]), [0, 0, 5]);
    const locked = await fingerprintOf(world);
    await world.apply(LIFT);
    assert.equal(strokeWords(world.doc.log, world.doc.log.edits.at(-1)), 'lifting of the lock “Arena”');
    assert.equal(await fingerprintOf(world), locked);
    await world.apply(dab('raise', [90, 60], 3, 2));
    assert.equal(await world.heightAt(90, 60), 2);
  });

  it('keeps its land, paint and holes from every kind of land edit', async () => {
    const world = newWorld({ preset: 'hills' });
    const arena = async () => {
      const [samples] = await world.terrain.sample([{ x: 20, z: 20, columns: 81, rows: 81, surface: true }]);
      return { ...samples, holes: samples.holes?.includes(1) ?? false };
    };
    await world.apply([dab('paint', [90, 60], 30, 1, { layer: 'sand' }), ARENA]);
    const [before, fingerprint] = [await arena(), await fingerprintOf(world)];
    await world.apply([
      ROAD,
      { tool: 'stamp', shape: 'mesa', at: [100, 60], radius: 40, height: 20 },
      { tool: 'hole', inner: 9, outer: 9, points: [[100, 30]] },
      dab('erase', [100, 70], 20, 1),
      {
        tool: 'hex',
        level: 3,
        cells: [
          [1, 2],
          [2, 2],
        ],
      },
      { tool: 'scale-area', factor: 2 },
      { tool: 'fill-area', layer: 'snow' },
    ]);
    assert.deepEqual(await arena(), before);
    assert.notEqual(await fingerprintOf(world), fingerprint);
  });

  it("keeps a hex map's levels", async () => {
    const world = newWorld({ hex: { size: 10 } });
    await world.apply([
      ARENA,
      {
        tool: 'hex',
        level: 3,
        cells: [
          [2, 4],
          [8, 4],
        ],
      },
    ]);
    const levelOf = hexLevels(world.doc.log);
    assert.deepEqual([levelOf(2, 4).level, levelOf(8, 4).level], [0, 3]);
  });

  it('keeps objects in it as they are, and others out of it', async () => {
    const world = newWorld();
    const forest = { tool: 'scatter', models: ['pine'], inner: 30, outer: 30, points: [[100, 60]] };
    await world.apply([
      forest,
      { tool: 'object', id: 'in', model: 'box', at: [50, 50] },
      { tool: 'object', id: 'out', model: 'box', at: [200, 50] },
    ]);
    const inside = objectsOf(world).filter(isInArena);
    await world.apply([
      { tool: 'marker', id: 'flag', name: 'flag', at: [30, 30] },
      ARENA,
      { tool: 'marker', id: 'flag', delete: true },
      { tool: 'object', id: 'in', at: [210, 50] },
      { tool: 'object', id: 'in', delete: true },
      { tool: 'object', id: 'out', at: [60, 60] },
      { tool: 'object', id: 'out', turn: 30 },
      { tool: 'object', model: 'box', at: [70, 70] },
      { tool: 'scatter', erase: true, outer: 40, points: [[100, 60]] },
      { ...forest, models: ['oak'], seed: 2 },
      LIFT,
    ]);
    assert.deepEqual(objectsOf(world).filter(isInArena), inside);
    const outside = objectsOf(world).filter((object) => !isInArena(object));
    assert.deepEqual([...new Set(outside.map(({ model }) => model))], ['box', 'oak']);
    assert.deepEqual([outside[0].x, outside[0].turn], [200, 30]);
    assert.equal(sceneryOf(world.doc.log).markers.size, 1);
  });

  it('refuses what no mask can keep out: removing its block, and changing a road that was cut into it', async () => {
    const world = newWorld();
    const [older] = (await world.apply([ROAD, ARENA])).strokes;
    await assert.rejects(
      world.apply({ ...ROAD, width: 9, amends: older }),
      /the road runs through .*“Arena”/,
    );
    await assert.rejects(world.apply({ tool: 'lay-again', curve: older }), /the road runs through/);
    await assert.rejects(
      world.apply([{ tool: 'remove-block', block: [0, 0] }]),
      /Edit 1: remove-block: the block holds/,
    );
    await assert.rejects(world.apply({ ...LIFT, id: 'arema' }), /no lock with the id "arema"/);
    const newer = {
      ...ROAD,
      points: [
        [10, 30],
        [160, 30],
      ],
    };
    const [amends] = (await world.apply(newer)).strokes;
    await world.apply({ ...newer, heights: [8, 8], amends });
    assert.deepEqual(await heightsAlong(world, [60, 120], 30), [0, 8]);
  });

  it('refuses to make, change or delete a zone, a path or a lake that reaches into it', async () => {
    const world = newWorld();
    const across = [
      [10, 30],
      [160, 30],
    ];
    const [road] = (
      await world.apply([
        ROAD,
        { tool: 'zone', id: 'in', outline: box(30, 30, 40, 40) },
        {
          tool: 'path',
          id: 'bend',
          points: [
            [10, 110],
            [110, 110],
            [110, 10],
          ],
        },
        { tool: 'lake', id: 'pond', at: [50, 50], level: 1 },
        ARENA,
      ])
    ).strokes;
    for (const edits of [
      { tool: 'zone', id: 'in', delete: true },
      { tool: 'zone', id: 'in', outline: box(130, 30, 140, 40) },
      { tool: 'path', points: across, model: 'wall' },
      { tool: 'path', id: 'bend', closed: true },
      { tool: 'lake', id: 'pond', level: 60 },
      { tool: 'road-details', road, model: 'fence' },
      [
        { tool: 'lake', id: 'new', at: [200, 200], level: 1 },
        { tool: 'lock', outline: box(190, 190, 210, 210) },
        { tool: 'lake', id: 'new', level: 2 },
      ],
    ])
      await assert.rejects(world.apply(edits), /(reaches into|runs through) .*Lift the lock/);
    await world.apply([
      { tool: 'zone', name: 'around', outline: box(10, 10, 110, 110) },
      { tool: 'path', id: 'bend', model: 'fence' },
      LIFT,
      { tool: 'lake', id: 'pond', level: 60 },
    ]);
  });

  it('writes nothing for a gesture that it stops wholly, so undo still takes the last real step', async () => {
    const world = newWorld();
    const { doc } = world;
    await world.apply([{ tool: 'object', id: 'in', model: 'box', at: [50, 50] }, ARENA]);
    const [before, told] = [doc.log.edits.length, []];
    doc.stopped.on(({ mask }) => told.push(mask.outside?.[0].lock));
    doc.beginStroke().commit(doc.parse(dab('raise', [60, 60], 9, 4)));
    commitChanges(doc, [{ tool: 'object', id: 'in', delete: true }]);
    doc.brushArea = parseArea({ outline: box(120, 20, 160, 60), feather: 8 }, 1);
    const forest = { tool: 'scatter', models: ['pine'], inner: 20, outer: 20 };
    doc.beginStroke().commit(doc.parse({ ...forest, points: [[200, 200]] }));
    assert.deepEqual([doc.log.edits.length, told], [before, ['arena', 'arena', undefined]]);

    doc.beginStroke().commit(doc.parse({ ...forest, points: [[160, 40]] }));
    doc
      .beginStroke()
      .commit(doc.parse({ tool: 'stamp', shape: 'mesa', at: [160, 40], radius: 40, height: 20 }));
    const trees = objectsOf(world).filter(({ scattered }) => scattered);
    assert.ok(trees.length > 5 && trees.every(({ x }) => x < 168));
    assert.deepEqual((await heightsAlong(world, [158, 168], 40)).map(Math.sign), [1, 0]);
  });

  it('does not overlap work that was made apart beside its outline', async () => {
    const ada = newWorld();
    const bo = copyOf(ada);
    await ada.apply({ ...ARENA, outline: ARENA.outline.slice(0, 3) });
    await bo.apply(dab('raise', [30, 90], 9, 4));
    exchange(ada, bo);
    assert.deepEqual(await runSliced(findOverlaps(ada.doc.log)), []);
  });

  it('lets work that was made apart count, and lists it as an overlap', async () => {
    const ada = newWorld();
    const bo = copyOf(ada);
    await ada.apply(ARENA);
    await bo.apply(dab('raise', [60, 60], 9, 4));
    exchange(ada, bo);
    await bo.apply(dab('raise', [60, 60], 9, 4));
    exchange(ada, bo);
    assert.deepEqual([await ada.heightAt(60, 60), await bo.heightAt(60, 60)], [4, 4]);
    const [overlap, ...others] = await runSliced(findOverlaps(ada.doc.log));
    assert.deepEqual(overlap.sides.map(({ tools, strokes }) => `${strokes.length} ${tools}`).sort(), [
      '1 lock',
      '1 raise',
    ]);
    assert.deepEqual(others, []);
  });

  it('is told in Review, with what it held back', async () => {
    const world = newWorld();
    const { strokes } = await world.apply([
      ARENA,
      dab('raise', [100, 60], 9, 1),
      { tool: 'object', model: 'box', at: [50, 50] },
      { tool: 'terrace-area', outline: box(150, 150, 200, 200) },
      { tool: 'lock', id: 'arena', name: 'Pit' },
      LIFT,
    ]);
    assert.deepEqual(
      strokes.map((stroke) => workWords(world.doc.log, world.doc.author, [stroke])),
      [
        'locked “Arena”',
        'raised the ground (held back by a lock)',
        'had 1 edit stopped by a lock',
        'terraced an area',
        'changed the lock “Pit”',
        'lifted the lock “Pit”',
      ],
    );
  });

  it('can be made of an inverted selection, and is undone as one step', async () => {
    const world = newWorld();
    const parts = [{ mode: 'subtract', outline: box(40, 40, 60, 60) }];
    lockArea(world.doc, parseArea({ outline: box(20, 20, 100, 100), parts, invert: true }, 1));
    const [{ name, area }] = locksOf(world.doc.log);
    const shape = new AreaShape(area);
    assert.deepEqual(
      [name, ...[0, 30, 50, 256].map((at) => shape.contains(at, at))],
      ['Lock 1', true, false, true, true],
    );
    await world.undo();
    await world.apply(dab('raise', [9, 9], 2, 1));
    assert.deepEqual(await heightsOf(world, 9, 9, 1), [1]);
  });
});

it('peers who lock, mask and reshape agree with the judge', async () => {
  const reshapes = ['scale-area', 'flatten-area', 'smooth-area', 'terrace-area', 'erode-area', 'fill-area'];
  const tools = [
    'lock',
    'lock',
    'raise',
    'smooth',
    'paint',
    'hole',
    'hex',
    'road',
    'erase',
    'add-block',
    ...reshapes,
  ];
  const simulator = new Simulator(7, { peers: 3, tools });
  await simulator.run(110);
  simulator.heal();
  assert.ok(simulator.peers[0].doc.log.edits.filter(({ mask }) => mask).length > 10);
  assert.deepEqual(await simulator.fingerprints(), Array(3).fill(simulator.verdict()));
});
