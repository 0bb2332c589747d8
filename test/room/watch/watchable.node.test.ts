import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import * as Y from 'yjs';
import { acceptDraft, commentOnDraft, reopenDraft, workInDraft } from '../../../src/doc/review/drafting.js';
import { draftsOf } from '../../../src/doc/review/drafts.js';
import { planLand } from '../../../src/doc/state/land-plan.js';
import { sceneryOf } from '../../../src/doc/state/objects.js';
import { pathsOf, roadDetailsOf, zonesOf } from '../../../src/doc/state/zones.js';
import { WorldDoc } from '../../../src/doc/world-doc.js';
import { Offer } from '../../../src/room/watch/offer.js';
import { putAwayPrivateThings } from '../../../src/room/watch/put-away.js';
import { watchableEdits, watchablePresence } from '../../../src/room/watch/watchable.js';
import { commit, flatWorld, stroke } from '../../support/room.js';

function give(watcher, edits) {
  watcher.recover(edits.map(({ bytes }) => bytes));
  putAwayPrivateThings(watcher);
  return watcher;
}
const watched = (doc) => give(new WorldDoc('0'.repeat(32)), watchableEdits(doc.log));
const toolsIn = ({ log }) => [...new Set(log.edits.map(({ tool }) => tool))].sort();
const markersOf = ({ log }) => [...sceneryOf(log, { team: true }).markers.values()];
const landOf = ({ log }) => planLand(log, log.creation, () => true, { team: true }).edits.map(({ id }) => id);
const merge = (to, from) => Y.applyUpdate(to.ydoc, Y.encodeStateAsUpdate(from.ydoc));

function copyOf(doc) {
  const copy = new WorldDoc(doc.id);
  merge(copy, doc);
  return copy;
}

describe('what a watcher is given', () => {
  it('has a draft only once it is accepted, even from an editor who works in it', () => {
    const doc = flatWorld(1);
    workInDraft(doc, 'Road');
    commit(doc, stroke(), { tool: 'marker', name: 'toll', at: [5, 5] });
    commentOnDraft(doc, draftsOf(doc.log)[0], 'Good?');
    assert.deepEqual(toolsIn(watched(doc)), ['create', 'retract']);
    doc.setDraft(undefined);
    acceptDraft(doc, draftsOf(doc.log)[0]);
    assert.deepEqual(toolsIn(watched(doc)), ['create', 'marker', 'raise', 'retract']);
    assert.deepEqual(landOf(watched(doc)), landOf(doc));
  });

  it('keeps what a withheld edit says its author had seen, on which an undone block depends', () => {
    const ann = flatWorld(1);
    const bob = copyOf(ann);
    commit(bob, { tool: 'add-block', block: [1, 0] });
    bob.undo();
    merge(ann, bob);
    commit(ann, { tool: 'comment', at: [140, 9], text: 'Gone' });
    commit(ann, { tool: 'marker', name: 'key', at: [140, 9], private: true });
    ann.undo();
    commit(ann, { ...stroke(), points: [[127, 9]] });
    assert.equal(landOf(ann).length, 1);
    assert.deepEqual(landOf(watched(ann)), landOf(ann));
  });

  it("has a draft's block if the team's land does", () => {
    const ann = flatWorld(1);
    const bob = copyOf(ann);
    workInDraft(bob, 'East');
    commit(bob, { tool: 'add-block', block: [1, 0] });
    assert.ok(!toolsIn(watched(bob)).includes('add-block'));
    const later = new WorldDoc(ann.id, undefined, { now: () => Date.now() + 60_000 });
    merge(later, ann);
    commit(later, { ...stroke(), points: [[127, 9]] });
    merge(later, bob);
    assert.deepEqual(landOf(watched(later)), landOf(later));
  });

  it("has no private zone, path or road's details, and loses those that become private", () => {
    const doc = flatWorld(1);
    const points = [
      [9, 9],
      [60, 9],
      [60, 60],
    ];
    const course = { points: points.map(([x, z]) => [x, z, 0]), width: 4, shoulder: 2 };
    const [{ stroke: road }] = commit(doc, { tool: 'road', ...course });
    const things = [
      { tool: 'zone', id: 'z' },
      { tool: 'path', id: 'p' },
      { tool: 'road-details', road },
    ];
    const change = (fields) => commit(doc, ...things.map((thing) => ({ ...thing, ...fields })));
    const shown = ({ log }) =>
      JSON.stringify([zonesOf, pathsOf, roadDetailsOf].map((read) => [...read(log)]));
    commit(doc, { ...things[0], outline: points }, { ...things[1], points });
    change({ name: 'SECRET', properties: { SECRET: 1 } });
    const early = watched(doc);
    assert.equal(shown(early), shown(doc));

    change({ private: true });
    change({ name: 'SECRET too' });
    assert.deepEqual(toolsIn(watched(doc)), ['create', 'road', 'withheld']);
    assert.doesNotMatch(shown(give(early, watchableEdits(doc.log))), /SECRET/);
    change({ private: false });
    assert.equal(shown(give(early, watchableEdits(doc.log))), shown(doc));
  });

  it('has nothing of the hands of someone in a draft', () => {
    const camera = { position: [0, 9, 0], target: [0, 0, 0] };
    const presence = { camera, cursor: { x: 1, z: 1, tool: 'road' }, drafting: true };
    assert.deepEqual(watchablePresence(presence, flatWorld(1).log), { profile: undefined, camera });
  });

  it("always shows the team's land and public markers, whether it watched throughout or has just come", () => {
    const marker = (fields) => (doc) => commit(doc, { tool: 'marker', id: 'm', ...fields });
    const decide = (state, decision) => (doc) => {
      const draft = draftsOf(doc.log).find((one) => one.state === state);
      doc.setDraft(undefined);
      try {
        if (draft) decision(doc, draft);
      } catch (error) {
        assert.match(error.message, /nothing to accept/);
      }
    };
    const steps = {
      place: marker({ name: 'open', at: [1, 1] }),
      placePrivate: marker({ name: 'hidden', at: [2, 2], private: true }),
      hide: marker({ private: true }),
      show: marker({ private: false }),
      move: marker({ at: [3, 3], properties: { moved: true } }),
      delete: marker({ delete: true }),
      sculpt: (doc) => commit(doc, stroke()),
      undo: (doc) => doc.undo(),
      redo: (doc) => doc.redo(),
      draft: (doc) => workInDraft(doc, `Draft ${doc.log.edits.length}`),
      leave: (doc) => doc.setDraft(undefined),
      accept: decide('open', acceptDraft),
      reopen: decide('accepted', reopenDraft),
    };
    const scripts = fc.array(fc.constantFrom(...Object.keys(steps)), { maxLength: 14, size: 'max' });
    const property = fc.property(scripts, (script) => {
      const doc = flatWorld(1);
      const throughout = watched(doc);
      const offer = new Offer(doc);
      doc.changed.on(({ added }) => give(throughout, offer.add(added)));
      for (const name of script) {
        steps[name](doc);
        for (const watcher of [throughout, watched(doc)]) {
          assert.deepEqual(
            markersOf(watcher),
            markersOf(doc).filter((one) => !one.private),
          );
          assert.deepEqual(landOf(watcher), landOf(doc));
        }
      }
    });
    fc.assert(property, { seed: 17, numRuns: Number(process.env.TERRAJAM_SEEDS ?? 4) * 25 });
  });
});
