import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as library from '../../dist/node/index.js';
import { dab } from '../support/worlds.js';

const { InputError, World } = library;

describe('the built library', () => {
  it('exports exactly the names that it promises', () => {
    assert.deepEqual(Object.keys(library), ['InputError', 'World', 'describeTools']);
  });

  it('edits, saves, merges, reverts and undoes across files', async () => {
    const ada = World.create({ blocks: [2, 2], as: 'Ada' });
    await ada.apply(dab('raise', [64, 64], 8, 1));
    const bo = World.open(ada.save(), { as: 'Bo' });
    await bo.apply([dab('raise', [64, 64], 8, 10)]);
    await ada.merge(bo.save());
    const heights = [await ada.heightAt(64, 64)];
    for (const step of [() => ada.revert('Bo'), () => ada.restore('Bo')]) {
      await step();
      heights.push(await ada.heightAt(64, 64));
    }
    const later = World.open(bo.save(), { as: 'Bo' });
    await later.undo();
    assert.deepEqual([...heights, await later.heightAt(64, 64)], [11, 1, 11, 1]);
    const { authors } = await ada.info();
    assert.deepEqual(
      authors.map(({ name, edits }) => [name, edits]),
      [
        ['Ada', 1],
        ['Bo', 1],
      ],
    );
    assert.notEqual(authors[0].color, authors[1].color);
  });

  it('imports what it exports', async () => {
    const world = World.create({ blocks: [1, 1] });
    await world.apply({ tool: 'raise', inner: 0, outer: 60, power: 30, points: [[50, 70]] });
    const { files } = await world.export('tif');
    const { world: imported } = await World.import(files[0], { resample: false });
    assert.equal(await imported.heightAt(50, 70), 30);
  });

  it('imports a map with its side files, and paints it with a splat map', async () => {
    const text = (name, content) => ({ name, bytes: new TextEncoder().encode(content) });
    const prj = text('a.prj', 'PROJCS["Map",PROJECTION["Transverse_Mercator"],UNIT["foot",0.3048]]');
    const bil = { name: 'a.bil', bytes: new Uint8Array(4).fill(100) };
    const maps = [
      [text('a.hdr', 'NCOLS 2\nNROWS 2\nXDIM 1000'), bil, prj],
      [text('a.pgm', 'P2 2 2 255 100 100 100 100'), text('a.wld', '1000 0 0 -1000 0 0'), prj],
    ];
    for (const files of maps) {
      const splat = text('rock.pgm', 'P2 2 2 1 1 1 1 1');
      const { world, summary } = await World.import(files, { splat, firstLayer: 2 });
      assert.deepEqual(
        [summary.spacing[0].toFixed(1), (await world.heightAt(9, 9)).toFixed(2)],
        ['304.8', '30.48'],
      );
      assert.ok(summary.notes.includes('rock.pgm paints layer 2.'));
      assert.equal(world.doc.log.edits.at(-1).values.paint.length, 1);
    }
  });

  it('credits an import to its author, who can undo it', async () => {
    const bytes = new TextEncoder().encode('5 5\n5 5\n');
    const { world } = await World.import({ name: 'flat.csv', bytes }, { as: 'Ada' });
    const { authors } = await world.info();
    assert.deepEqual(
      authors.map(({ name, edits }) => [name, edits]),
      [['Ada', 1]],
    );
    await world.undo();
    assert.equal(await world.heightAt(10, 10), 0);
  });

  it('refuses bad input with an InputError, and leaves no trace of it', async () => {
    const world = World.create({ blocks: [1, 1] });
    const before = world.save();
    await assert.rejects(world.apply({ tool: 'nope' }), InputError);
    await assert.rejects(world.revert('Nobody'), InputError);
    await assert.rejects(world.export('unity', { fit: 'stretch' }), /InputError: fit: expected one of pad/);
    const raw = { name: 'flat.raw', bytes: new Uint8Array(8) };
    await assert.rejects(
      World.import(raw, { byteOrder: 'LE' }),
      /InputError: flat.raw: byteOrder: expected one of/,
    );
    assert.throws(() => World.open(Uint8Array.of(1)), InputError);
    assert.throws(() => World.create({ blocks: [1, 1], as: ' ' }), InputError);
    assert.deepEqual(world.save(), before);
  });
});
