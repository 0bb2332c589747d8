import assert from 'node:assert/strict';
import { it } from 'node:test';
import { startApp } from '../support/app.js';
import { raiseAt } from '../support/outcomes.js';
import { until } from '../support/until.js';

/** Notes the size of the heights that the page hands to its engine. */
function watchAdopting() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message?.path?.includes('adopt')) window.adoptedBytes = message.argumentList[0].value.length;
    return postMessage.call(this, message, ...rest);
  };
}

it('stores heights after an edit, reopens with them, and replaces bad ones', async (test) => {
  const app = await startApp();
  test.after(() => app.close());
  const peer = await app.open('/?new=1x1', { prepare: (page) => page.evaluateOnNewDocument(watchAdopting) });
  const storedBytes = () =>
    peer.page.evaluate(async () => (await terrajam.page.storage.readHeights())?.length);

  await peer.apply([raiseAt(20), raiseAt(60)]);
  const bytes = await until('heights are stored', storedBytes);
  const { fingerprint } = await peer.info();
  await peer.reload();
  assert.equal(await peer.page.evaluate(() => window.adoptedBytes), bytes);
  assert.equal((await peer.info()).fingerprint, fingerprint);

  await peer.page.evaluate(async () => {
    await terrajam.page.storage.writeHeights(Uint8Array.of(1, 2, 3));
    await terrajam.page.storage.close();
  });
  await peer.reload();
  assert.equal((await peer.info()).fingerprint, fingerprint);
  await until('the heights are replaced', async () => (await storedBytes()) === bytes);
  assert.deepEqual(peer.errors, []);
});
