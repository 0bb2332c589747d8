import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { NOBODY } from '../../src/doc/log/ids.js';
import { Force, retract } from '../../src/doc/log/retraction.js';
import { changesOf } from '../../src/doc/review/changes.js';
import { effectsInOrder } from '../../src/doc/review/effects.js';
import { carryOut, planGoBack, planRestore, planRevert } from '../../src/doc/review/reverts.js';
import { findVersion, nameVersion } from '../../src/doc/review/versions.js';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { whoIsIn } from '../../src/editor/people.js';
import { redoAndTell, undoAndTell } from '../../src/editor/review/undoing.js';
import { arrivalWords, changeWords } from '../../src/editor/review/words.js';
import { Random } from '../support/random.js';
import { dab } from '../support/worlds.js';

const HILL = dab('raise', [60, 60], 9, 1);
const newDoc = () => WorldDoc.create({ blocks: [2, 2] });
const step = (doc, ...edits) =>
  doc.commit(
    edits.map((edit) => doc.parse(edit)),
    { together: true },
  )[0].stroke;

describe("review's list", () => {
  const listed = (doc) =>
    changesOf(doc.log).map(
      (change) => `${whoIsIn(doc)(change.author).name}: ${changeWords(doc.log, change, String)}`,
    );

  it('says what happened to which objects, and near which named place', () => {
    const doc = newDoc();
    const last = (...edits) => {
      const since = doc.log.vector();
      step(doc, ...edits);
      return changeWords(doc.log, changesOf(doc.log, { since })[0], String);
    };
    const box = (id, name) => ({ tool: 'object', id, name, model: 'box', at: [60, 60] });
    const change = (id, fields) => ({ tool: 'object', id, near: [60, 60], ...fields });
    assert.equal(
      last({ tool: 'marker', name: 'Arena', at: [70, 60] }),
      'added the marker “Arena” in the north-west',
    );
    assert.equal(last(box('a', 'Wall 1'), box('b', 'Wall 2'), box('c', 'Gate')), 'placed 3 boxes near Arena');
    assert.equal(last(change('c', { at: [62, 60] })), 'moved “Gate” near Arena');
    assert.equal(
      last(...['a', 'b'].map((id) => change(id, { delete: true }))),
      'deleted 2 wall pieces near Arena',
    );
    assert.equal(
      last({ ...HILL, tool: 'paint', layer: 'sand', power: 1, points: [[240, 128]] }),
      'painted sand in the east',
    );
  });

  it('uses the words of undo for settings and lakes, and counts sculpting', () => {
    const doc = newDoc();
    doc.setProfile({ name: 'Ada' });
    const lake = { tool: 'lake', id: 'tarn', name: 'Tarn', at: [60, 60], level: 1 };
    for (const edit of [HILL, HILL, HILL, lake]) step(doc, edit);
    for (const seaLevel of [1, 2]) step(doc, { tool: 'settings', seaLevel });
    assert.deepEqual(listed(doc), [
      'Ada: raised the ground ×3, added the lake “Tarn” in the north-west',
      'Ada: changed the sea level ×2',
    ]);
    for (const name of ['night', 'desert']) step(doc, { tool: 'look', name });
    assert.match(listed(doc)[1], /desert look after 1 other/);
  });

  it('credits the app with the name of a copy', () => {
    const doc = newDoc();
    doc.author = NOBODY;
    step(doc, { tool: 'settings', name: 'Isle copy' });
    assert.deepEqual(listed(doc), ['Terrajam: renamed the world']);
  });
});

describe('undo and redo', () => {
  it('say what they take back and bring back', () => {
    const doc = newDoc();
    const road = {
      tool: 'road',
      width: 4,
      shoulder: 2,
      points: [
        [9, 9],
        [90, 9],
      ],
      heights: [0, 0],
    };
    const says = (words, ...edits) => {
      const stroke = step(doc, ...edits);
      assert.deepEqual([undoAndTell(doc), redoAndTell(doc)], [`Undid the ${words}.`, `Redid the ${words}.`]);
      return stroke;
    };
    assert.deepEqual([undoAndTell(doc), redoAndTell(doc)], [undefined, undefined]);
    says('raise stroke', HILL, HILL);
    says('rain erosion stroke', doc.log.registry.scriptTools.get('hydraulic-erosion').example);
    const amends = says('road', road);
    says('change to the road', { ...road, amends });
    says('removal of the road', { ...road, amends, removed: true });
    says('marker “spawn”', { tool: 'marker', id: 'm', name: 'spawn', at: [5, 5] });
    says('change to the marker “spawn”', { tool: 'marker', id: 'm', at: [6, 6] });
    says(
      'placing of 2 objects',
      ...['a', 'b'].map((id) => ({ tool: 'object', id, model: 'box', at: [5, 5] })),
    );
    says(
      'removal of 2 things',
      { tool: 'object', id: 'a', delete: true },
      { tool: 'marker', id: 'm', delete: true },
    );
    says('new block', { tool: 'add-block', block: [2, 0] });
    says('change to the sea level and sun', {
      tool: 'settings',
      seaLevel: 2,
      sunAzimuth: 9,
      sunElevation: 9,
    });
    says('change to the paint layer “Moss”', { tool: 'layer', layer: 'grass', name: 'Moss' });
  });

  it('count what a revert concerns, and tell of a new name', () => {
    const doc = newDoc();
    nameVersion(doc, 'Bare');
    const hills = [step(doc, HILL, HILL), step(doc, HILL)];
    step(doc, { tool: 'settings', name: 'Isle' });
    carryOut(doc, planRevert(doc.log, hills));
    assert.equal(undoAndTell(doc), 'Undid the revert: 2 edits restored.');
    carryOut(doc, planGoBack(doc.log, findVersion(doc.log, 'Bare')));
    assert.deepEqual(
      [undoAndTell(doc), undoAndTell(doc)],
      [
        'Undid the return to “Bare”: 3 edits restored. The world’s name changes to “Isle”.',
        'Undid the renaming of the world. The world’s name changes to “Untitled world”.',
      ],
    );
  });
});

it('what arrives is counted in whole strokes that stand, and in messages', () => {
  const doc = newDoc();
  doc.setProfile({ name: 'Ada' });
  assert.equal(arrivalWords(doc.log, doc.log.edits), '');
  step(doc, HILL, HILL, HILL, HILL);
  step(doc, { tool: 'chat', text: 'Look' });
  step(doc, HILL);
  doc.undo();
  assert.equal(arrivalWords(doc.log, doc.log.edits), '1 edit and 1 message');
});

describe('a listed revert or restore', () => {
  it('counts only the edits that it changed', () => {
    const doc = newDoc();
    const hills = Array.from({ length: 6 }, () => step(doc, HILL));
    carryOut(doc, planRevert(doc.log, hills));
    carryOut(doc, planRestore(doc.log, hills.slice(0, 2)));
    carryOut(doc, planRestore(doc.log, hills.slice(2)));
    carryOut(doc, planRevert(doc.log, [doc.log.edits.at(-1).stroke]));
    assert.deepEqual(
      changesOf(doc.log).map((change) => changeWords(doc.log, change, () => 'Ada')),
      [
        'raised the ground ×6 in the north-west',
        'reverted 6 edits by Ada',
        'restored 2 edits by Ada',
        'restored 4 edits by Ada',
        'reverted 4 edits by Ada',
      ],
    );
  });

  it('has the effect that weighing the log before and after it gives', () => {
    const [doc, random] = [newDoc(), new Random(13)];
    const work = Array.from({ length: 12 }, () => step(doc, HILL));
    const all = [...work];
    for (let round = 0; round < 150; round++)
      all.push(
        doc.retract([random.pick(all), random.pick(all.slice(-6)), random.pick(all.slice(-3))], 'revert')[0]
          .stroke,
      );
    const [retractions, effects] = [doc.log.ofKind(retract), effectsInOrder(doc.log.edits)];
    for (const [index, { stroke }] of retractions.entries()) {
      const [before, after] = [index, index + 1].map((count) => new Force(retractions.slice(0, count)));
      const onlyBy = (one, other) => new Set(work.filter((id) => one.retracts(id) && !other.retracts(id)));
      const { reverted, restored } = effects.get(stroke);
      assert.deepEqual(
        [new Set(reverted), new Set(restored)],
        [onlyBy(after, before), onlyBy(before, after)],
      );
    }
  });
});
