import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { editAs } from '../../../src/doc/authoring.js';
import { findBeneath } from '../../../src/doc/review/beneath.js';
import { changesOf } from '../../../src/doc/review/changes.js';
import {
  acceptDraft,
  commentOnDraft,
  rejectDraft,
  reopenDraft,
  startDraft,
  turnIntoDraft,
  workInDraft,
} from '../../../src/doc/review/drafting.js';
import { draftsOf, holdsOn, isDraftOnly, workOf } from '../../../src/doc/review/drafts.js';
import { newsSince } from '../../../src/doc/review/range.js';
import { carryOut, planAuthorRevert, planGoBack, planRevert } from '../../../src/doc/review/reverts.js';
import { findVersion, nameVersion } from '../../../src/doc/review/versions.js';
import { sceneryOf } from '../../../src/doc/state/objects.js';
import { clashWords } from '../../../src/editor/review/draft-words.js';
import { editsIn } from '../../../src/engine/cache/height-cache.js';
import { runSliced } from '../../../src/engine/slices.js';
import { countUnshared } from '../../../src/room/sync/shared-edits.js';
import { copyOf, dab, exchange, fingerprintOf, newWorld } from '../../support/worlds.js';

const hill = (x: number, metres = 2) => dab('raise', [x, 50], 8, metres);
const only = ({ doc }) => draftsOf(doc.log)[0];
const heights = (world, ...xs: number[]) => Promise.all(xs.map((x) => world.heightAt(x, 50)));

/** Ada has raised 1 m at x = 20 for the team, and is in a draft with 2 m there and at x = 220. Ben has it all. */
async function drafted() {
  const ada = newWorld();
  editAs(ada.doc, 'Ada');
  const [finished] = (await ada.apply(hill(20, 1))).strokes;
  workInDraft(ada.doc, 'Hills');
  const { strokes } = await ada.apply([hill(20), hill(220)]);
  const ben = copyOf(ada);
  editAs(ben.doc, 'Ben');
  exchange(ada, ben);
  return { ada, ben, strokes, finished };
}

describe('a draft', () => {
  it("shows over the team's new work for whoever is in it, and changes nothing for the team", async () => {
    const { ada, ben } = await drafted();
    await ada.apply([
      { tool: 'object', model: 'box', at: [9, 9] },
      { tool: 'settings', seaLevel: 3 },
    ]);
    await ben.apply(hill(220, 5));
    exchange(ada, ben);
    const seen = async (world) => [
      await heights(world, 20, 220),
      sceneryOf(world.doc.log).objects.size,
      world.doc.settings.seaLevel,
    ];
    assert.deepEqual(await seen(ada), [[3, 7], 1, 3]);
    assert.deepEqual(await seen(ben), [[1, 5], 0, 0]);
    assert.deepEqual(await ada.info(), await ben.info());
    assert.equal(editsIn(await ada.snapshot()), 2);
    assert.deepEqual(await seen(ada), [[3, 7], 1, 3]);
    ada.doc.setDraft(undefined);
    assert.deepEqual(await seen(ada), await seen(ben));
  });

  it('keeps a scatter off its own road', async () => {
    const world = newWorld({ blocks: [1, 1] });
    workInDraft(world.doc, 'Avenue');
    await world.apply({
      tool: 'road',
      width: 10,
      shoulder: 2,
      points: [
        [64, 10],
        [64, 120],
      ],
    });
    await world.apply({
      tool: 'scatter',
      models: ['pine'],
      inner: 30,
      outer: 30,
      spacing: 3,
      avoidRoads: true,
      points: [[64, 64]],
    });
    const offsets = [...sceneryOf(world.doc.log).objects.values()].map(({ x }) => Math.abs(x - 64));
    assert.ok(offsets.length > 50 && Math.min(...offsets) >= 5);
  });

  it('takes heights from its own land', async () => {
    const { ada } = await drafted();
    await ada.apply({ ...dab('flatten', [220, 50], 20, 1) });
    assert.deepEqual(await heights(ada, 235), [2]);
  });

  it('keeps undo and redo to itself, also after a reload, and out of it undo passes its strokes', async () => {
    const { ada } = await drafted();
    for (let count = 0; count < 4; count++) await ada.undo();
    assert.deepEqual(await heights(ada, 20, 220), [1, 0]);
    const reloaded = copyOf(ada, { author: ada.doc.author });
    assert.equal(reloaded.doc.canRedo, false);
    reloaded.doc.setDraft(only(ada).id);
    await reloaded.redo();
    assert.deepEqual(await heights(reloaded, 20, 220), [3, 0]);
    reloaded.doc.setDraft(undefined);
    await reloaded.undo();
    assert.deepEqual(await heights(reloaded, 20), [0]);
    assert.equal(workOf(reloaded.doc.log, only(reloaded)).edits, 1);
  });

  it("holds a revert of the team's work until it is accepted", async () => {
    const { ada, ben, finished } = await drafted();
    carryOut(ada.doc, planRevert(ada.doc.log, [finished]));
    exchange(ada, ben);
    assert.deepEqual([await heights(ada, 20), await heights(ben, 20)], [[2], [1]]);
    acceptDraft(ben.doc, only(ben));
    assert.deepEqual(await heights(ben, 20), [2]);
  });

  it('is accepted as it was previewed, credited to its author, and that can be undone', async () => {
    const { ada, ben } = await drafted();
    const since = ben.doc.log.vector();
    const [before, preview] = [await fingerprintOf(ben), await ben.info(only(ben).id)];
    acceptDraft(ben.doc, only(ben));
    assert.deepEqual(await ben.info(), preview);
    assert.deepEqual(
      preview.authors.map(({ name, edits }) => [name, edits]),
      [
        ['Ada', 3],
        ['Ben', 0],
      ],
    );
    const { changes, totals } = await ben.engine.calls.review({ since });
    assert.deepEqual(
      changes.map(({ kind }) => kind),
      ['work', 'work', 'draft'],
    );
    assert.deepEqual([...totals.keys()], [ada.doc.author]);
    assert.deepEqual(newsSince(ben.doc.log, since, ben.doc.author), { authors: [ada.doc.author], edits: 2 });
    await ben.undo();
    assert.deepEqual([await fingerprintOf(ben), only(ben).state], [before, 'open']);
    await ben.redo();
    assert.equal(only(ben).state, 'accepted');
    reopenDraft(ben.doc, only(ben));
    assert.deepEqual([await fingerprintOf(ben), only(ben).state], [before, 'open']);
  });

  it('keeps waiting the work and the undos that its acceptor had not seen', async () => {
    const { ada, ben } = await drafted();
    await ada.undo();
    await ada.apply(hill(120));
    acceptDraft(ben.doc, only(ben));
    exchange(ada, ben);
    assert.deepEqual([await heights(ben, 20, 120, 220), only(ben).state], [[3, 0, 2], 'open']);
    assert.deepEqual(await heights(ada, 20, 120, 220), [3, 2, 0]);
  });

  it('is accepted change by change, by people who are apart', async () => {
    const { ada, ben, strokes } = await drafted();
    const { id } = only(ben);
    assert.deepEqual(
      changesOf(ben.doc.log, { draft: id }).map(({ id }) => id),
      strokes,
    );
    acceptDraft(ben.doc, only(ben), holdsOn(ben.doc.log, id, [strokes[1]]));
    assert.deepEqual([await heights(ben, 20, 220), only(ben).state], [[1, 2], 'open']);
    acceptDraft(ada.doc, only(ada), holdsOn(ada.doc.log, id, [strokes[0]]));
    exchange(ada, ben);
    assert.deepEqual(
      [await heights(ben, 20, 220), only(ben).state, only(ben).clash],
      [[3, 2], 'accepted', []],
    );
  });

  it('is closed by accepting its last change, although it has undone work too', async () => {
    const { ada, strokes } = await drafted();
    await ada.undo();
    acceptDraft(ada.doc, only(ada), holdsOn(ada.doc.log, only(ada).id, [strokes[0]]));
    ada.doc.setDraft(undefined);
    assert.deepEqual([await heights(ada, 20, 220), only(ada).state], [[3, 0], 'accepted']);
  });

  it('lies where the work that it reverts does', async () => {
    const world = newWorld();
    const { strokes } = await world.apply([hill(20), hill(220)]);
    workInDraft(world.doc, 'No hill');
    carryOut(world.doc, planRevert(world.doc.log, [strokes[1]]));
    assert.deepEqual(workOf(world.doc.log, only(world)).bounds, { minX: 212, minZ: 42, maxX: 228, maxZ: 58 });
  });

  it('knows that an object which it moves with an area was deleted since', async () => {
    const world = newWorld();
    await world.apply(['a', 'b'].map((id) => ({ tool: 'object', id, model: 'box', at: [50, 50] })));
    workInDraft(world.doc, 'Moved');
    const outline = [
      [30, 30],
      [70, 30],
      [70, 70],
      [30, 70],
    ];
    await world.apply({ tool: 'move-area', outline, feather: 4, by: [100, 0] });
    world.doc.setDraft(undefined);
    const { strokes } = await world.apply({ tool: 'object', id: 'b', delete: true });
    assert.deepEqual((await runSliced(findBeneath(world.doc.log, only(world).id))).added, strokes);
  });

  it('is rejected, which can be undone, and reopened', async () => {
    const { ben } = await drafted();
    rejectDraft(ben.doc, only(ben));
    assert.throws(() => acceptDraft(ben.doc, only(ben)), /has been rejected. Reopen it first/);
    await ben.undo();
    assert.equal(only(ben).state, 'open');
    await ben.redo();
    assert.equal(only(ben).state, 'rejected');
    reopenDraft(ben.doc, only(ben));
    acceptDraft(ben.doc, only(ben));
    assert.deepEqual(await heights(ben, 20, 220), [3, 2]);
  });

  it('ends accepted when it is also rejected apart, and says so until somebody decides again', async () => {
    const { ada, ben } = await drafted();
    acceptDraft(ada.doc, only(ada));
    rejectDraft(ben.doc, only(ben));
    exchange(ada, ben);
    assert.deepEqual(only(ada), only(ben));
    const words = clashWords(only(ben), (author) => (author === ada.doc.author ? 'Ada' : 'Ben'));
    for (const part of [/Ada accepted it/, /Ben rejected it/, /acceptance holds/]) assert.match(words, part);
    assert.deepEqual(await heights(ben, 220), [2]);
    rejectDraft(ben.doc, only(ben));
    assert.deepEqual([await heights(ben, 220), only(ben).state, only(ben).clash], [[0], 'rejected', []]);
  });

  it('keeps an accepted change when a rejection that clashed with it is confirmed', async () => {
    const { ada, ben, strokes } = await drafted();
    acceptDraft(ada.doc, only(ada), holdsOn(ada.doc.log, only(ada).id, [strokes[1]]));
    rejectDraft(ben.doc, only(ben));
    exchange(ada, ben);
    assert.equal(only(ben).clash.length, 2);
    rejectDraft(ben.doc, only(ben));
    assert.deepEqual(
      [await heights(ben, 20, 220), only(ben).state, only(ben).clash],
      [[1, 2], 'rejected', []],
    );
  });

  it('does not take its own accepted work for a change beneath it', async () => {
    const { ada, strokes } = await drafted();
    await ada.apply(hill(222));
    acceptDraft(ada.doc, only(ada), holdsOn(ada.doc.log, only(ada).id, [strokes[1]]));
    assert.deepEqual(await runSliced(findBeneath(ada.doc.log, only(ada).id)), { added: [], removed: [] });
  });

  it('is made of finished work in one step', async () => {
    const world = newWorld();
    const { strokes } = await world.apply([hill(20), hill(120), hill(220)]);
    turnIntoDraft(world.doc, 'Later', strokes.slice(1));
    assert.deepEqual(await heights(world, 20, 120, 220), [2, 0, 0]);
    assert.deepEqual(
      changesOf(world.doc.log).map(({ kind }) => kind),
      ['work', 'draft'],
    );
    await world.undo();
    assert.deepEqual([await heights(world, 20, 120, 220), draftsOf(world.doc.log)], [[2, 2, 2], []]);
    await world.redo();
    assert.equal(workOf(world.doc.log, only(world)).edits, 2);
    acceptDraft(world.doc, only(world));
    assert.deepEqual(await heights(world, 20, 120, 220), [2, 2, 2]);
  });

  it('knows what changed beneath it, and not what changed elsewhere', async () => {
    const { ada, ben, finished } = await drafted();
    const beneath = () => runSliced(findBeneath(ben.doc.log, only(ben).id));
    assert.deepEqual(await beneath(), { added: [], removed: [] });
    const { strokes } = await ben.apply([hill(225), hill(120), { tool: 'settings', sea: true }]);
    carryOut(ben.doc, planRevert(ben.doc.log, [finished]));
    exchange(ada, ben);
    assert.deepEqual(await beneath(), { added: [strokes[0]], removed: [finished] });
  });

  it('outlasts the revert of its author, and reopens on going back to before its acceptance', async () => {
    const { ada, ben } = await drafted();
    carryOut(ben.doc, planAuthorRevert(ben.doc.log, ada.doc.author));
    nameVersion(ben.doc, 'Flat');
    await ada.apply(hill(120));
    exchange(ada, ben);
    assert.deepEqual(await heights(ada, 20, 120, 220), [2, 2, 2]);
    acceptDraft(ben.doc, only(ben));
    carryOut(ben.doc, planGoBack(ben.doc.log, findVersion(ben.doc.log, 'Flat')));
    assert.deepEqual([await heights(ben, 20, 120, 220), only(ben).state], [[0, 0, 0], 'open']);
    assert.equal(workOf(ben.doc.log, only(ben)).edits, 3);
  });

  it("keeps its block off the team's land, although the team brushes over the edge", async () => {
    const { ada, ben } = await drafted();
    await ada.apply({ tool: 'add-block', block: [2, 0] });
    exchange(ada, ben);
    await ben.apply(hill(255));
    assert.deepEqual([(await ben.info()).blocks, (await ben.info(only(ben).id)).blocks], [4, 5]);
  });

  it('tells its private edits from the rest, and counts as work that no other device has', async () => {
    const { ada } = await drafted();
    const { doc } = ada;
    commentOnDraft(doc, only(ada), 'Too high?');
    const secrets = () => doc.log.edits.filter((edit) => isDraftOnly(doc.log, edit)).map(({ tool }) => tool);
    assert.deepEqual(secrets(), ['draft', 'raise', 'raise', 'draft-comment']);
    assert.deepEqual(countUnshared(doc, []), { edits: 4, messages: 1 });
    acceptDraft(doc, only(ada));
    assert.deepEqual(secrets(), ['draft', 'draft-comment', 'draft-decision']);
  });

  it('refuses a title that is empty, too long or taken, and an acceptance of nothing', () => {
    const { doc } = newWorld();
    startDraft(doc, 'Road');
    for (const title of [' ', 'x'.repeat(81)])
      assert.throws(() => startDraft(doc, title), /1 to 80 characters/);
    assert.throws(() => startDraft(doc, ' Road'), /already an open draft/);
    assert.throws(() => acceptDraft(doc, draftsOf(doc.log)[0]), /nothing to accept/);
  });
});
