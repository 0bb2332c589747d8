import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { acceptDraft, workInDraft } from '../../src/doc/review/drafting.js';
import { draftsOf } from '../../src/doc/review/drafts.js';
import { findVersion, nameVersion } from '../../src/doc/review/versions.js';
import {
  BOTH,
  proposeForAuthor,
  proposeForStrokes,
  strokesIn,
  talliesOf,
} from '../../src/editor/review/actions.js';
import { LastLook } from '../../src/editor/review/last-look.js';
import { Review } from '../../src/editor/review/review.js';
import { Timeline } from '../../src/editor/review/timeline.js';
import { undoAndTell } from '../../src/editor/review/undoing.js';
import { changeWords, standingWords } from '../../src/editor/review/words.js';
import { until } from '../support/until.js';
import { copyOf, dab, exchange, newWorld, send } from '../support/worlds.js';

const [HILL, PAD_RIM, PIT] = [
  [60, 60],
  [75, 60],
  [200, 200],
];

/** Notes what it is told to show. */
class FakeScreen {
  show = (terrain) => (this.terrain = terrain);
  compare = (terrain) => (this.other = terrain);
  report = (error) => assert.fail(error);
  heights = (terrain = this.terrain) => terrain.heightsAt([HILL, PAD_RIM, PIT]);
}

/** Ada raises a hill; Bob flattens a pad on it, and digs a pit far away. */
async function hillWithPad(range = {}) {
  const ada = newWorld();
  await ada.apply([dab('raise', HILL, 30, 6), dab('raise', HILL, 30, 4)]);
  const bob = copyOf(ada);
  await bob.apply([dab('flatten', HILL, 5, 1, { target: 8 }), dab('lower', PIT, 9, 3)]);
  send(bob, ada);
  const screen = new FakeScreen();
  const review = new Review(ada, screen, range);
  await review.settled();
  const after = async (act) => (act(), await review.settled(), screen.heights());
  return { ada, bob, screen, review, after };
}

describe('review', () => {
  it('previews a draft whole or in part, and accepts only what it has shown', async () => {
    const ada = newWorld();
    workInDraft(ada.doc, 'Hill and pit');
    await ada.apply([dab('raise', HILL, 30, 6), dab('lower', PIT, 9, 3)]);
    const [bob, screen] = [copyOf(ada), new FakeScreen()];
    const review = new Review(bob, screen, { draft: ada.doc.log.draft });
    const after = async (act) => (act(), await review.settled(), screen.heights());
    assert.deepEqual(await after(() => review.setSide('wipe')), [6, 6, -3]);
    assert.deepEqual(await screen.heights(screen.other), [0, 0, 0]);
    assert.deepEqual(review.findings.map.authors, [ada.doc.author]);

    review.toggleSolo(review.findings.changes[0].id);
    assert.equal(review.shownHolds, undefined);
    assert.deepEqual(await after(() => {}), [6, 6, 0]);
    await ada.apply(dab('raise', HILL, 30, 1));
    send(ada, bob);
    acceptDraft(bob.doc, draftsOf(bob.doc.log)[0], review.shownHolds);
    assert.deepEqual(await screen.heights(bob.terrain), [6, 6, 0]);
    assert.deepEqual(await after(() => review.showAll()), [7, 7, -3]);
    review.close();
  });

  it('hides, solos, flips and wipes without touching the document', async () => {
    const { ada, bob, screen, review, after } = await hillWithPad();
    const [hill, pad, pit] = review.findings.changes;
    const count = ada.doc.log.edits.length;
    assert.deepEqual(await after(() => review.toggleHidden(ada.doc.author)), [8, 0, -3]);
    assert.deepEqual(await review.contributionsAt(...PAD_RIM), []);
    assert.deepEqual(await after(() => review.toggleHidden(pad.id)), [0, 0, -3]);
    assert.deepEqual(await after(() => review.toggleSolo(bob.doc.author)), [8, 0, -3]);
    assert.deepEqual(await after(() => review.toggleSolo(hill.id)), [10, 10, 0]);
    assert.deepEqual(await after(() => review.showAll()), [8, 10, -3]);
    assert.deepEqual(
      (await review.contributionsAt(...PIT)).map(({ change, metres }) => [change, metres]),
      [[pit.id, -3]],
    );
    assert.deepEqual(await after(() => review.setSide('before')), [0, 0, 0]);
    assert.deepEqual(await after(() => review.setSide('wipe')), [8, 10, -3]);
    assert.deepEqual(await screen.heights(screen.other), [0, 0, 0]);
    review.close();
    assert.deepEqual(
      [screen.terrain, screen.other, ada.doc.log.edits.length],
      [ada.terrain, undefined, count],
    );
  });

  it('previews a revert with what was built on top, then lists it and lets it be undone', async () => {
    const { ada, bob, review, after } = await hillWithPad();
    const [hill, pad] = review.findings.changes;
    assert.deepEqual(await after(() => proposeForAuthor(review, 'Revert', '', ada.doc.author)), [8, 0, -3]);
    assert.deepEqual(review.focus.effect, {
      reverted: hill.strokes,
      restored: [],
      name: undefined,
      builtOn: [pad],
    });
    assert.equal(await ada.heightAt(...PAD_RIM), 10);

    assert.deepEqual(await after(() => review.confirm()), [8, 0, -3]);
    const { changes } = review.findings;
    const nameOf = (id) => (id === bob.doc.author ? 'Bob' : 'Ada');
    assert.deepEqual(
      [
        standingWords(changes[0], nameOf),
        ...changes.map((change) => changeWords(bob.doc.log, change, nameOf)),
      ],
      [
        'reverted by Ada',
        'raised the ground ×2 in the north-west',
        'flattened the ground in the north-west',
        'lowered the ground in the south-east',
        'reverted 2 edits by Ada',
      ],
    );
    assert.deepEqual(talliesOf(changes)[0], { author: ada.doc.author, standing: 1, reverted: 2, undos: 0 });
    assert.deepEqual(await after(() => ada.doc.undo()), [8, 10, -3]);
    review.close();
  });

  it('restores one stroke of a reverted change and leaves the other out', async () => {
    const { review, after } = await hillWithPad();
    const { strokes } = review.findings.changes[0];
    await after(() => (proposeForStrokes(review, 'Revert', '', strokes), review.confirm()));
    await after(() => proposeForStrokes(review, 'Restore', '', [strokes[1]]));
    assert.deepEqual(await after(() => review.confirm()), [8, 4, -3]);
    const { changes } = review.findings;
    assert.deepEqual(
      strokesIn(review, changes[0]).map(({ isInForce }) => isInForce),
      [false, true],
    );
    assert.deepEqual(changes.at(-1).targets.strokes, [strokes[1]]);
    review.close();
  });

  it('shows the stretch between two versions, and follows edits that arrive', async () => {
    const { ada, bob, review, after } = await hillWithPad();
    const vectors = [];
    for (const name of ['one', 'two']) {
      nameVersion(ada.doc, name);
      vectors.push(findVersion(ada.doc.log, name).vector);
      await ada.apply(dab('lower', PIT, 9, 1));
    }
    assert.deepEqual(
      await after(() => review.setRange({ since: vectors[0], until: vectors[1] })),
      [8, 10, -4],
    );
    assert.deepEqual(
      review.findings.changes.map(({ strokes }) => strokes.length),
      [1],
    );
    assert.deepEqual(await after(() => review.setSide('before')), [8, 10, -3]);

    await after(() => review.setRange({ since: ada.doc.log.vector() }));
    await bob.undo();
    send(bob, ada);
    await until('the undo is listed', () => review.findings.changes.length > 0);
    await review.settled();
    assert.equal(review.findings.changes[0].kind, 'undo');
    assert.deepEqual(talliesOf(review.findings.changes), [
      { author: bob.doc.author, standing: 0, reverted: 0, undos: 1 },
    ]);
    assert.equal((await review.contributionsAt(...PIT))[0].metres, 3);
    review.close();
  });

  it('previews either side of an overlap, and keeping both settles it until more comes', async () => {
    const { ada, bob, review, after } = await hillWithPad();
    await ada.apply({ tool: 'remove-block', block: [1, 1] });
    await bob.apply(dab('lower', PIT, 9, 2));
    const cy = copyOf(bob, { author: bob.doc.author });
    exchange(ada, bob);
    await after(() => review.setRange({}));
    const [overlap] = review.findings.overlaps;
    assert.deepEqual(
      [review.findings.overlaps.length, overlap.bounds],
      [1, { minX: 191, minZ: 191, maxX: 209, maxZ: 209 }],
    );
    const preview = (kept) => after(() => review.setFocus({ kind: 'overlap', overlap, kept }));
    assert.deepEqual([(await preview(bob.doc.author))[2], (await preview(ada.doc.author))[2]], [-5, null]);

    await after(() => review.setRange({ since: ada.doc.log.vector() }));
    assert.deepEqual([review.findings.changes, review.findings.overlaps], [[], [overlap]]);

    await after(() => review.settle(overlap, BOTH));
    await after(() => assert.equal(undoAndTell(ada.doc), 'Undid the choice to keep both.'));
    assert.deepEqual(review.findings.overlaps, [overlap]);
    await after(() => ada.doc.redo());
    send(ada, bob);
    assert.deepEqual([review.findings.overlaps, await bob.engine.calls.overlaps({})], [[], []]);
    await cy.apply(dab('lower', PIT, 9, 2));
    send(cy, bob);
    assert.equal((await bob.engine.calls.overlaps({})).length, 1);
    review.close();
  });
});

describe('changes', () => {
  it('are cut by author, by a pause and by distance, and leave out what was undone', async () => {
    let nowMs = 1e12;
    const world = newWorld({ blocks: [4, 4] }, { now: () => nowMs });
    await world.apply(
      [
        [20, 20],
        [400, 400],
        [35, 20],
        [400, 410],
        [40, 30],
      ].map((at) => dab('raise', at, 8, 1)),
    );
    await world.undo();
    nowMs += 3_600_000;
    await world.apply(dab('raise', [20, 20], 8, 1));
    world.doc.author = 'b'.repeat(16);
    await world.apply(dab('raise', [20, 20], 8, 1));
    const { changes } = await world.engine.calls.review({});
    assert.deepEqual(
      changes.map(({ strokes, bounds }) => [strokes.length, bounds.minX]),
      [
        [2, 12],
        [2, 392],
        [1, 12],
        [1, 12],
      ],
    );
  });
});

describe('the timeline', () => {
  it('scrubs both ways, holds its moment when older edits arrive, and plays to the end', async () => {
    const { ada, review } = await hillWithPad();
    review.close();
    const screen = new FakeScreen();
    const timeline = new Timeline(ada, screen);
    const at = async (position) => (await timeline.seek(position), screen.heights());
    assert.deepEqual(
      [await at(0), await at(3), await at(1), await at(2)],
      [
        [0, 0, 0],
        [8, 10, 0],
        [6, 6, 0],
        [10, 10, 0],
      ],
    );

    const early = new ada.doc.constructor(ada.doc.id, undefined, { now: () => 0 });
    early.recover([ada.doc.log.edits[0].bytes]);
    const shown = timeline.steps[1];
    ada.doc.recover(early.commit([early.parse(dab('raise', [9, 9], 3, 1))]).map(({ bytes }) => bytes));
    assert.equal(timeline.steps[timeline.position - 1], shown);

    timeline.play();
    await until('it has played', () => !timeline.isPlaying && screen.terrain === ada.terrain);
    assert.deepEqual([timeline.position, timeline.isNow], [5, true]);
    timeline.close();
  });
});

describe('the last look', () => {
  it("counts others' work that was not watched, until it is reviewed", async () => {
    const me = newWorld();
    const [ada, bob] = [copyOf(me), copyOf(me)];
    const remembered = me.doc.log.vector();
    await ada.apply([dab('raise', HILL, 5, 1), dab('raise', HILL, 5, 1), { tool: 'chat', text: 'Hello' }]);
    await ada.undo();
    await me.apply(dab('raise', PIT, 5, 1));
    send(ada, me);
    assert.equal(new LastLook(me.doc).news, undefined);

    const look = new LastLook(me.doc, remembered);
    let isWatching = false;
    me.doc.changed.on(({ added }) => look.witness(added, () => isWatching));
    await bob.apply(dab('raise', HILL, 5, 1));
    send(bob, me);
    assert.deepEqual([look.news.authors.length, look.news.edits, look.seen], [2, 2, remembered]);

    look.catchUp();
    isWatching = true;
    await bob.apply(dab('raise', HILL, 5, 1));
    send(bob, me);
    assert.deepEqual([look.news, look.seen], [undefined, me.doc.log.vector()]);
  });
});
