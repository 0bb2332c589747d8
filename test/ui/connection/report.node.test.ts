import assert from 'node:assert/strict';
import { it } from 'node:test';
import { headline } from '../../../src/ui/connection/report.js';

const peer = (fields = {}) => ({ sameDevice: false, answering: true, upToDate: true, ...fields });
const calm = {
  saved: 'saved',
  server: 'online',
  world: 'held',
  peers: [peer(), peer()],
  unsharedEdits: 0,
  unsharedMessages: 0,
  missingAssets: 0,
  transfers: [],
};
const behind = peer({ upToDate: false });
const download = { kind: 'asset', direction: 'down' };

it('the indicator is green only when the work is saved and every peer has all of it', () => {
  const cases = [
    [{}, 'good: Saved, In sync with 2 peers'],
    [{ server: 'offline' }, 'good: Saved, In sync with 2 peers'],
    [{ saved: 'saving' }, 'busy: Saving, In sync with 2 peers'],
    [{ saved: 'failed' }, 'error: Not saved, In sync with 2 peers'],
    [{ peers: [peer(), behind] }, 'busy: Saved, In sync with 1 of 2'],
    [{ peers: [peer({ author: 'ada' }), peer({ author: 'ada' })] }, 'good: Saved, In sync with 1 peer'],
    [
      { peers: [peer(), peer({ author: 'ada' }), { ...behind, author: 'ada' }] },
      'busy: Saved, In sync with 1 of 2',
    ],
    [{ peers: [], unsharedEdits: 1, unsharedMessages: 2 }, 'alone: Saved, 1 edit and 2 messages only here'],
    [{ peers: [behind], unsharedEdits: 3 }, 'busy: Saved, Sending 3 edits'],
    [
      { peers: [{ ...behind, answering: false }], unsharedEdits: 1 },
      'warning: Saved, Reconnecting, 1 edit only here',
    ],
    [{ peers: [], server: 'offline' }, 'warning: Saved, Offline'],
    [{ peers: [peer({ sameDevice: true })], unsharedEdits: 2 }, 'alone: Saved, 2 edits only here'],
    [{ peers: [] }, 'alone: Saved, Only you'],
    [{ missingAssets: 2 }, 'warning: Saved, 2 assets missing'],
    [{ missingAssets: 2, transfers: [download] }, 'busy: Saved, Fetching 2 assets'],
    [{ hasGap: true }, 'warning: Saved, Some edits are missing'],
    [{ peers: [], mailbox: { state: 'current' } }, 'good: Saved, In the mailbox'],
    [{ peers: [], mailbox: { state: 'waiting' }, unsharedEdits: 2 }, 'busy: Saved, Sending 2 edits'],
    [{ peers: [], mailbox: { state: 'collecting' } }, 'busy: Saved, Catching up'],
    [
      { peers: [], mailbox: { state: 'room-full' }, unsharedEdits: 1 },
      'warning: Saved, Mailbox full, 1 edit only here',
    ],
    [{ peers: [], mailbox: { state: 'offline' }, server: 'offline' }, 'warning: Saved, Offline'],
    [{ mailbox: { state: 'server-full' } }, 'warning: Saved, In sync with 2 peers'],
    [{ world: 'nobody' }, 'warning: undefined, Nobody online'],
  ];
  for (const [change, expected] of cases) {
    const { mood, saved, shared } = headline({ ...calm, ...change });
    assert.equal(`${mood}: ${saved}, ${shared}`, expected);
  }
});

it('the indicator says when each teammate was last heard from, unless a mailbox brings their work', () => {
  const hour = 3_600_000;
  const absent = [
    { name: 'Ben', heardAtMs: 40 * hour },
    { name: 'Cleo', heardAtMs: 0 },
  ];
  const says = (change, nowMs = 49 * hour) => {
    const { mood, caveat, lastHeard } = headline({ ...calm, peers: [], absent, ...change }, nowMs);
    return [mood, caveat, lastHeard];
  };
  const words = 'Last heard from Ben 9 hours ago, Cleo 2 days ago';
  assert.deepEqual(says({}), ['stale', words, words]);
  assert.equal(says({}, 40 * hour)[0], 'alone');
  assert.deepEqual(says({ peers: [peer()] }), ['good', undefined, words]);
  assert.deepEqual(says({ mailbox: { state: 'current' } }), ['good', undefined, undefined]);
  assert.deepEqual(says({ mailbox: { state: 'offline' }, server: 'offline' }), ['warning', words, words]);
});
