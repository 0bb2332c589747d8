import { expect } from 'chai';
import { replayPinnedLogs } from './pinned-logs.js';
import pinned from './pinned.json';

it('the pinned logs give their fingerprints in the browser', async () => {
  expect(await replayPinnedLogs()).to.deep.equal(pinned);
});
