import assert from 'node:assert/strict';
import { it } from 'node:test';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { LiveWorld } from '../../src/engine/live-world.js';
import { dab, newWorld } from '../support/worlds.js';

it('a second creation with an earlier stamp does not replace the one that was built on', async () => {
  const world = newWorld({ blocks: [2, 2] });
  await world.apply(dab('raise', [200, 200], 8, 1));
  const { fingerprint } = await world.info();
  const faulty = WorldDoc.create({ blocks: [1, 1], cell: 5 }, undefined, { now: () => 0 });
  const entries = [...faulty.log.edits, ...world.doc.log.edits].map(({ bytes }) => bytes);
  for (const order of [entries, entries.toReversed()]) {
    const peer = new LiveWorld(new WorldDoc(world.doc.id));
    for (const entry of order) {
      peer.doc.recover([entry]);
      await peer.settled();
    }
    assert.equal((await peer.info()).fingerprint, fingerprint);
  }
});
