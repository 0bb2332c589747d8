import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { rangeOf } from '../../src/formats/grid.js';
import { readHeightmap } from '../../src/formats/read/index.js';
import { heightsOf, importedWorld } from './fixtures.js';

const folder = process.env.TERRAJAM_SAMPLES ?? '../shared/samples';
const index = `${folder}/expected.json`;
const files = existsSync(index) ? JSON.parse(readFileSync(index, 'utf8')).files : {};

describe('real heightmaps', { skip: !existsSync(index) && `no sample files in ${folder}` }, () => {
  for (const [name, expected] of Object.entries<Record<string, never>>(files)) {
    if (expected.kind !== 'heightmap') continue;
    it(`imports ${name}`, async () => {
      const file = { name, bytes: readFileSync(`${folder}/${name}`) };
      const map = await readHeightmap([file], { ignoreAlpha: 'if_transparent_is_nodata' in expected });
      const near = (actual, wanted, what, tolerance = expected.tolerance ?? 2e-4) =>
        assert.ok(Math.abs(actual - wanted) <= tolerance, `${what}: ${actual}, not ${wanted}`);

      assert.deepEqual([map.width, map.height], [expected.width, expected.height]);
      for (const [column, row, value] of [...expected.corners, ...expected.interior]) {
        const actual = map.values[row * map.width + column];
        if (value === null) assert.ok(Number.isNaN(actual), `${column},${row} is a void`);
        else near(actual, value, `${column},${row}`);
      }
      const valid = map.values.filter((value) => !Number.isNaN(value));
      assert.equal(map.values.length - valid.length, expected.nodata_count);
      near(rangeOf(valid)[0], expected.min, 'min');
      near(rangeOf(valid)[1], expected.max, 'max');
      near(valid.reduce((sum, value) => sum + value, 0) / valid.length, expected.mean, 'mean');
      if (expected.full_scale) assert.equal(map.fullScale, expected.full_scale);

      const { approx_metres, x, y } = expected.cell_size ?? {};
      const cell = approx_metres ?? (x ? [x, y] : undefined);
      assert.deepEqual(
        map.cell?.map((metres) => metres.toFixed(2)),
        cell?.map((metres) => metres.toFixed(2)),
      );

      // Through the edit and the engine; one metre a code for 8 bits, a tenth for 16.
      const { unitless, fullScale } = map;
      const perCode = unitless && fullScale > 255 ? 0.1 : 1;
      const heightRange = unitless ? [0, fullScale * perCode] : undefined;
      const world = await importedWorld([file], { resample: false, ignoreAlpha: true, heightRange });
      for (const [column, row, value] of expected.interior) {
        const [height] = await heightsOf(world, 1, 1, column, row);
        near(height, value * perCode, `vertex ${column},${row}`, expected.tolerance ?? 1 / 4096);
      }

      if ('if_transparent_is_nodata' in expected) {
        const voids = (await readHeightmap([file])).values.filter(Number.isNaN);
        assert.equal(voids.length, expected.if_transparent_is_nodata.count);
      }
    });
  }
});
