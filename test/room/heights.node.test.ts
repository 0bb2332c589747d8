import assert from 'node:assert/strict';
import { it } from 'node:test';
import { jamLog } from '../../bench/jam-log.mjs';
import { LiveWorld } from '../../src/engine/live-world.js';
import { shareHeights } from '../../src/page/shared-heights.js';
import { commit, converged, NO_TICKS, startRoom } from '../support/room.js';
import { until } from '../support/until.js';

it("a joiner takes a peer's heights for a long history, and not for a short one", async (test) => {
  const { world: doc, join } = await startRoom(test, { tickMs: NO_TICKS });
  function open(doc?) {
    const peer = join(doc);
    const world = new LiveWorld(peer.doc);
    test.after(() => world.close());
    const [snapshots, adoptions] = ['snapshot', 'adopt'].map((name) => test.mock.method(world, name).mock);
    shareHeights(peer.room, { doc: peer.doc, world });
    return { ...peer, world, snapshots, adoptions };
  }
  const strokes = jamLog(4000, 256, 1).map((edit) => ({ ...edit, inner: 1, outer: 3 }));
  commit(doc, ...strokes.slice(0, 100));
  const [holder, early] = [open(doc), open()];
  await converged(holder, early);
  assert.equal(holder.snapshots.callCount(), 0);
  early.room.close();

  commit(doc, ...strokes.slice(100));
  await holder.world.settled();
  const late = open();
  const {
    arguments: [heights],
  } = await until('the heights arrive', () => late.adoptions.calls[0]);
  assert.deepEqual([holder.snapshots.callCount(), heights], [1, await holder.snapshots.calls[0].result]);
  await converged(holder, late);
  assert.equal((await late.world.info()).fingerprint, (await holder.world.info()).fingerprint);
});
