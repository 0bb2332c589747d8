import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, it } from 'node:test';
import { decode } from 'fast-png';
import { editAs } from '../../src/doc/authoring.js';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { encodeWorldFile, openWorldFile } from '../../src/doc/world-file.js';
import { LiveWorld } from '../../src/engine/live-world.js';
import { channelsOf } from '../../src/terrain/paint/layers.js';
import { scratchFolder } from '../support/scratch.js';
import { needs } from '../support/server.js';
import { dab } from '../support/worlds.js';

const folder = scratchFolder();
const BIN = resolve('bin/terrajam.js');
const [HILL, PIT] = [
  [60, 60],
  [200, 190],
];
const read = (name) => readFileSync(join(folder, name));
const open = (name) => openWorldFile(new Uint8Array(read(name)));
const heightsIn = (name) => new LiveWorld(open(name)).terrain.heightsAt([HILL, PIT]);
const run = (...args) => spawnSync(process.execPath, [BIN, ...args], { cwd: folder, encoding: 'utf8' });

function succeed(...args) {
  const { status, stdout, stderr } = run(...args);
  assert.equal(status, 0, stderr);
  return stdout;
}

function fail(message, command, world, ...args) {
  const before = read(world);
  const { status, stderr } = run(command, world, ...args);
  assert.notEqual(status, 0);
  assert.match(stderr, message);
  assert.deepEqual(read(world), before);
}

/** Writes a world file with each author's edits in turn, on top of `doc` or a new world. */
function write(name, turns, doc = WorldDoc.create({ blocks: [2, 2] })) {
  for (const [author, ...edits] of turns) {
    editAs(doc, author);
    doc.commit(edits.map((edit) => doc.parse(edit)));
  }
  writeFileSync(join(folder, name), encodeWorldFile(doc));
  return doc;
}

const ADA = ['Ada', dab('raise', HILL, 20, 5)];
const BOB = ['Bob', dab('lower', PIT, 20, 3)];

describe('revert and restore', () => {
  it("take an author's work out and bring it back, and do nothing twice", async () => {
    write('a.terrajam', [ADA, BOB]);
    assert.match(succeed('revert', 'a.terrajam', '--author', 'Ada', '--as', 'Bob'), /1 edit reverted/);
    assert.deepEqual(await heightsIn('a.terrajam'), [0, -3]);
    assert.deepEqual(
      open('a.terrajam')
        .authors()
        .map(({ name, edits }) => [name, edits]),
      [
        ['Ada', 0],
        ['Bob', 1],
      ],
    );
    assert.match(succeed('revert', 'a.terrajam', '--author', 'ada'), /nothing to do/);
    assert.match(succeed('restore', 'a.terrajam', '--author', 'Ada'), /1 edit restored/);
    assert.deepEqual(await heightsIn('a.terrajam'), [5, -3]);
  });

  it('work on a listed change, and go back to a named version', async () => {
    write('b.terrajam', [ADA]);
    succeed('name-version', 'b.terrajam', 'Playtest');
    write('b.terrajam', [BOB], open('b.terrajam'));
    const { changes, versions } = JSON.parse(succeed('log', 'b.terrajam', '--json'));
    assert.deepEqual(
      [changes.map(({ author, at }) => [author, at]), versions[0].name],
      [
        [
          ['Bob', PIT],
          ['Ada', HILL],
        ],
        'Playtest',
      ],
    );
    succeed('revert', 'b.terrajam', '--change', changes[1].id);
    assert.deepEqual(await heightsIn('b.terrajam'), [0, -3]);
    succeed('revert', 'b.terrajam', '--to', 'Playtest');
    assert.deepEqual(await heightsIn('b.terrajam'), [5, 0]);
    fail(/no version "Final".*"Playtest"/, 'revert', 'b.terrajam', '--to', 'Final');
  });

  it('list the authors for an unknown one, and want an id where two share a name', async () => {
    const doc = write('c.terrajam', [ADA]);
    const ada = doc.author;
    doc.author = 'c'.repeat(16);
    doc.setProfile({ name: 'Ada' });
    write('c.terrajam', [BOB], doc);
    fail(/no author "Cy".*"Ada".*"Bob"/, 'restore', 'c.terrajam', '--author', 'Cy');
    fail(new RegExp(`Several authors.*${ada}.*c{16}`), 'revert', 'c.terrajam', '--author', 'Ada');
    succeed('revert', 'c.terrajam', '--author', ada);
    assert.deepEqual(await heightsIn('c.terrajam'), [0, -3]);
  });
});

describe('settle', () => {
  it('settles an overlap, and the clash of two copies that settled it in opposite ways', async () => {
    const overlapsIn = (name) => JSON.parse(succeed('log', name, '--json')).overlaps;
    write('ours.terrajam', []);
    write('theirs.terrajam', [['Bob', dab('lower', HILL, 20, 3)]], open('ours.terrajam'));
    write('ours.terrajam', [ADA], open('ours.terrajam'));
    const merge = () => succeed('merge', 'ours.terrajam', 'theirs.terrajam', '-o', 'ours.terrajam');
    merge();
    write('theirs.terrajam', [], open('ours.terrajam'));
    const [{ id, clash }] = overlapsIn('ours.terrajam');
    assert.equal(clash, false);
    fail(/no side "Cy".*"Ada"/, 'settle', 'ours.terrajam', id, '--keep', 'Cy');
    assert.match(succeed('settle', 'ours.terrajam', id, '--keep', 'Ada'), /settled, 1 edit reverted/);
    succeed('settle', 'theirs.terrajam', id, '--keep', 'Bob');
    merge();
    assert.match(succeed('log', 'ours.terrajam'), /60, 60 +(Ada and Bob|Bob and Ada) +clash/);
    assert.match(succeed('settle', 'ours.terrajam', id, '--both'), /settled, 2 edits restored/);
    assert.deepEqual(await heightsIn('ours.terrajam'), [2, 0]);
    fail(/no open overlap/, 'settle', 'ours.terrajam', id, '--neither');
  });
});

describe('log', () => {
  it('prints names, chat and comments as text', () => {
    const noisy = 'a\x1b[2J\x9b\u202eb\nc';
    write('d.terrajam', [
      [noisy, ADA[1], { tool: 'chat', text: noisy }, { tool: 'comment', at: HILL, text: noisy }],
    ]);
    const printed = [
      succeed('log', 'd.terrajam'),
      succeed('log', 'd.terrajam', '--chat'),
      run('log', 'd.terrajam', '--author', 'x').stderr,
    ];
    assert.match(printed[0], /a�\[2J��b�c +60, 60 +1,260 m² · \+6,290 m³ +raise/);
    for (const text of printed) assert.doesNotMatch(text.replaceAll('\n', ''), /[\p{Cc}\u202e]/u);
  });
});

describe('diff', () => {
  it('tells by author what is new and what is gone, and maps it in their colours', () => {
    write('base.terrajam', [['Cy', dab('raise', [200, 40], 20, 9)]]);
    write('left.terrajam', [ADA], open('base.terrajam'));
    write('right.terrajam', [['Ada'], BOB], open('base.terrajam'));
    const { authors } = JSON.parse(
      succeed('diff', 'left.terrajam', 'right.terrajam', '--json', '--png', 'map.png'),
    );
    // A radius of 20 cells holds 1,257 vertices.
    assert.deepEqual(
      authors.map(({ name, newEdits, goneEdits, added, removed }) => [
        name,
        newEdits,
        goneEdits,
        added,
        removed,
      ]),
      [
        ['Ada', 0, 1, 0, 5 * 1257],
        ['Bob', 1, 0, 0, 3 * 1257],
      ],
    );
    const { width, height, data } = decode(read('map.png'));
    const pixelAt = ([x, z]) => [...data.subarray(4 * (z * width + x)).subarray(0, 3)];
    const distance = (place, color) =>
      Math.hypot(...channelsOf(color).map((value, index) => value - pixelAt(place)[index]));
    assert.deepEqual([width, height, pixelAt([200, 40])], [257, 257, pixelAt([128, 128])]);
    assert.ok(distance(HILL, authors[0].color) < 50 && distance(PIT, authors[1].color) < 50);
    assert.match(succeed('diff', 'base.terrajam', 'right.terrajam'), /^Bob +#\w{6} +1 +0 +1,257 +0 +3,771$/m);
    write('other.terrajam', []);
    fail(/different worlds/, 'diff', 'base.terrajam', 'other.terrajam');
  });
});

describe('as a git merge driver', () => {
  it(
    'merge joins two branches that each sculpted the world, set up as the docs say',
    needs('git'),
    async () => {
      mkdirSync(join(folder, 'game'));
      const env = { ...process.env, GIT_CONFIG_GLOBAL: join(folder, 'none'), GIT_CONFIG_NOSYSTEM: '1' };
      const git = (...args) =>
        execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.org', ...args], {
          cwd: join(folder, 'game'),
          env,
          encoding: 'utf8',
          stdio: 'pipe',
        });
      const docs = readFileSync('docs/review.md', 'utf8');
      const [, attributes] = /^echo '(.*)' >> \.gitattributes$/m.exec(docs);
      const [, key, driver] = /^git config (merge\S+) "npx terrajam (.*)"$/m.exec(docs);
      const LEVEL = 'game/level.terrajam';
      const commit = (turns, doc) => (
        write(LEVEL, turns, doc),
        git('add', '.'),
        git('commit', '-m', 'Sculpt')
      );

      git('init', '-b', 'main');
      writeFileSync(join(folder, 'game/.gitattributes'), attributes);
      git('config', key, `"${process.execPath}" "${BIN}" ${driver}`);
      commit([]);
      git('checkout', '-b', 'hills');
      commit([ADA], open(LEVEL));
      git('checkout', 'main');
      commit([BOB], open(LEVEL));
      git('merge', 'hills', '-m', 'Merge');
      assert.deepEqual([await heightsIn(LEVEL), git('status', '--porcelain')], [[5, -3], '']);
      assert.equal(
        new Set(
          open(LEVEL)
            .authors()
            .map(({ color }) => color),
        ).size,
        2,
      );
    },
  );
});
