import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { filesIn, root } from '../../scripts/lib/project.mjs';
import { startApp } from '../support/app.js';
import { restoreStore } from '../support/store-dump.js';

const dumps = filesIn('test/fixtures').filter((path) => /\/store-\d+\.json\.gz$/.test(path));
assert.ok(dumps.length > 0);

for (const path of dumps) {
  it(`opens ${path} with its room, its land and its author's undo`, async (test) => {
    const { store, fragment, fingerprint, undone } = JSON.parse(gunzipSync(readFileSync(join(root, path))));
    const app = await startApp();
    test.after(() => app.close());
    const { page, context } = await app.open('/health', { ready: false });
    await page.evaluate(restoreStore, store);

    const peer = await app.open('/', { context });
    const info = await peer.info();
    assert.deepEqual([new URL(peer.link()).hash, info.fingerprint], [fragment, fingerprint]);
    assert.deepEqual([info.missingAssets, info.unknownEdits], [0, 0]);
    await peer.page.evaluate(() => terrajam.undo());
    assert.equal((await peer.info()).fingerprint, undone);
    assert.deepEqual(peer.errors, []);
  });
}
