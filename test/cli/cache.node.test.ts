import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, it } from 'node:test';
import { levelLog } from '../../bench/level-log.mjs';
import { CachedWorld } from '../../src/cli/cache.js';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { encodeWorldFile, openWorldFile } from '../../src/doc/world-file.js';
import { LiveWorld } from '../../src/engine/live-world.js';
import { scratchFolder } from '../support/scratch.js';

const hill = { tool: 'raise', inner: 4, outer: 8, power: 2, points: [[60, 60]] };

describe("the commands' cache", () => {
  const original = WorldDoc.create({ blocks: [2, 2] });
  const edits = levelLog(700, 256, 1).filter(({ tool }) => tool !== 'scatter');
  const strokes = original.commit(edits.map((edit) => original.parse(edit)));
  let doc, folder;
  beforeEach(() => {
    doc = openWorldFile(encodeWorldFile(original));
    process.env.TERRAJAM_CACHE = folder = scratchFolder();
  });

  /** Checks the world against a replay from nothing, and gives its work as a share of that replay's. */
  async function shareOfWork() {
    const [cached, plain] = [await CachedWorld.open(doc), new LiveWorld(doc)];
    assert.deepEqual(await cached.info(), await plain.info());
    const share = cached.stats.tilesReplayed / plain.stats.tilesReplayed;
    for (const world of [cached, plain]) world.close();
    return share;
  }

  it('replays only what is new or was lately taken back, and all of it once old history changes', async () => {
    (await CachedWorld.open(doc)).close();
    doc.commit([doc.parse(hill)]);
    assert.ok((await shareOfWork()) < 0.01);
    doc.retract([strokes.slice(-12).find(({ kind }) => kind.land).stroke], 'revert');
    assert.ok((await shareOfWork()) < 0.1);
    doc.retract([strokes[3].stroke], 'revert');
    assert.equal(await shareOfWork(), 1);
  });

  it('does not believe a damaged file, and works where it cannot write', async () => {
    (await CachedWorld.open(doc)).close();
    const path = join(folder, readdirSync(folder)[0]);
    const bytes = readFileSync(path);
    bytes[bytes.length >> 1] ^= 1;
    writeFileSync(path, bytes);
    assert.equal(await shareOfWork(), 1);
    process.env.TERRAJAM_CACHE = join(path, 'below a file');
    assert.equal(await shareOfWork(), 1);
  });

  it('measures changes as review does, after more work and after a revert', async () => {
    const steps = [
      () => undefined,
      () => doc.commit([doc.parse(hill), doc.parse({ tool: 'object', model: 'box', at: [9, 9] })]),
      () => doc.retract([strokes.slice(-60).find(({ kind }) => kind.land).stroke], 'revert'),
    ];
    for (const step of steps) {
      step();
      const world = await CachedWorld.open(doc);
      assert.deepEqual(await world.measuredChanges(), (await world.engine.calls.review({})).changes);
      world.close();
    }
  });

  it('makes room by removing its oldest files, and no others', async () => {
    const [stale, foreign] = ['old.replay', 'notes.txt'].map((name) => join(folder, name));
    for (const path of [stale, foreign]) {
      writeFileSync(path, '');
      truncateSync(path, 2 ** 29);
      utimesSync(path, 1, 1);
    }
    (await CachedWorld.open(doc)).close();
    assert.deepEqual([stale, foreign, join(folder, `${doc.id}.replay`)].map(existsSync), [false, true, true]);
  });
});
