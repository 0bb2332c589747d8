import assert from 'node:assert/strict';
import { it } from 'node:test';
import * as Y from 'yjs';
import { sceneryOf } from '../../src/doc/state/objects.js';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { fingerprintWith, MAX_OBJECTS, NO_SCENERY } from '../../src/objects/scenery.js';
import { Random } from '../support/random.js';
import { plainFingerprint, plainObjects } from './plain-scenery.js';

const write = (doc, ...edits) => doc.commit(edits.map((edit) => doc.parse(edit)));
const send = (from, to) => Y.applyUpdate(to.ydoc, Y.encodeStateAsUpdate(from.ydoc));

/** All of them lie around the corner that four plots share, so that they collide. */
function randomEdit(random, cell) {
  const near = (cells) => cell * random.between(-cells, cells);
  const brush = { tool: 'scatter', outer: cell * random.between(2, 7), points: [[near(5), near(5)]] };
  const roll = random.next();
  if (roll < 0.15) return { ...brush, erase: true, models: random.pick([undefined, ['oak']]) };
  if (roll < 0.4) {
    const outcome = random.pick([{}, { runs: [2, 3, 4, 1] }, { tilts: [5, -5, 1, 2, 30, 0, 7] }]);
    const models = random.pick([['pine'], ['oak', 'rock']]);
    return {
      ...brush,
      ...outcome,
      inner: brush.outer,
      models,
      spacing: 2 * cell,
      seed: random.integer(0, 1),
    };
  }
  const site = `0/2/${random.integer(-1, 0)},${random.integer(-1, 1)}`;
  const fields = [
    { delete: true },
    { turn: near(9) },
    { name: 'é"', y: 2 },
    { model: 'box', at: [near(9), 1] },
  ];
  return { tool: 'object', id: random.pick([site, site, 'a', 'b', '0/2/00,0']), ...random.pick(fields) };
}

it('keeps the objects of a plain replay, in its order, through late edits, undos and filters', () => {
  for (let seed = 1; seed <= 12; seed++) {
    const random = new Random(seed);
    const cell = [1, 0.01, 30][seed % 3];
    let nowMs = 1e12;
    const options = () => ({ now: () => (nowMs += 5), replica: random.hex(16) });
    const first = WorldDoc.create({ blocks: [1, 1], cell }, random.hex(16), options());
    const second = new WorldDoc(first.id, random.hex(16), options());
    send(first, second);
    const followed = new Map();
    let last = NO_SCENERY;
    for (let step = 0; step < 150; step++) {
      const [doc, other] = random.chance(0.5) ? [first, second] : [second, first];
      const roll = random.next();
      if (roll < 0.55) write(doc, randomEdit(random, cell));
      else if (roll < 0.7) doc.undo();
      else if (roll < 0.78) doc.redo();
      else if (roll < 0.86) doc.retract([random.pick(doc.log.edits).stroke], 'revert');
      else send(other, doc);
      if (random.chance(0.3)) continue;

      const place = `seed ${seed}, step ${step}`;
      const [scenery, plain] = [sceneryOf(first.log), plainObjects(first.log)];
      const { objects } = scenery;
      assert.deepEqual([objects.size, ...objects], [plain.size, ...plain], place);
      for (const [id, object] of plain) assert.deepEqual(objects.get(id), object, place);
      if (plain.size > 0)
        assert.equal(fingerprintWith('land', scenery), plainFingerprint('land', plain), place);
      objects.changesSince(last.objects, (was, now) => {
        assert.deepEqual(was, followed.get((was ?? now).id), place);
        if (now) followed.set(now.id, now);
        else followed.delete(was.id);
      });
      last = scenery;
      assert.deepEqual(followed, plain, place);
      const filter = { first: random.integer(1, first.log.edits.length) };
      assert.deepEqual(
        [...sceneryOf(first.log, filter).objects],
        [...plainObjects(first.log, filter)],
        place,
      );
    }
  }
});

it('refuses new objects past the limit, while a world merged past it opens, and can be thinned and reverted', () => {
  const wood = (seed) => ({
    ...{ tool: 'scatter', models: ['pine'], inner: 156, outer: 156, spacing: 1, points: [[128, 128]], seed },
  });
  const woods = (from, count) => Array.from({ length: count }, (_, index) => wood(from + index));
  const ada = WorldDoc.create({ blocks: [2, 2] });
  const ben = new WorldDoc(ada.id);
  send(ada, ben);
  write(ada, ...woods(0, 13));
  const before = sceneryOf(ada.log).objects.size;
  assert.throws(() => write(ada, ...woods(13, 37)), /would have 1,07\d,\d+ objects.*limit of 1,000,000/);
  assert.equal(ada.log.edits.length, 14);

  const [{ stroke }] = write(ben, wood(99));
  send(ben, ada);
  assert.ok(sceneryOf(ada.log).objects.size > MAX_OBJECTS);
  assert.throws(() => write(ada, { tool: 'object', model: 'box', at: [1, 1] }), /past the limit/);
  write(ada, { tool: 'object', id: '99/1/128,128', delete: true }, { tool: 'marker', name: 'a', at: [1, 1] });
  ada.retract([stroke], 'revert');
  assert.equal(sceneryOf(ada.log).objects.size, before);
  write(ada, { tool: 'object', model: 'box', at: [1, 1] });
});
