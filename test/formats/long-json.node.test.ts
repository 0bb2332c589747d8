import assert from 'node:assert/strict';
import { it } from 'node:test';
import { joinedBytes, jsonPieces, LongList } from '../../src/formats/long-json.js';

it('writes what JSON.stringify writes, for lists of any length', () => {
  for (const length of [0, 1, 1000, 2001]) {
    const list = Array.from({ length }, (_, index) => ({ name: 'é"\n]', at: [index, -0], none: undefined }));
    const around = (objects) => ({ skipped: undefined, first: { a: [] }, objects, last: null });
    for (const indent of [0, 2]) {
      const bytes = joinedBytes(jsonPieces(around(LongList.mapping(list, (entry) => entry)), indent));
      assert.equal(new TextDecoder().decode(bytes), JSON.stringify(around(list), null, indent));
    }
  }
});
