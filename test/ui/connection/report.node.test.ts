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
    [{ world: 'nobody' }, 'warning: undefined, Nobody online'],
  ];
  for (const [change, expected] of cases) {
    const { mood, saved, shared } = headline({ ...calm, ...change });
    assert.equal(`${mood}: ${saved}, ${shared}`, expected);
  }
});
