import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, it } from 'node:test';
import { World } from '../../src/index.js';
import { scratchFolder } from '../support/scratch.js';
import { dab } from '../support/worlds.js';

const folder = scratchFolder();
const read = (name) => new Uint8Array(readFileSync(join(folder, name)));
const hill = (x: number) => dab('raise', [x, 50], 8, 2);

function run(args: string[], edits: unknown[] = []) {
  const options = { cwd: folder, encoding: 'utf8', input: JSON.stringify(edits) };
  return spawnSync(process.execPath, [resolve('bin/terrajam.js'), ...args], options);
}

function succeed(args: string[], edits?: unknown[]) {
  const { status, stdout, stderr } = run(args, edits);
  assert.equal(status, 0, stderr);
  return stdout;
}

const heights = (world, options?) => Promise.all([20, 220].map((x) => world.heightAt(x, 50, options)));

describe('drafts by command', () => {
  it('are written, listed, exported, rejected, reopened and accepted', async () => {
    const saved = () => World.open(read('w.terrajam'));
    writeFileSync(join(folder, 'w.terrajam'), World.create({ blocks: [2, 1] }).save());
    const draft = ['apply', 'w.terrajam', '-', '--draft', 'Hills', '--json', '--as'];
    const { strokes } = JSON.parse(succeed([...draft, 'Ada'], [hill(20)]));
    succeed([...draft, 'Ben'], [hill(220)]);
    succeed(['apply', 'w.terrajam', '-', '--as', 'Cy'], [hill(220)]);
    const [{ id, ...listed }] = JSON.parse(succeed(['drafts', 'w.terrajam', '--json']));
    const said = { clash: false, comments: [] };
    assert.deepEqual(listed, {
      title: 'Hills',
      author: 'Ada',
      authors: ['Ada', 'Ben'],
      edits: 2,
      state: 'open',
      ...said,
    });
    assert.deepEqual(await heights(saved()), [0, 2]);
    succeed(['export', 'w.terrajam', 'preview.r32', '--draft', id]);

    succeed(['reject', 'w.terrajam', 'Hills']);
    const rejected = read('w.terrajam');
    assert.match(run(['accept', 'w.terrajam', 'Hills']).stderr, /has been rejected/);
    assert.match(
      run(['accept', 'w.terrajam', 'Hill']).stderr,
      /There is no draft "Hill". The drafts are "Hills"/,
    );
    assert.deepEqual(read('w.terrajam'), rejected);
    succeed(['reopen', 'w.terrajam', 'Hills']);
    succeed(['accept', 'w.terrajam', 'Hills', '--change', strokes[0]]);
    assert.deepEqual(await heights(saved()), [2, 2]);
    assert.match(
      run(['accept', 'w.terrajam', id]).stderr,
      /Changed beneath it since it was drawn: Cy raised/,
    );
    assert.deepEqual((await saved().export('r32')).files[0].bytes, read('preview.r32'));

    succeed(['to-draft', 'w.terrajam', 'Second thoughts', '--author', 'Cy']);
    assert.deepEqual(await heights(saved()), [2, 2]);
    assert.deepEqual(
      saved()
        .drafts()
        .map(({ state }) => state),
      ['accepted', 'open'],
    );
  });
});

describe('drafts in the library', () => {
  it('stay out of the calls that run beside them, and a refused edit starts none', async () => {
    const world = World.create({ blocks: [2, 1], as: 'Ada' });
    const inDraft = { draft: 'Hills' };
    await assert.rejects(world.apply(dab('flatten', [900, 50], 8, 1), inDraft), /no land/);
    assert.deepEqual(world.drafts(), []);
    const [{ strokes }, , meanwhile] = await Promise.all([
      world.apply([hill(20), dab('flatten', [20, 50], 30, 1), hill(220)], inDraft),
      world.apply(hill(120)),
      heights(world),
    ]);
    assert.deepEqual(
      [meanwhile, await heights(world), await heights(world, inDraft)],
      [
        [0, 0],
        [0, 0],
        [2, 2],
      ],
    );
    await world.undo(inDraft);
    assert.deepEqual(await heights(world, inDraft), [2, 0]);
    await world.redo(inDraft);
    await world.commentOn('Hills', 'Lower?');
    assert.deepEqual(world.drafts()[0].comments, [{ author: 'Ada', text: 'Lower?' }]);
    const [preview, exported] = [await world.info(inDraft), await world.export('r32', inDraft)];
    await world.accept('Hills', { strokes: strokes.slice(2) });
    assert.deepEqual(await heights(world), [0, 2]);
    await world.accept('Hills');
    assert.deepEqual([await world.info(), await world.export('r32')], [preview, exported]);
    await assert.rejects(world.undo(inDraft), /has been accepted/);
    await world.toDraft('Again', strokes);
    assert.deepEqual(await heights(world), [0, 0]);
  });
});
