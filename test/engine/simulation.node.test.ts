import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { copyViewing } from '../../src/doc/draft-copy.js';
import { redoTarget, undoTarget } from '../../src/doc/log/undo.js';
import { draftsOf } from '../../src/doc/review/drafts.js';
import { LandStep } from '../../src/terrain/replay/step.js';
import { BASIC_TOOLS, Simulator } from '../support/simulator.js';

/** Returns the peers that disagree with the judge, halfway while apart or at the end. */
async function disagreements(seed, steps, options) {
  const simulator = new Simulator(seed, options);
  await simulator.run(steps / 2);
  const apart =
    (await simulator.fingerprints())[1] === simulator.verdict(simulator.peers[1]) ? [] : ['1, halfway'];
  await simulator.run(steps / 2);
  simulator.heal();
  const verdict = simulator.verdict();
  const fingerprints = await simulator.fingerprints();
  return [...apart, ...fingerprints.flatMap((fingerprint, peer) => (fingerprint === verdict ? [] : [peer]))];
}

const seeds = (first, count) =>
  Array.from({ length: Number(process.env.TERRAJAM_SEEDS ?? count) }, (_, index) => first + index);

describe('five peers under reordering, duplication, partitions and wrong clocks', () => {
  for (const seed of seeds(1000, 3)) {
    it(`end bit-identical to the judge with the basic tools (seed ${seed})`, async () => {
      assert.deepEqual(await disagreements(seed, 400, { tools: BASIC_TOOLS }), []);
    });
  }

  for (const seed of seeds(2000, 3)) {
    it(`end bit-identical to the judge with every tool (seed ${seed})`, async () => {
      assert.deepEqual(await disagreements(seed, 300), []);
    });
  }

  for (const [seed, tools] of [
    ...seeds(4000, 2).map((seed) => [seed, BASIC_TOOLS]),
    ...seeds(5000, 1).map((seed) => [seed]),
  ]) {
    it(`match the judge in and out of drafts, and agree on every decision (seed ${seed})`, async () => {
      const simulator = new Simulator(seed, { tools, drafts: true });
      const { peers } = simulator;
      await simulator.run(200);
      assert.deepEqual(
        await simulator.fingerprints(),
        peers.map((peer) => simulator.verdict(peer)),
      );
      await simulator.run(200);
      simulator.heal();
      for (const { doc } of peers) doc.setDraft(undefined);
      assert.deepEqual(new Set(await simulator.fingerprints()), new Set([simulator.verdict()]));
      const [drafts, ...others] = peers.map(({ doc }) => draftsOf(doc.log));
      assert.ok(drafts.some(({ decisions }) => decisions.length > 0));
      for (const other of others) assert.deepEqual(other, drafts);

      // The plain rule: from the last to the first, a retraction stands unless one that stands has named it.
      const [named, standing] = [new Set(), new Set()];
      for (const edit of peers[0].doc.log.edits.filter(({ tool }) => tool === 'retract').reverse()) {
        if (named.has(edit.stroke)) continue;
        standing.add(edit.id);
        for (const stroke of edit.values.strokes) named.add(stroke);
      }
      const isWrong = (log, edit) =>
        log.isInForce(edit) !== (edit.tool === 'retract' ? standing.has(edit.id) : !named.has(edit.stroke));
      for (const { log } of peers.map(({ doc }) => doc))
        assert.deepEqual(
          log.edits.filter((edit) => isWrong(log, edit)),
          [],
        );

      // An undo stack that has followed the log is the one that a fresh opening reads.
      for (const { doc } of peers) {
        const targets = ({ log }) => [undoTarget, redoTarget].map((find) => find(log, doc.author)?.id);
        assert.deepEqual(targets(doc), targets(copyViewing(doc)));
      }
    });
  }

  for (const budgetBytes of [0, 400_000]) {
    for (const seed of seeds(3000, 1)) {
      it(`do so with ${budgetBytes} bytes for checkpoints (seed ${seed})`, async () => {
        assert.deepEqual(await disagreements(seed, 240, { budgetBytes }), []);
      });
    }
  }

  it('disagree with the judge when the rollback forgets that smoothing reads its neighbours', async (test) => {
    test.mock.getter(LandStep.prototype, 'reads', () => undefined);
    assert.notDeepEqual(await disagreements(1000, 400, { tools: BASIC_TOOLS }), []);
  });
});
