import assert from 'node:assert/strict';
import { it } from 'node:test';
import { textFile } from '../../src/formats/files.js';
import { importOnlyModel } from '../../src/formats/models/index.js';
import { archiveHoldsModel } from '../../src/formats/models/source.js';
import { tarGzOf } from '../formats/make-pictures.js';
import { signObj } from '../support/static-models.js';

const packed = (files) => ({ name: 'download.tar.gz', bytes: tarGzOf(files) });

it('a .tar.gz gives the same model as its loose files', async () => {
  const [loose, unpacked] = [await importOnlyModel(signObj()), await importOnlyModel([packed(signObj())])];
  assert.deepEqual([unpacked.glb, unpacked.triangles, unpacked.notes], [loose.glb, 2, []]);
});

it('a .tar.gz holds a model, unless it holds a heightmap too or is damaged', async () => {
  const whole = packed(signObj());
  const archives = [
    whole,
    packed([...signObj(), textFile('land.asc', '')]),
    { ...whole, bytes: whole.bytes.subarray(0, 40) },
  ];
  assert.deepEqual(await Promise.all(archives.map(archiveHoldsModel)), [true, false, false]);
  await assert.rejects(importOnlyModel([archives[2]]), /download.tar.gz: The gzip file is cut off/);
});
