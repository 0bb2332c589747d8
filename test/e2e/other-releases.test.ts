import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { encodeEdit } from '../../src/doc/log/envelope.js';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { formatLink, newLink } from '../../src/room/link.js';
import { startApp } from '../support/app.js';
import { until } from '../support/until.js';

const [creation] = WorldDoc.create({ blocks: [1, 1] }).log.edits;

/** Hands the page an edit with no parameters, as a newer or faulty peer would. */
function receive(peer, envelope) {
  const bytes = encodeEdit({ ...creation, ...envelope }, new Uint8Array());
  return peer.page.evaluate(
    (bytes) => terrajam.page.doc.ydoc.getArray('world').push([Uint8Array.from(bytes)]),
    [...bytes],
  );
}

describe('the page, given edits that it cannot show', () => {
  let app;
  before(async () => (app = await startApp({}, { defaultViewport: { width: 720, height: 400 } })));
  after(() => app.close());

  it('says which kind they are, for as long as they are in force', async (test) => {
    const me = await app.open('/?new=1x1');
    test.after(me.close);
    await receive(me, { tool: '~cheer', sequence: 1, strokeNumber: 1 });
    await me.sees('remarks from a newer Terrajam');
    await receive(me, { tool: 'volcano', sequence: 2, strokeNumber: 2 });
    await receive(me, { tool: 'raise', sequence: 3, strokeNumber: 3 });
    await me.sees('edits from a newer Terrajam');
    await me.sees('lacks 1 edit that every peer skips');
    const strokes = [2, 3].map((number) => `${creation.replica}.${number}`);
    await me.page.evaluate((strokes) => void terrajam.page.doc.retract(strokes, 'revert'), strokes);
    await until('the warnings go', async () => !/edits from a newer|lacks 1 edit/.test(await me.text()));
    assert.deepEqual(me.errors, []);
  });

  it('asks for an update if they include the creation', async (test) => {
    const me = await app.open(formatLink(app.server.url, newLink('a'.repeat(32))), { ready: false });
    test.after(me.close);
    await me.page.waitForFunction(() => window.terrajam?.page);
    await receive(me, { version: 2 });
    await me.sees('This world was made with a newer release. Update Terrajam to open it.');
    assert.deepEqual(me.errors, []);
  });
});
