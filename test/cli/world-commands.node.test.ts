import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import {
  copyFileSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, describe, it } from 'node:test';
import { jamLog } from '../../bench/jam-log.mjs';
import { decodeText } from '../../src/base/decode-text.js';
import { position } from '../../src/cli/values.js';
import { parseScript } from '../../src/doc/script.js';
import { World } from '../../src/index.js';
import { dab, fingerprintOf, newWorld } from '../support/worlds.js';

const folder = mkdtempSync(join(tmpdir(), 'terrajam-'));
after(() => rmSync(folder, { recursive: true }));
const path = (name) => join(folder, name);

const run = (line) =>
  new Promise((done) =>
    execFile(
      process.execPath,
      [resolve('bin/terrajam.js'), ...line.split(' ')],
      { cwd: folder },
      (error, stdout, stderr) => done({ failed: error !== null, stdout, stderr }),
    ),
  );

async function succeed(line) {
  const { failed, stdout, stderr } = await run(line);
  assert.ok(!failed, stderr);
  return stdout;
}

const allFiles = () => readdirSync(folder).map((name) => [name, readFileSync(path(name), 'base64')]);

async function fail(line, message) {
  const before = allFiles();
  const { failed, stdout, stderr } = await run(line);
  assert.ok(failed);
  assert.match(stderr, message);
  assert.deepEqual([stdout, stderr.trim().split('\n').length], ['', 1]);
  assert.deepEqual(allFiles(), before);
}

const info = async (name) => JSON.parse(await succeed(`info ${name} --json`));
const writeScript = (name, edits) =>
  writeFileSync(path(name), edits.map((edit) => JSON.stringify(edit)).join('\n'));

describe('the commands for world files', () => {
  it('make a world, edit two copies, and merge them in either order', async () => {
    await succeed('new a.terrajam --blocks 3x2 --cell 2');
    copyFileSync(path('a.terrajam'), path('b.terrajam'));
    writeScript('a.jsonl', [dab('raise', [64, 64], 8, 5), dab('flatten', [64, 64], 20, 1)]);
    writeScript('b.jsonl', [{ tool: 'add-block', block: [-1, 0] }, dab('lower', [-64, 64], 8, 2)]);
    await Promise.all([
      succeed('apply a.terrajam a.jsonl --as Ada'),
      succeed('apply b.terrajam b.jsonl --as Bo'),
    ]);
    await succeed('merge a.terrajam b.terrajam -o ab.terrajam');
    await succeed('merge b.terrajam a.terrajam -o b.terrajam');
    const [merged, other] = await Promise.all([info('ab.terrajam'), info('b.terrajam')]);
    assert.deepEqual(merged, other);
    const { width, height, blocks, cell, minHeight, maxHeight, edits, authors, fingerprint } = merged;
    assert.deepEqual([width, height, blocks, cell, minHeight, maxHeight, edits], [513, 257, 7, 2, -2, 5, 4]);
    assert.deepEqual(authors.map(({ name, edits }) => `${name} ${edits}`).sort(), ['Ada 2', 'Bo 2']);
    assert.notEqual(authors[0].color, authors[1].color);
    assert.ok((await succeed('verify ab.terrajam')).includes(fingerprint));
  });

  it('lose nothing when several write one file at once', async () => {
    await succeed('new shared.terrajam');
    writeScript('one.jsonl', [dab('raise', [64, 64], 8, 1)]);
    await Promise.all(
      ['A', 'B', 'A', 'C'].map((name) => succeed(`apply shared.terrajam one.jsonl --as ${name}`)),
    );
    const { maxHeight, authors } = await info('shared.terrajam');
    assert.deepEqual([maxHeight, authors.length], [4, 3]);
  });

  it('print the ids with which a script moves a road, and refuse an id that names none', async () => {
    const road = (z, more) => ({
      tool: 'road',
      width: 6,
      shoulder: 2,
      points: [
        [20, z],
        [100, z],
      ],
      heights: [5, 5],
      ...more,
    });
    const applied = async (edits) => {
      writeScript('road.jsonl', edits);
      return JSON.parse(await succeed('apply roads.terrajam road.jsonl --as A --json')).strokes;
    };
    await succeed('new roads.terrajam --blocks 1x1');
    const look = { tool: 'look', name: 'snow' };
    const [hill, , first] = await applied([dab('raise', [8, 8], 4, 1), look, road(30)]);
    const [moved] = await applied([road(60, { amends: first })]);
    await applied([road(100, { amends: moved })]);
    const world = World.open(readFileSync(path('roads.terrajam')));
    assert.deepEqual(await Promise.all([30, 60, 100].map((z) => world.heightAt(60, z))), [0, 0, 5]);

    writeScript('road.jsonl', [road(60, { amends: hill })]);
    await fail('apply roads.terrajam road.jsonl --as A', /line 1: road: amends: this world has no road with/);
    await assert.rejects(
      world.apply({ ...road(60, { amends: first }), tool: 'river', depth: 1 }),
      /no river with/,
    );
    const { strokes } = await world.apply(road(10));
    await world.undo();
    await assert.rejects(world.apply(road(60, { amends: strokes[0] })), /has been undone/);
  });

  it('take the spaces that PowerShell makes of commas, and no mixture', () => {
    for (const text of ['256,-8', '256 -8', ' 256, -8 ']) assert.deepEqual(position(text), [256, -8]);
    for (const text of ['256', '1,5 2,5', '1 2 3', '1 2,3', '']) assert.throws(() => position(text), /X,Z/);
  });

  it('name the cause and the place of bad input, and change no file', async () => {
    await Promise.all([succeed('new one.terrajam'), succeed('new two.terrajam')]);
    writeFileSync(path('cut.terrajam'), readFileSync(path('one.terrajam')).subarray(0, 60));
    writeFileSync(path('broken.jsonl'), `${JSON.stringify(dab('raise', [1, 1], 8, 1))}\n\n{"tool":"raise",`);
    writeScript('wrong.jsonl', [dab('raise', [1, 1], 8, 1), dab('smooth', [1, 1], 8, 7)]);
    await Promise.all([
      fail('apply one.terrajam broken.jsonl --as A', /broken.jsonl: line 3: not valid JSON/),
      fail(
        'apply one.terrajam wrong.jsonl --as A',
        /wrong.jsonl: line 2: smooth: power: expected a number from 0 to 1/,
      ),
      fail('verify cut.terrajam', /cut.terrajam: The world file is cut off/),
      fail('info absent.terrajam', /Cannot read absent.terrajam: there is no such file/),
      fail(
        'merge one.terrajam two.terrajam -o three.terrajam',
        /two.terrajam cannot merge with one.terrajam: .*different world/,
      ),
      fail('new big.terrajam --blocks 999x2', /past the limit of 128x128 blocks/),
    ]);
    await fail('new one.terrajam', /different world.*--force/);
    await succeed('new one.terrajam --blocks 1x1 --force');
  });

  it('store the standard workload in at most 120 bytes a stroke', async () => {
    writeScript('jam.jsonl', jamLog(10_000, 1024, 1));
    await succeed('new jam.terrajam --blocks 8x8');
    await succeed('apply jam.terrajam jam.jsonl --as A');
    assert.ok(statSync(path('jam.terrajam')).size <= 120 * 10_000);
  });

  it('name every tool that a script can use, and describe those with no example on request', async () => {
    assert.match(await succeed('tools'), /--all also describes: .*settings.*lay-again/);
    assert.match(await succeed('tools --all'), /^lay-again: .*\n +curve /m);
  });

  it('list tools whose examples each change a 2x2 world of uneven land', async () => {
    const tools = JSON.parse(await succeed('tools --json'));
    assert.ok(tools.length >= 6);
    const lumps = jamLog(60, 256, 3);
    for (const { name, example } of tools) {
      const world = newWorld();
      await world.apply(lumps);
      const before = await fingerprintOf(world);
      await world.apply(example);
      assert.notEqual(await fingerprintOf(world), before, name);
    }
  });
});

describe('an edit script', () => {
  const line = '{"tool":"add-block","block":[2,0]}';
  const savedAs = {
    'UTF-8 with a mark and CRLF': Buffer.from(`\ufeff${line}\r\n\r\n${line}\r\n`),
    'UTF-16, as PowerShell writes it': Buffer.from(`\ufeff${line}\r\n${line}`, 'utf16le'),
    'an indented array': Buffer.from(JSON.stringify(JSON.parse(`[${line},${line}]`), null, 2)),
    'lines with comments, commas and capitals': Buffer.from(
      `# Two blocks\n${line},\n  ${line.toUpperCase()};`,
    ),
  };
  for (const [how, bytes] of Object.entries(savedAs)) {
    it(`is read as ${how}`, () => {
      const { doc } = newWorld();
      const blocks = parseScript(decodeText(bytes)).edits.map((edit) => doc.parse(edit).values.block);
      assert.deepEqual(blocks, [
        [2, 0],
        [2, 0],
      ]);
    });
  }
});

it('warns of a lake that holds no water, in apply and in an export', async () => {
  await succeed('new dry.terrajam --blocks 1x1');
  writeFileSync(path('lake.jsonl'), '{"tool":"lake","name":"Tarn","at":[20,30],"level":-3}');
  for (const line of ['apply dry.terrajam lake.jsonl --as Ada', 'export dry.terrajam dry.png']) {
    const { failed, stderr } = await run(line);
    assert.ok(!failed, stderr);
    assert.match(stderr, /Warning: The lake “Tarn” holds no water: .* above its level of -3 m/);
  }
});
