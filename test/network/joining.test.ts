import assert from 'node:assert/strict';
import { it } from 'node:test';
import { jamLog, seededRandom } from '../../bench/jam-log.mjs';
import { encodeWorldFile } from '../../src/doc/world-file.js';
import { formatLink } from '../../src/room/link.js';
import { encodeHeightAsset } from '../../src/terrain/height-asset.js';
import { inSync, openPeer } from '../support/app.js';
import { launchChromium } from '../support/browser.js';
import { pagesLinked, SMALL_WINDOW } from '../support/network.js';
import { commit, startRoom } from '../support/room.js';
import { until } from '../support/until.js';

const ROOM_BYTES = 30_000_000;

/** Imports noise, which nothing can compress, until the world is large enough; then levels it, to be quick to draw. */
function fill(doc): number {
  const random = seededRandom(1);
  for (let bytes = 0; bytes < ROOM_BYTES;) {
    const pieces = Array.from({ length: 64 }, () =>
      encodeHeightAsset(
        Int32Array.from({ length: 129 * 129 }, () => random() * 2 ** 21),
        129,
      ),
    );
    for (const piece of pieces) bytes += piece.length;
    commit(doc, {
      tool: 'import',
      at: [0, 0],
      size: [1025, 1025],
      heights: pieces.map((piece) => doc.assets.add(piece)),
    });
  }
  commit(
    doc,
    { tool: 'flatten', inner: 200, outer: 200, power: 1, target: 0, points: [[128, 128]] },
    ...jamLog(30, 256, 1),
  );
  return encodeWorldFile(doc).length;
}

/** Counts, beside the app's own code, what the page gets from data channels and WebSockets. */
function countReceivedBytes() {
  window.receivedBytes = 0;
  const count = (source) => {
    source.addEventListener(
      'message',
      ({ data }) => (window.receivedBytes += data.byteLength ?? data.length),
    );
    return source;
  };
  const { createDataChannel } = RTCPeerConnection.prototype;
  RTCPeerConnection.prototype.createDataChannel = function (...args) {
    return count(createDataChannel.apply(this, args));
  };
  window.WebSocket = new Proxy(WebSocket, { construct: (Socket, args) => count(new Socket(...args)) });
}

it('a joiner of a 30 MB room with three holders downloads it once, though its sender leaves halfway', async (test) => {
  const { world, link, server, join } = await startRoom(test, { tickMs: 1000 });
  const size = fill(world);
  assert.ok(size > 0.95 * ROOM_BYTES);
  const browser = await launchChromium(SMALL_WINDOW);
  test.after(() => browser.close());
  const address = formatLink(server.url, link);
  const founder = join(world);
  const holders = await Promise.all([1, 2, 3].map(() => openPeer(browser, address, { ready: false })));
  await until(
    'three browsers hold it',
    () => founder.room.peers.filter(({ upToDate }) => upToDate).length === 3,
    300_000,
  );
  founder.room.close();
  await pagesLinked('direct', holders);
  const ids = await Promise.all(holders.map(({ page }) => page.evaluate(() => terrajam.page.room.id)));
  const debuggers = await Promise.all(holders.map(({ page }) => page.createCDPSession()));
  await Promise.all(debuggers.map((session) => session.send('Debugger.enable')));

  const prepare = (page) => page.evaluateOnNewDocument(countReceivedBytes);
  const joiner = await openPeer(browser, address, { prepare, ready: false });
  const senderPast = (bytes) =>
    receivedBytes > bytes &&
    window.terrajam?.page?.room.status.transfers.find(({ kind }) => kind === 'asset')?.peer.id;
  const senderId = await (
    await joiner.page.waitForFunction(senderPast, { polling: 10 }, size / 3)
  ).jsonValue();
  const sender = ids.indexOf(senderId);
  // Its page stops dead, without a goodbye.
  await debuggers[sender].send('Debugger.pause');
  const bytesAtLeaving = await joiner.page.evaluate(() => receivedBytes);
  await until('every asset is there', async () => (await joiner.info()).missingAssets === 0, 300_000);
  await inSync(joiner, ...holders.toSpliced(sender, 1));
  const received = await joiner.page.evaluate(() => receivedBytes);
  test.diagnostic(`${received} bytes for a world file of ${size}; the sender left after ${bytesAtLeaving}`);
  assert.ok(bytesAtLeaving < 0.9 * size && received >= 0.95 * size && received <= 1.2 * size);
});
