import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { retract } from '../../../src/doc/log/retraction.js';
import { changesOf } from '../../../src/doc/review/changes.js';
import { findOverlaps } from '../../../src/doc/review/overlaps.js';
import {
  carryOut,
  planAuthorRestore,
  planAuthorRevert,
  planGoBack,
  planRestore,
  planRevert,
  withheldBy,
} from '../../../src/doc/review/reverts.js';
import { docAtVersion, findVersion, nameVersion } from '../../../src/doc/review/versions.js';
import { runSliced } from '../../../src/engine/slices.js';
import { withImages } from '../../../src/terrain/tools/mirror.js';
import { judge } from '../../support/judge.js';
import { BASIC_TOOLS, Simulator } from '../../support/simulator.js';

const BRUSHES = ['raise', 'lower', 'flatten', 'smooth'];
const seeds = (first) =>
  Array.from({ length: Number(process.env.TERRAJAM_SEEDS ?? 2) }, (_, index) => first + index);

async function jam(seed, tools) {
  const simulator = new Simulator(seed, { tools, peers: 4 });
  await simulator.run(160);
  simulator.heal();
  return simulator;
}

/** Delivers everything, and gives the fingerprint that all peers and the judge then have. */
async function agreed(simulator) {
  simulator.heal();
  const verdict = simulator.verdict();
  assert.deepEqual([...new Set(await simulator.fingerprints())], [verdict]);
  return verdict;
}

const standing = ({ log }) =>
  new Set(
    log.edits.filter((edit) => edit.kind !== retract && log.isInForce(edit)).map(({ stroke }) => stroke),
  );

describe('reverting an author', () => {
  for (const seed of seeds(100)) {
    it(`gives the judge's world without them, and restoring the first one (seed ${seed})`, async () => {
      const simulator = await jam(seed, [...BRUSHES, 'remove-block']);
      const [reverter, ...others] = simulator.peers.map(({ doc }) => doc);
      const { log } = reverter;
      // One has reverted some of another's work, which comes back without them.
      carryOut(
        others[0],
        planRevert(
          log,
          log.edits
            .filter(({ author }) => author === others[1].author)
            .slice(0, 4)
            .map(({ stroke }) => stroke),
        ),
      );
      for (const doc of others) {
        simulator.edit({ doc });
        assert.ok(doc.undo());
      }
      const first = await agreed(simulator);
      const edits = [...log.edits];
      for (const { author } of others) {
        carryOut(reverter, planAuthorRevert(log, author));
        assert.equal(
          await agreed(simulator),
          judge(edits.filter((edit) => edit.author !== author)).fingerprint,
        );
        carryOut(reverter, planAuthorRestore(log, author));
        assert.equal(await agreed(simulator), first);
      }
    });
  }

  it("keeps only those of their blocks that hold others' work", async () => {
    const simulator = await jam(120, BRUSHES);
    const [ada, bob] = simulator.peers.slice(1).map(({ doc }) => doc);
    const [builtOn] = ada.commit(
      [
        [4, 0],
        [4, 4],
      ].map((block) => ada.parse({ tool: 'add-block', block })),
    );
    simulator.heal();
    bob.commit([bob.parse({ tool: 'raise', inner: 2, outer: 9, power: 5, points: [[560, 60]] })]);
    const expected = judge(
      bob.log.edits.filter((edit) => edit.author !== ada.author || edit.id === builtOn.id),
    );
    carryOut(bob, planAuthorRevert(bob.log, ada.author));
    assert.equal(await agreed(simulator), expected.fingerprint);
  });

  for (const seed of seeds(200)) {
    it(`converges when reverts and restores cross (seed ${seed})`, async () => {
      const simulator = new Simulator(seed, { peers: 4 });
      const { random, peers } = simulator;
      const planners = [planAuthorRevert, planAuthorRestore];
      for (let round = 0; round < 20; round++) {
        await simulator.run(6);
        const { doc } = random.pick(peers);
        carryOut(doc, random.pick(planners)(doc.log, random.pick(peers.slice(0, 2)).doc.author));
      }
      await agreed(simulator);
      assert.ok(peers[0].doc.log.ofKind(retract).some(({ values }) => values.reason === 'restore'));
    });
  }
});

describe('restoring single strokes', () => {
  for (const seed of seeds(300)) {
    it(`changes those and no others, as its preview showed (seed ${seed})`, async () => {
      const simulator = await jam(seed, BASIC_TOOLS);
      const { random, peers } = simulator;
      const { doc, world } = peers[0];
      for (let round = 0; round < 12; round++) {
        if (round % 4 === 0) carryOut(doc, planAuthorRevert(doc.log, random.pick(peers).doc.author));
        const before = standing(doc);
        const work = changesOf(doc.log).flatMap(({ kind, strokes }) => (kind === 'work' ? strokes : []));
        const wanted = work.filter(() => random.chance(0.1));
        const plan = planRestore(doc.log, wanted);
        const preview = await world.variant({ withheld: withheldBy(plan) });
        const { fingerprint } = await preview.digest();
        preview.close();
        carryOut(doc, plan);
        assert.deepEqual(standing(doc), new Set([...before, ...wanted]));
        assert.equal((await world.terrain.digest()).fingerprint, fingerprint);
      }
    });
  }
});

describe('a named version', () => {
  for (const seed of seeds(400)) {
    it(`keeps its land when older edits arrive, and going back to it can be undone (seed ${seed})`, async () => {
      const simulator = new Simulator(seed, { tools: BASIC_TOOLS, peers: 4 });
      const [namer, other] = simulator.peers;
      await simulator.run(80);
      simulator.peers[3].side = 9;
      simulator.edit(simulator.peers[3]);
      const named = simulator.verdict(namer);
      nameVersion(namer.doc, 'Playtest');
      await simulator.run(80);
      const latest = await agreed(simulator);

      const version = findVersion(other.doc.log, 'playtest');
      assert.equal(judge(docAtVersion(other.doc, 'Playtest').log.edits).fingerprint, named);
      const view = await other.world.variant({ first: 9 });
      await view.show({ within: version.vector });
      assert.equal((await view.digest()).fingerprint, named);
      carryOut(other.doc, planGoBack(other.doc.log, version));
      assert.equal(await agreed(simulator), named);
      other.doc.undo();
      assert.equal(await agreed(simulator), latest);
    });
  }
});

/** Every pair of edits, and every pair of their dabs. */
function clashesByBruteForce({ log }, seen) {
  const dabsOf = ({ values: { points, outer, mirror } }) =>
    withImages(points, mirror).map(({ x, z }) => ({ x, z, outer }));
  const isInBlock = ({ x, z, outer }, [east, south]) => {
    const beyond = (at, block) => Math.max(0, Math.abs(at - 128 * block - 64) - 63);
    return Math.hypot(beyond(x, east), beyond(z, south)) < outer;
  };
  function meet(a, b) {
    if (a.values.block && b.values.block)
      return a.tool !== b.tool && String(a.values.block) === String(b.values.block);
    if (b.values.block) return meet(b, a);
    if (a.values.block)
      return a.tool === 'remove-block' && dabsOf(b).some((dab) => isInBlock(dab, a.values.block));
    return dabsOf(a).some((p) => dabsOf(b).some((q) => Math.hypot(p.x - q.x, p.z - q.z) < p.outer + q.outer));
  }
  const work = log.edits.filter((edit) => edit.kind.role === 'work' && log.isInForce(edit));
  const areApart = (a, b) => !seen.get(a.id).has(b.id) && !seen.get(b.id).has(a.id);
  return work.flatMap((a) =>
    work.filter((b) => a.author < b.author && areApart(a, b) && meet(a, b)).map((b) => [a, b]),
  );
}

describe('overlaps', () => {
  for (const seed of seeds(500)) {
    it(`match a brute-force check (seed ${seed})`, async () => {
      const simulator = new Simulator(seed, { tools: BASIC_TOOLS, peers: 4 });
      const seen = new Map();
      for (const { doc } of simulator.peers) {
        doc.changed.on(({ added, local }) => {
          if (local) for (const { id } of added) seen.set(id, new Set(doc.log.edits.map((edit) => edit.id)));
        });
      }
      await simulator.run(240);
      simulator.heal();
      const { doc } = simulator.peers[0];

      let groups = [];
      for (const [a, b] of clashesByBruteForce(doc, seen)) {
        const pair = a.author + b.author;
        const met = groups.filter(
          (group) => group.pair === pair && [a, b].some(({ stroke }) => group.strokes.includes(stroke)),
        );
        const strokes = [...new Set([a.stroke, b.stroke, ...met.flatMap((group) => group.strokes)])];
        groups = [...groups.filter((group) => !met.includes(group)), { pair, strokes }];
      }
      const found = await runSliced(findOverlaps(doc.log));
      const listed = (lists) => lists.map((strokes) => strokes.toSorted().join()).sort();
      assert.ok(groups.length > 3);
      assert.deepEqual(
        listed(found.map(({ sides }) => sides.flatMap(({ strokes }) => strokes))),
        listed(groups.map(({ strokes }) => strokes)),
      );
    });
  }

  it('are none when people work in turn', async () => {
    const simulator = new Simulator(600, { tools: BASIC_TOOLS, peers: 4 });
    for (let turn = 0; turn < 80; turn++) {
      simulator.edit(simulator.random.pick(simulator.peers));
      simulator.heal();
    }
    assert.deepEqual(await runSliced(findOverlaps(simulator.peers[0].doc.log)), []);
  });
});
