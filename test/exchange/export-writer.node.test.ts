import assert from 'node:assert/strict';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { nodeFolder } from '../../src/cli/keep/node-folder.js';
import { assetHash } from '../../src/doc/assets.js';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { ExportWriter } from '../../src/exchange/live/export-writer.js';
import { Follower } from '../../src/exchange/live/follower.js';
import { LiveExport } from '../../src/exchange/live/live-export.js';
import { fileHashOf } from '../../src/formats/export/memo.js';
import { jsonFile, textFile } from '../../src/formats/files.js';
import { commit } from '../support/room.js';
import { scratchFolder } from '../support/scratch.js';
import { until } from '../support/until.js';
import { dab } from '../support/worlds.js';

const RECORD = '.terrajam-terrain.json';

function exportOf(texts) {
  const files = Object.entries(texts).map(([name, text]) => textFile(name, text));
  const hashes = Object.fromEntries(files.map(({ name, bytes }) => [name, fileHashOf(bytes)]));
  return [...files, jsonFile('terrain.json', { generator: 'terrajam', files: hashes })];
}

/** A real folder that lists what is done to it. */
function watchedFolder() {
  const root = join(scratchFolder(), 'level');
  mkdirSync(root);
  const [real, calls] = [nodeFolder(root), []];
  const folder = {
    ...real,
    read: (name) => (calls.push(`read ${name}`), real.read(name)),
    replace: (files) => (calls.push(`write ${files.map(({ name }) => name)}`), real.replace(files)),
    remove: (name) => (calls.push(`remove ${name}`), real.remove(name)),
  };
  return {
    ...{ folder, calls, root },
    path: (name) => join(root, name),
    text: (name) => readFileSync(join(root, name), 'utf8'),
    names: () =>
      readdirSync(root)
        .filter((name) => name !== RECORD)
        .sort(),
    writer: ({ world = 'ours', overwrites = false } = {}) => new ExportWriter(folder, world, overwrites),
  };
}

describe('the export writer', () => {
  it('writes what changed without reading the rest, then the description, and then removes', async () => {
    const { calls, writer } = watchedFolder();
    const live = writer();
    await live.write(exportOf({ a: '1', 'deep/b': '2', c: '3' }));
    calls.length = 0;
    const next = exportOf({ a: '1', 'deep/b': 'new', d: '4' });
    assert.deepEqual(await live.write(next), { written: 3, removed: 1 });
    assert.deepEqual(calls.splice(0), [
      `write ${RECORD}`,
      'write deep/b,d,terrain.json',
      'read c',
      'remove c',
      `write ${RECORD}`,
    ]);
    assert.deepEqual(await live.write(next), { written: 0, removed: 0 });
    assert.deepEqual(calls, []);
  });

  it('removes its own files after a restart, and none that the user made or changed', async () => {
    const { path, names, writer } = watchedFolder();
    await writer().write(exportOf({ kept: '1', old: '2', edited: '3' }));
    writeFileSync(path('edited'), 'mine now');
    writeFileSync(path('notes'), '2');
    assert.deepEqual(await writer().write(exportOf({ kept: '1' })), { written: 1, removed: 1 });
    assert.deepEqual(names(), ['edited', 'kept', 'notes', 'terrain.json']);
  });

  it('cleans up after an export that was cut short', async () => {
    const { folder, names, text, writer } = watchedFolder();
    await writer().write(exportOf({ a: '1' }));
    const dying = {
      ...folder,
      async replace(files) {
        await folder.replace(files.filter(({ name }) => name !== 'terrain.json'));
        if (files.length > 1) throw new Error('Killed.');
      },
    };
    await assert.rejects(
      new ExportWriter(dying, 'ours', false).write(exportOf({ a: '2', b: '3' })),
      /Killed/,
    );
    await writer().write(exportOf({ a: '1' }));
    assert.deepEqual([names(), text('a')], [['a', 'terrain.json'], '1']);
  });

  it('leaves the last export whole when a file cannot be written, and goes on later', async () => {
    const { path, text, writer } = watchedFolder();
    const live = writer();
    await live.write(exportOf({ a: '1', b: '1' }));
    const description = text('terrain.json');
    chmodSync(path('b'), 0o444);
    await assert.rejects(live.write(exportOf({ a: '2', b: '2' })), /b: it is read-only/);
    assert.deepEqual([text('a'), text('terrain.json')], ['1', description]);
    chmodSync(path('b'), 0o644);
    await live.write(exportOf({ a: '2', b: '2' }));
    assert.deepEqual([text('a'), text('b')], ['2', '2']);
  });

  it('puts back a deleted file, and what a checkout replaced', async () => {
    const { folder, path, names, text, writer } = watchedFolder();
    const [live, files] = [writer(), exportOf({ a: '1', b: '1' })];
    await live.write(files);
    rmSync(path('a'));
    assert.equal((await live.write(files)).written, 1);
    await folder.replace(exportOf({ b: 'of a branch', c: 'of a branch' }));
    assert.equal(await live.disturbance(), 'changed');
    await live.write(files);
    assert.deepEqual([names(), text('b')], [['a', 'b', 'terrain.json'], '1']);
  });

  it("stops at the user's file and at another world's export, unless it may overwrite", async () => {
    const { path, names, text, writer } = watchedFolder();
    writeFileSync(path('a'), 'mine');
    await assert.rejects(writer().write(exportOf({ a: '1', b: '1' })), /needs the name a,/);
    assert.deepEqual([names(), text('a')], [['a'], 'mine']);
    await writer({ overwrites: true }).write(exportOf({ a: '1', b: '1' }));
    await assert.rejects(writer({ world: 'other' }).write(exportOf({ a: '2' })), /different world/);
    await writer({ world: 'other', overwrites: true }).write(exportOf({ a: '2' }));
    assert.deepEqual([text('a'), text('b')], ['2', '1']);
  });

  it("takes over an export of an earlier release, but not the user's files beside it", async () => {
    const { folder, text, writer } = watchedFolder();
    await folder.replace([
      ...['a', 'terrain.txt', 'level.tscn'].map((name) => textFile(name, 'old')),
      jsonFile('terrain.json', { generator: 'terrajam', tiles: [{ heightmap: 'a' }] }),
    ]);
    await assert.rejects(writer().write(exportOf({ a: '1', 'level.tscn': '1' })), /name level.tscn,/);
    await writer().write(exportOf({ a: '1', 'terrain.txt': '1' }));
    assert.deepEqual(['a', 'terrain.txt', 'level.tscn'].map(text), ['1', '1', 'old']);
  });

  it('has no claim on a name that it has given up, even after a restart', async () => {
    const { path, text, writer } = watchedFolder();
    await writer().write(exportOf({ a: '1' }));
    await writer().write(exportOf({ b: '1' }));
    writeFileSync(path('a'), 'mine');
    await assert.rejects(writer().write(exportOf({ a: '1' })), /needs the name a,/);
    assert.equal(text('a'), 'mine');
  });

  it('removes nothing outside the folder, whatever its record says, and outlives a damaged record', async () => {
    const { folder, path, writer } = watchedFolder();
    const outside = textFile('../beside', 'mine');
    const files = { [outside.name]: [fileHashOf(outside.bytes)] };
    await folder.replace([outside, jsonFile(RECORD, { generator: 'terrajam', world: 'ours', files })]);
    await writer().write(exportOf({ a: '1' }));
    assert.ok(existsSync(path(outside.name)));
    writeFileSync(path(RECORD), '<<<<<<< HEAD');
    assert.deepEqual(await writer().write(exportOf({ b: '1' })), { written: 2, removed: 1 });
  });
});

describe('a live export', () => {
  it('lets a reader tell a whole export by its hashes, and refills an emptied folder', async (test) => {
    const { folder, root, path, text } = watchedFolder();
    const doc = WorldDoc.create({ blocks: [3, 1] });
    const live = new LiveExport(doc, folder, { preset: 'blocks', overwrites: false });
    test.after(() => live.stop());
    await live.run();

    /** What docs/export.md tells a reader to do. Gives the height in each block, or nothing to try again. */
    const readWhole = () => {
      const { files, blocks } = JSON.parse(text('terrain.json'));
      const read = blocks.map(({ file }) => readFileSync(path(file)));
      const isWhole = blocks.every(({ file }, i) => assetHash(read[i]).startsWith(files[file]));
      return isWhole ? read.map((bytes) => bytes.readFloatLE(32 * (129 * 64 + 64) + 12)) : undefined;
    };
    const seen = new Set();
    let isReading = true;
    const reading = (async () => {
      for (; isReading; await new Promise(setImmediate)) seen.add(String(readWhole()));
    })();
    for (let round = 0; round < 3; round++) {
      commit(doc, ...[64, 192, 320].map((x) => dab('raise', [x, 64], 3, 1)));
      await live.run();
    }
    isReading = false;
    await reading;
    seen.add(String(readWhole()));
    assert.deepEqual([...seen].sort(), ['0,0,0', '1,1,1', '2,2,2', '3,3,3', 'undefined']);

    rmSync(root, { recursive: true });
    await until('the export is back', () => existsSync(path('terrain.json')));
    assert.deepEqual(readWhole(), [3, 3, 3]);
  });

  it('waits for the end of a stroke or a download, but not for the strokes of others', async (test) => {
    test.mock.timers.enable({ apis: ['setTimeout'] });
    const doc = WorldDoc.create({ blocks: [1, 1] });
    let runs = 0;
    const follower = new Follower(doc, { quietMs: 50, patienceMs: 1000 }, async () => void runs++);
    const runsAfter = async (ms) => (test.mock.timers.tick(ms), await new Promise(setImmediate), runs);
    const piece = doc.parse(dab('raise', [9, 9], 3, 1));
    const stroke = doc.beginStroke();

    follower.setActivity({ strokes: [stroke.id, 'another'], isCatchingUp: false });
    stroke.commit(piece);
    assert.equal(await runsAfter(5000), 0);
    follower.setActivity({ strokes: ['another'], isCatchingUp: false });
    assert.equal(await runsAfter(50), 1);

    follower.setActivity({ strokes: [], isCatchingUp: true });
    doc.commit([piece]);
    assert.equal(await runsAfter(5000), 1);
    assert.equal(await runsAfter(15_000), 2);
    doc.commit([piece]);
    follower.setActivity({ strokes: [], isCatchingUp: false });
    assert.equal(await runsAfter(50), 3);
  });
});
