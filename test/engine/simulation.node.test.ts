import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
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
