import assert from 'node:assert/strict';
import { test } from 'node:test';
import { landTools } from '../../../src/terrain/tools/index.js';
import { Simulator } from '../../support/simulator.js';
import { PINNED_LOGS, replayPinnedLogs } from './pinned-logs.js';
import pinned from './pinned.json';

test('every land tool has a pinned log', () => {
  for (const { name, example } of landTools) assert.ok(!example || name in PINNED_LOGS, name);
});

test('the pinned logs give their fingerprints in Node', async () => {
  assert.deepEqual(await replayPinnedLogs(), pinned);
});

test('peers on a hex map agree with the judge', async () => {
  const creation = { preset: 'hills', hex: { size: 10, step: 2, irregularity: 0.5 } };
  const simulator = new Simulator(3, {
    peers: 3,
    creation,
    tools: ['hex', 'hex', 'erase', 'smooth', 'add-block'],
  });
  await simulator.run(80);
  simulator.heal();
  assert.deepEqual(await simulator.fingerprints(), Array(3).fill(simulator.verdict()));
});
