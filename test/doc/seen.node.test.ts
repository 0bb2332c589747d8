import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as Y from 'yjs';
import { authorIdOfName } from '../../src/doc/log/ids.js';
import { nameVersion, versionsOf } from '../../src/doc/review/versions.js';
import { planLand } from '../../src/doc/state/land-plan.js';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { gridKey, overlaps } from '../../src/terrain/space.js';
import { Random } from '../support/random.js';
import { dab } from '../support/worlds.js';

const give = (from, to) => Y.applyUpdate(to.ydoc, Y.encodeStateAsUpdate(from.ydoc));

function reopen(doc, name) {
  const opening = new WorldDoc(doc.id, authorIdOfName(name));
  give(doc, opening);
  return opening;
}

const raise = (doc, at) => doc.commit([doc.parse(dab('raise', at, 12, 1))])[0];

/** How version 1 of the format is read: only a replica's own lists count, never those of the replicas in them. */
const isListed = (log, edit, other) =>
  log.edits.some(
    ({ replica, sequence, newlySeen }) =>
      replica === edit.replica &&
      sequence <= edit.sequence &&
      newlySeen.some(([seen, count]) => seen === other.replica && count > other.sequence),
  );

describe('what an edit lists as seen', () => {
  it('does not grow with the number of openings by one author', () => {
    let doc = WorldDoc.create({ blocks: [1, 1] });
    const lists = Array.from({ length: 40 }, () => raise((doc = reopen(doc, 'Ann')), [50, 50]).newlySeen);
    assert.deepEqual(new Set(lists.map(({ length }) => length)), new Set([1]));
  });

  for (const seed of [1, 2, 3]) {
    it(`is true wherever two authors' work meets, and whole for a named version (seed ${seed})`, () => {
      const random = new Random(seed);
      const pick = (count) => random.integer(0, count - 1);
      const first = WorldDoc.create({ blocks: [1, 1] });
      const names = ['Ann', 'Bo', 'Cy'];
      const docs = names.map((name) => reopen(first, name));
      const held = new Map();
      const vectors = new Map();
      for (let step = 0; step < 300; step++) {
        const [who, action] = [pick(3), pick(20)];
        const doc = docs[who];
        if (action < 6) docs[who] = reopen(doc, names[who]);
        else if (action < 9) give(docs[pick(3)], doc);
        else if (action < 19) held.set(raise(doc, [pick(128), pick(128)]).id, doc.log.vector());
        else {
          nameVersion(doc, `v${step}`);
          vectors.set(`v${step}`, doc.log.vector());
        }
      }
      for (const doc of docs) give(doc, first);
      const { log } = first;
      const work = log.edits.filter(({ id }) => held.has(id));
      const answers = new Set();
      for (const edit of work) {
        for (const other of work) {
          if (edit.author === other.author || !overlaps(edit.footprint, other.footprint)) continue;
          const truth = other.sequence < (held.get(edit.id).get(other.replica) ?? 0);
          assert.deepEqual([log.seen.hasSeen(edit, other), isListed(log, edit, other)], [truth, truth]);
          answers.add(truth);
        }
      }
      assert.equal(answers.size, 2);
      assert.deepEqual(new Map(versionsOf(log).map(({ name, vector }) => [name, vector])), vectors);
    });
  }

  it("has the author's own undo of a block, so that later work beside it does not bring it back", () => {
    const adding = reopen(WorldDoc.create({ blocks: [1, 1] }), 'Ann');
    adding.commit([adding.parse({ tool: 'add-block', block: [1, 0] })]);
    const undoing = reopen(adding, 'Ann');
    undoing.undo();
    const doc = reopen(undoing, 'Ann');
    raise(doc, [126, 50]);
    assert.deepEqual([...planLand(doc.log, doc.creation, () => true).visible], [gridKey(0, 0)]);
  });
});
