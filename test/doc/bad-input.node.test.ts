import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { encode, writeUint8Array, writeVarUint, writeVarUint8Array } from 'lib0/encoding';
import * as Y from 'yjs';
import { InputError } from '../../src/base/input-error.js';
import { assetHash } from '../../src/doc/assets.js';
import { builtInKinds } from '../../src/doc/kinds/index.js';
import { encodeValues, piecesOf } from '../../src/doc/log/content.js';
import { decodeEdit } from '../../src/doc/log/edit.js';
import { encodeEdit } from '../../src/doc/log/envelope.js';
import { decodeWorldFile, encodeWorldFile, mergeWorldFile, openWorldFile } from '../../src/doc/world-file.js';
import { LiveWorld } from '../../src/engine/live-world.js';
import { encodeHeightAsset, encodePaintAsset } from '../../src/terrain/height-asset.js';
import { PAINT_LAYERS } from '../../src/terrain/source.js';
import { plainPng } from '../support/models.js';
import { drawnTools, randomContent } from '../support/random-edits.js';
import { Random } from '../support/random.js';
import { copyOf, dab, fingerprintOf, newWorld } from '../support/worlds.js';

const good = dab('raise', [64, 64], 8, 1);
const damage = (bytes) =>
  fc
    .tuple(
      fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 })), { maxLength: 3 }),
      fc.option(fc.nat(bytes.length - 1)),
    )
    .map(([flips, cut]) =>
      flips.reduce((copy, [at, bits]) => copy.with(at, copy[at] ^ bits), bytes).slice(0, cut ?? undefined),
    );

describe('an invalid edit', () => {
  const cases = [
    [{ ...good, tool: 'rase' }, /unknown tool "rase". The tools are .*raise/],
    [{ ...good, power: NaN }, /raise: power: expected a number from 0 to 32000 m, but got NaN/],
    [{ ...good, inner: 9 }, /inner must not be above outer/],
    [{ ...good, outer: 5000 }, /outer: expected a length from 0.0625 to 1024 m, but got 5000/],
    [
      {
        ...good,
        points: [
          [1, 2],
          [3, Infinity],
        ],
      },
      /points: entry 2: expected a position within ±65536 m/,
    ],
    [{ ...good, points: [] }, /points: expected a list of 1 to 16384/],
    [{ ...good, outer: 1000, points: Array(500).fill([0, 0]) }, /500 points are past the limit of \d+/],
    [{ ...good, outter: 3 }, /unknown field "outter"/],
    [{ ...good, power: undefined }, /power is missing/],
    [{ tool: 'add-block', block: [0.5, 1] }, /block: entry 1: expected a whole number/],
    [{ tool: 'create', blocks: [1, 1] }, /unknown tool/],
    [null, /expected an edit/],
  ];
  for (const [edit, message] of cases) {
    it(`is refused with its cause and place, and changes nothing: ${message.source}`, async () => {
      const world = newWorld();
      await assert.rejects(
        world.apply([good, edit]),
        (error) => message.test(error.message) && error.message.startsWith('Edit 2: '),
      );
      assert.equal(world.doc.log.edits.length, 1);
    });
  }

  it('is refused if it names an asset of another kind', () => {
    const { doc } = newWorld();
    const zeros = new Int32Array(4);
    const hashes = {
      heights: doc.assets.add(encodeHeightAsset(zeros, 2)),
      paint: doc.assets.add(encodePaintAsset(Array(PAINT_LAYERS).fill(zeros), 2)),
      'a model': doc.assets.add(Buffer.from('glTF and so on')),
      'a picture': doc.assets.add(plainPng([1, 2, 3])),
      nothing: doc.assets.add(new Uint8Array()),
    };
    const at = [5, 5];
    const uses = [
      ['heights', (asset) => ({ tool: 'stamp', asset, at, radius: 4, height: 1 })],
      ['heights', (asset) => ({ tool: 'add-stamp', asset, name: 'Hill' })],
      ['heights', (asset) => ({ tool: 'import', heights: [asset], at, size: [2, 2] })],
      ['paint', (asset) => ({ tool: 'import', paint: [asset], at, size: [2, 2] })],
      ['a model', (model) => ({ tool: 'object', model, at })],
      [
        'a model',
        (model) => ({ tool: 'scatter', models: [model], inner: 0, outer: 8, spacing: 4, points: [at] }),
      ],
      ['a picture', (image) => ({ tool: 'paper-map', image })],
    ];
    for (const [needed, editWith] of uses) {
      for (const [kind, hash] of Object.entries(hashes)) {
        const parse = () => doc.parse(editWith(hash));
        if (kind === needed) assert.doesNotThrow(parse);
        else assert.throws(parse, new RegExp(`asset ${hash} does not hold ${needed}`));
      }
    }
  });
});

describe("a peer's edit", () => {
  /** Puts bytes in the document as a faulty or newer peer would. */
  const inject = (world, bytes) => world.doc.ydoc.getArray('world').push([bytes]);
  const forge = (world, envelope, values = {}) => {
    const content = world.doc.parse(good);
    const payload = encodeValues({ ...content, values: { ...content.values, ...values } });
    return encodeEdit(
      { ...world.doc.log.edits[0], replica: 'ab'.repeat(8), counter: 9n, tool: 'raise', ...envelope },
      payload,
    );
  };

  it('is skipped and counted if it is invalid', async () => {
    const world = newWorld();
    inject(world, forge(world, {}, { outer: 1e6 }));
    inject(world, Uint8Array.of(1, 2, 3));
    world.doc.ydoc.getArray('world').push(['text']);
    const { invalidEdits, edits, maxHeight } = await world.info();
    assert.deepEqual({ invalidEdits, edits, maxHeight }, { invalidEdits: 2, edits: 0, maxHeight: 0 });
  });

  it('is kept, passed on and flagged if its tool or version is unknown', async () => {
    const world = newWorld();
    inject(world, forge(world, { tool: 'volcano' }));
    inject(world, forge(world, { version: 99, sequence: 1 }));
    assert.equal((await new LiveWorld(openWorldFile(encodeWorldFile(world.doc))).info()).unknownEdits, 2);
  });

  it('whose asset is missing is waited for, unless it is retracted', async () => {
    const world = newWorld();
    const asset = Uint8Array.of(1, 2, 3);
    const edit = { assets: [assetHash(asset)] };
    inject(world, forge(world, edit));
    assert.deepEqual([(await world.info()).missingAssets, await world.heightAt(64, 64)], [1, 0]);
    const [retraction] = world.doc.retract([world.doc.log.edits.at(-1).stroke], 'revert');
    assert.deepEqual([(await world.info()).missingAssets, world.doc.missingAssets().length], [0, 1]);
    world.doc.retract([retraction.stroke], 'restore');
    world.doc.assets.add(asset);
    assert.equal(await world.heightAt(64, 64), 1);
  });

  it('counts once however often it is stored, and stays when a peer deletes it', async () => {
    const world = newWorld();
    const bytes = forge(world, { counter: 2n ** 90n });
    inject(world, bytes);
    inject(world, bytes.slice());
    world.doc.ydoc.getArray('world').delete(0, 3);
    assert.equal(await copyOf(world).heightAt(64, 64), 1);
  });

  it('never stops the engine, however its bytes are damaged', async () => {
    const random = new Random(3);
    for (const { name } of drawnTools) {
      const source = newWorld();
      const [{ bytes }] = source.doc.commit([randomContent(random, source.doc, name)]);
      const world = newWorld();
      const damaged = fc.sample(damage(bytes), { seed: 11, numRuns: 25 });
      // A damaged edit may be a sound one with a huge brush, which is slow and proves nothing here.
      for (const copy of damaged.filter(
        (copy) =>
          !(decodeEdit(copy, builtInKinds)?.isValid() && decodeEdit(copy, builtInKinds).values.outer > 100),
      ))
        inject(world, copy);
      assert.equal(await fingerprintOf(world), await fingerprintOf(copyOf(world)), name);
    }
  });

  it('survives the way through its bytes and through JSON unchanged', () => {
    const random = new Random(8);
    const { doc } = newWorld({ cell: 2 });
    for (const { name } of drawnTools.flatMap((tool) => Array(20).fill(tool))) {
      const [whole] = doc.prepared([randomContent(random, doc, name)]);
      const [[edit], [content]] = [doc.commit([whole]), piecesOf(whole)];
      assert.deepEqual(edit.values, content.values);
      assert.deepEqual(doc.parse(JSON.parse(JSON.stringify(doc.toJson(edit)))).values, content.values);
    }
  });
});

describe('a world file', () => {
  const world = newWorld();
  world.doc.commit([world.doc.parse(good)]);
  world.doc.assets.add(Uint8Array.from({ length: 300 }, (_, index) => index * index));
  const bytes = encodeWorldFile(world.doc);

  it('holds the edits and the assets', async () => {
    const opened = openWorldFile(bytes);
    assert.deepEqual(opened.assets.all(), world.doc.assets.all());
    assert.equal(await new LiveWorld(opened).heightAt(64, 64), 1);
  });

  it('is refused as cut off at every length', () => {
    for (let length = 9; length < bytes.length; length++) {
      assert.throws(() => decodeWorldFile(bytes.subarray(0, length)), /cut off/, `${length} bytes`);
    }
  });

  it('is either refused or read right, however it is damaged', () => {
    const right = decodeWorldFile(bytes);
    const check = (damaged) => {
      try {
        assert.deepEqual(decodeWorldFile(damaged), right);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    };
    fc.assert(fc.property(damage(bytes), check), { seed: 5, numRuns: 1000 });
  });

  /** A file that lists these assets. Their bytes are no deflate stream, so inflating one would fail differently. */
  function listing(hashes, size) {
    const head = encode((encoder) => {
      writeUint8Array(encoder, bytes.subarray(0, 26));
      writeUint8Array(encoder, Uint8Array.of(0, 0, hashes.length));
      for (const hash of hashes) writeUint8Array(encoder, new Uint8Array(32).fill(hash));
    });
    const section = encode((encoder) => {
      writeVarUint(encoder, size);
      writeVarUint8Array(encoder, new Uint8Array(size / 1024).fill(255));
    });
    return Buffer.concat([
      head,
      Buffer.from(assetHash(head), 'hex').subarray(0, 16),
      ...hashes.map(() => section),
    ]);
  }

  it('is refused before anything is unpacked if it repeats an asset, or would grow past the limit', () => {
    assert.throws(() => decodeWorldFile(listing([1, 2], 2 ** 26)), /damaged in asset 0101/);
    assert.throws(() => decodeWorldFile(listing([1, 1], 2 ** 26)), /lists an asset more than once/);
    assert.throws(() => decodeWorldFile(listing([1, 2, 3], 2 ** 26)), /192 MiB, past the limit of 128 MiB/);
  });

  it('opens even if the world packs better than that limit allows', () => {
    const { doc } = newWorld();
    for (const fill of [1, 2, 3]) doc.assets.add(new Uint8Array(43 * 2 ** 20).fill(fill));
    assert.equal(decodeWorldFile(encodeWorldFile(doc)).assets.length, 3);
  });

  it('does not merge into another world', () => {
    const { doc } = newWorld();
    const before = Y.encodeStateAsUpdate(doc.ydoc);
    assert.throws(() => mergeWorldFile(doc, bytes), /different world/);
    assert.deepEqual(Y.encodeStateAsUpdate(doc.ydoc), before);
  });
});
