/** Heightmaps and splat maps of the kinds that users of other tools report trouble with, against known answers. */
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { readHeightmapFiles, readNamed } from '../../src/cli/import-files.js';
import { planImport, readSource } from '../../src/formats/import/index.js';
import { allNear, near } from './fixtures.js';

const folder = `${process.env.TERRAJAM_SAMPLES ?? '../shared/samples'}/reported`;
const index = `${folder}/expected.json`;
const cases = (existsSync(index) ? JSON.parse(readFileSync(index, 'utf8')) : []).filter(
  ({ job }) => job !== 'model',
);

async function checkHeightmap({ files: [name], note_has: hint, refusal_has: refusal, right }) {
  const heights = await readHeightmapFiles([`${folder}/${name}`], {});
  const plan = async (options) => planImport(await readSource({ heights }, options), options);
  if (refusal === 'DWA') return assert.rejects(plan({}), /DWA/);
  if (hint) assert.ok((await plan({})).summary.notes.some((note) => note.includes(hint)));
  const { summary, elevation } = await plan(hint === '--nodata 0' ? { nodata: 0 } : {});
  assert.deepEqual([summary.samples, summary.voids], [right.samples, right.voids]);
  allNear(summary.heights, [right.min, right.max], 0.001);
  const { values, width, scale, offset } = elevation;
  for (const [column, row, metres] of right.at_column_row)
    near(offset + scale * values[row * width + column], metres, 0.001);
  if (right.cell) allNear(summary.spacing, [right.cell, right.cell], 0.001 * right.cell);
}

async function checkSplats({ files, flags, right }) {
  const options = { firstLayer: Number(flags[1] ?? 0), span: 128 };
  const splats = await Promise.all(files.map((name) => readNamed(`${folder}/${name}`)));
  const { splat, fit } = planImport(await readSource({ heights: [], splats }, options), options, 1);
  const planes = splat.weights(fit.lattice);
  for (const at of [30, 100]) {
    const weights = planes.map((plane) => plane[at * fit.lattice.width + at]);
    // Flat land shows layer 0 where it is not painted.
    weights[0] += 255 - weights.reduce((sum, weight) => sum + weight);
    assert.deepEqual(weights, right[`weights_at_${at}_${at}`]);
  }
}

describe(
  'files that are easily misread',
  { skip: !existsSync(index) && `no sample files in ${folder}` },
  () => {
    for (const expected of cases)
      it(`imports ${expected.files.join(' and ')}`, () =>
        (expected.job === 'splat' ? checkSplats : checkHeightmap)(expected));
  },
);
