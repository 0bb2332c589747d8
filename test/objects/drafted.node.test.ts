import assert from 'node:assert/strict';
import { it } from 'node:test';
import { sceneryOf } from '../../src/doc/state/objects.js';
import { standsIn } from '../../src/objects/scenery.js';
import { commit, flatWorld } from '../support/room.js';

it('tells the objects that were added or changed from those that stand as they did', () => {
  const world = flatWorld(1);
  commit(
    world,
    { tool: 'scatter', models: ['pine'], inner: 20, outer: 20, spacing: 6, points: [[90, 90]] },
    { tool: 'object', id: 'kept', model: 'box', at: [10, 10] },
    { tool: 'object', id: 'grown', model: 'box', at: [20, 10] },
  );
  const before = sceneryOf(world.log, { team: true });
  commit(
    world,
    { tool: 'object', id: 'grown', scale: [1, 3, 1] },
    { tool: 'object', id: 'added', model: 'box', at: [30, 10] },
  );
  const objects = [...sceneryOf(world.log).objects.values()];
  const changed = objects.filter((object) => !standsIn(before, object));
  assert.ok(objects.length > 10);
  assert.deepEqual(changed.map(({ id }) => id).sort(), ['added', 'grown']);
});
