import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, it, mock } from 'node:test';
import { build } from 'esbuild';
import sirv from 'sirv';
import { stageChanged } from '../../src/cli/exporting.js';
import { startLive } from '../../src/cli/keep/live.js';
import { replaceFiles } from '../../src/cli/replace-files.js';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { exportWorld } from '../../src/exchange/index.js';
import { exportFiles } from '../../src/formats/export/index.js';
import { connect } from '../../src/game/index.js';
import { allNear, cutHole, letterLevel, near, scratch } from '../formats/fixtures.js';
import { Random } from '../support/random.js';
import { freePort } from '../support/server.js';
import { until } from '../support/until.js';
import { dab, newWorld, send } from '../support/worlds.js';

mock.method(console, 'log', () => {});

const writeFiles = (folder, files) => replaceFiles((stage) => stageChanged(stage, folder, files));

async function publish(test, doc, port?) {
  port ??= await freePort();
  const live = await startLive(doc, { publish: port });
  let stopped;
  const stop = () => (stopped ??= live.stop());
  test.after(stop);
  const url = `http://127.0.0.1:${port}/`;
  if (doc.creation)
    await until('the feed is up', () =>
      fetch(url, { method: 'HEAD' }).then(
        ({ ok }) => ok,
        () => false,
      ),
    );
  return { url, port, stop };
}

/** A client that records the blocks it asks for. `fetched()` gives those since its last call. */
async function play(test, url, options = {}) {
  const asked = [];
  const recording = (address, init) => (
    asked.push(/blocks\/(.*)\.bin/.exec(address)?.[1]),
    fetch(address, init)
  );
  const terrain = await connect(url, { fetch: recording, ...options });
  test.after(() => terrain.close());
  return { terrain, fetched: () => asked.splice(0).filter(Boolean).sort() };
}

async function serveFolder(test, folder) {
  const server = createServer(sirv(folder, { dev: true })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

describe('a game on the live feed', () => {
  it("loads the blocks around it, and answers as the editor's ground does", async (test) => {
    const world = newWorld({ blocks: [3, 3], cell: 2, preset: 'island' });
    const { terrain, fetched } = await play(test, (await publish(test, world.doc)).url);
    await terrain.loadAround(100, 300, 60);
    assert.deepEqual(fetched(), ['0_0', '0_1']);
    assert.equal(terrain.heightAt(400, 400), undefined);
    await terrain.loadAround(384, 384, 1000);
    assert.equal(fetched().length, 7);
    const random = new Random(1);
    const places = [
      [768, 768],
      [0, 256],
      ...Array.from({ length: 200 }, () => [random.between(0, 768), random.between(0, 768)]),
    ];
    allNear(
      places.map(([x, z]) => terrain.heightAt(x, z)),
      await world.terrain.heightsAt(places),
      1e-4,
    );
    assert.deepEqual(
      [terrain.heightAt(769, 5), terrain.heightAt(NaN, 5), terrain.heightAt(Infinity, 5)],
      [undefined, undefined, undefined],
    );
    assert.equal(terrain.isWalkable(5, 5), false, 'the sea is not walkable');
  });

  it('fetches only what changed, and nothing for a version that it has', async (test) => {
    const world = newWorld({ blocks: [3, 2] });
    const { terrain, fetched } = await play(test, (await publish(test, world.doc)).url);
    await terrain.loadAround(0, 0, 200);
    fetched();
    const sees = (x, z, height) =>
      until(`the game has ${height} m at ${x},${z}`, () => terrain.heightAt(x, z) === height);

    await world.apply(dab('raise', [120, 30], 4, 5));
    await sees(120, 30, 5);
    assert.deepEqual(fetched(), ['0_0']);
    await world.apply([dab('raise', [300, 30], 4, 1), dab('raise', [128, 30], 0.5, 7)]);
    await sees(128, 30, 7);
    assert.deepEqual(fetched(), ['0_0', '1_0']);
    await world.undo();
    await sees(128, 30, 0);
    assert.deepEqual(fetched(), []);
    await world.apply([
      { tool: 'add-block', block: [-1, 0] },
      { tool: 'remove-block', block: [0, 1] },
    ]);
    await sees(-5, 5, 0);
    assert.deepEqual(
      [fetched(), terrain.heightAt(5, 200), terrain.description.firstBlock],
      [['-1_0'], undefined, [-1, 0]],
    );
  });

  it('is read-only, answers by ETag, and keeps private markers to itself', async (test) => {
    const world = newWorld();
    await world.apply([
      dab('raise', [20, 20], 9, 3),
      { tool: 'marker', name: 'coin', at: [20, 20], properties: { worth: 5 } },
      { tool: 'marker', name: 'secret', at: [9, 9], private: true },
    ]);
    const { url } = await publish(test, world.doc);
    const text = await (await fetch(`${url}world.json`)).text();
    const { markers, blocks, size, blockSize } = JSON.parse(text);
    assert.deepEqual(
      markers.map(({ name, position, properties }) => [name, position, properties]),
      [['coin', [20, 3, 20], { worth: 5 }]],
    );
    assert.deepEqual([size, blockSize, text.includes(world.doc.id)], [[2, 2], 128, false]);
    const statusOf = async (path, init) => (await fetch(url + path, init)).status;
    assert.equal(
      await statusOf('blocks/0_0.bin', { headers: { 'if-none-match': `"${blocks['0_0']}"` } }),
      304,
    );
    assert.equal(
      await statusOf('blocks/0_0.bin', { headers: { 'if-none-match': `"${blocks['1_1']}"` } }),
      200,
    );
    assert.deepEqual([await statusOf('blocks/0_0.bin?v=old'), await statusOf('blocks/9_9.bin')], [410, 404]);
    assert.equal(await statusOf('world.json', { method: 'PUT', body: '{}' }), 405);
  });

  it('waits for the world, and catches up after the feed was away', async (test) => {
    const world = newWorld();
    const keeper = { doc: new WorldDoc(world.doc.id) };
    const first = await publish(test, keeper.doc);
    await assert.rejects(connect(first.url), /503: The world has not arrived yet/);
    await assert.rejects(startLive(keeper.doc, { publish: first.port }), /the port is in use/);
    send(world, keeper);
    const { terrain } = await until('the world is there', () => play(test, first.url).catch(() => false));
    await terrain.loadAround(0, 0, 10);
    await first.stop();
    await world.apply(dab('raise', [5, 5], 2, 4));
    await publish(test, world.doc, first.port);
    await until('the game has the edit', () => terrain.heightAt(5, 5) === 4);
  });
});

describe('a game that asks for the scenery', () => {
  const FURNITURE = [
    dab('paint', [20, 20], 9, 1, { layer: 'dirt' }),
    dab('lower', [60, 60], 12, 4),
    { tool: 'lake', name: 'Tarn', at: [60, 60], level: -1 },
    { tool: 'object', id: 'a', model: 'oak', at: [30, 90], color: '#ffe0c0' },
    { tool: 'object', id: 'b', model: 'box', at: [200, 90] },
    { tool: 'object', id: 'c', model: 'box', at: [256, 128] },
    { tool: 'mood', fogColor: '#112233' },
    { tool: 'marker', name: 'secret', at: [9, 9], private: true },
  ];

  async function furnished(test) {
    const world = newWorld({ blocks: [2, 1] });
    await world.apply(FURNITURE);
    const { url } = await publish(test, world.doc);
    const asked = [];
    const recording = (address, init) => (
      asked.push(new URL(address).pathname.slice(1)),
      fetch(address, init)
    );
    const terrain = await connect(url, { scenery: true, fetch: recording });
    test.after(() => terrain.close());
    await terrain.loadAround(128, 64);
    const fetched = () =>
      asked
        .splice(0)
        .filter((path) => !/^(world.json|events)$/.test(path))
        .sort();
    return { world, url, terrain, fetched };
  }

  it('gets the paint, textures, water and objects, as the static files have them', async (test) => {
    const { world, url, terrain } = await furnished(test);
    const { mood, layers, models, water } = terrain.scenery;
    assert.deepEqual(
      [terrain.layerAt(20, 20).name, terrain.layerAt(250, 20).name, terrain.layerAt(-1, 0), mood.fogColor],
      ['Dirt', 'Grass', undefined, '#112233'],
    );
    assert.deepEqual(
      [water[0].name, terrain.waterLevelAt(60.3, 61), terrain.waterLevelAt(20, 20)],
      ['Tarn', -1, undefined],
    );
    const objectsOn = (key) => terrain.blocks.get(key).objects;
    const [{ model, position, color }] = objectsOn('0_0');
    assert.deepEqual(
      [position, color, objectsOn('1_0').map(({ id }) => id)],
      [[30, 0, 90], '#ffe0c0', ['b', 'c']],
    );
    const typeOf = async (path) =>
      (await fetch(terrain.urlOf(path), { method: 'HEAD' })).headers.get('content-type');
    assert.deepEqual(
      [await typeOf(models[model].file), await typeOf(layers[4].textures.color)],
      ['model/gltf-binary', 'image/png'],
    );
    for (const { name, bytes } of (await exportWorld(world, 'feed')).files) {
      const served = Buffer.from(await (await fetch(url + name)).arrayBuffer());
      assert.ok(served.equals(bytes) && !served.includes('secret'), name);
    }
  });

  it('fetches only the files that an edit changed', async (test) => {
    const { world, terrain, fetched } = await furnished(test);
    let loaded;
    terrain.onChange((change) => (loaded = change.loaded.map(({ key }) => key)));
    const after = async (edit) => {
      [loaded] = [undefined, fetched()];
      await world.apply(edit);
      await until('the game has the edit', () => loaded);
      return [loaded, fetched()];
    };
    const { scenery } = terrain;
    assert.deepEqual(await after(dab('paint', [200, 20], 5, 1, { layer: 'sand' })), [
      ['1_0'],
      ['paint/1_0.bin'],
    ]);
    assert.deepEqual(await after(dab('raise', [200, 90], 20, 0.1)), [
      ['1_0'],
      ['blocks/1_0.bin', 'objects/1_0.json'],
    ]);
    assert.equal(terrain.scenery, scenery);
    assert.deepEqual(await after({ tool: 'mood', fog: 0.5 }), [[], ['scenery.json']]);
    assert.equal(terrain.scenery.water[0].mesh, scenery.water[0].mesh);
  });
});

describe('a game on static files', () => {
  it('knows holes, normals and slopes', async (test) => {
    const [scene, folder] = [await letterLevel(), scratch()];
    cutHole(scene, [10, 20, 10, 20]);
    await writeFiles(folder, (await exportFiles(scene, 'feed')).files);
    const { terrain } = await play(test, await serveFolder(test, folder), { live: false });
    await terrain.loadAround(100, 300, 300);
    assert.deepEqual(
      [terrain.heightAt(21, 41), terrain.heightAt(23, 41), terrain.isWalkable(21, 41)],
      [undefined, 0, false],
    );
    assert.deepEqual([terrain.normalAt(200, 400), terrain.isWalkable(200, 400)], [[0, 1, 0], true]);
    const [x, y] = terrain.normalAt(177, 301);
    near(
      -x / y,
      (terrain.heightAt(177.1, 301) - terrain.heightAt(177, 301)) / 0.1,
      1e-6,
      'the slope of the west cliff',
    );
    assert.deepEqual(
      [terrain.isWalkable(177, 301), terrain.isWalkable(177, 301, { maxSlope: 89 })],
      [false, true],
    );
  });

  it('says so when the address gives a web page', async (test) => {
    const folder = scratch();
    await writeFiles(folder, [{ name: 'world.json.html', bytes: new TextEncoder().encode('<html>') }]);
    await assert.rejects(connect(await serveFolder(test, folder)), /is a web page, not a Terrajam feed/);
  });

  it('finds a new export by asking again', async (test) => {
    const [world, folder] = [newWorld(), scratch()];
    const write = async () => writeFiles(folder, (await exportWorld(world, 'feed')).files);
    await write();
    const { terrain, fetched } = await play(test, await serveFolder(test, folder), { pollMs: 20 });
    await terrain.loadAround(128, 128, 10);
    fetched();
    await world.apply(dab('lower', [200, 200], 3, 2));
    assert.equal(await write(), 3, 'the heights, the paint of its steep sides, and world.json');
    await until('the game has the pit', () => terrain.heightAt(200, 200) === -2);
    assert.deepEqual(fetched(), ['1_1']);
  });
});

it('terrajam/game holds nothing but its own code', async () => {
  const { metafile } = await build({
    entryPoints: ['src/game/index.ts'],
    bundle: true,
    write: false,
    metafile: true,
  });
  assert.deepEqual(
    Object.keys(metafile.inputs).filter((path) => !path.startsWith('src/game/')),
    [],
  );
});
