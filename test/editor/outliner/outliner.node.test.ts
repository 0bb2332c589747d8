import assert from 'node:assert/strict';
import { it } from 'node:test';
import * as Y from 'yjs';
import { groupsOf } from '../../../src/doc/kinds/groups.js';
import { sceneryOf } from '../../../src/doc/state/objects.js';
import { WorldDoc } from '../../../src/doc/world-doc.js';
import { ListingReader } from '../../../src/editor/outliner/entries.js';
import { Hidden } from '../../../src/editor/outliner/hidden.js';
import { Outliner } from '../../../src/editor/outliner/outliner.js';
import { workWords } from '../../../src/editor/review/work-words.js';
import { LiveWorld } from '../../../src/engine/live-world.js';

const PLAIN = { shift: false, mod: false };
// prettier-ignore
const LINE = [[10, 10], [60, 10], [60, 50]];
const WOOD = { tool: 'scatter', models: ['pine'], inner: 12, outer: 12, points: [[100, 100]] };
const box = (id, name?) => ({ tool: 'object', id, name, model: 'box', at: [20, 30] });
const write = (doc, edits) =>
  doc.commit(
    edits.map((edit) => doc.parse(edit)),
    { together: true },
  );

function open(edits, doc = WorldDoc.create({ blocks: [2, 2] })) {
  write(doc, edits);
  const reader = new ListingReader(doc, (model) => model);
  const tools = { selected: new Set(), flownTo: [] };
  const hidden = new Hidden();
  const outliner = new Outliner({
    ...{ hidden, listing: () => reader.read(), mayEdit: () => true, commit: (edits) => write(doc, edits) },
    select: (keys) => (tools.selected = new Set([...keys].filter((key) => key.startsWith('object:')))),
    selected: () => tools.selected,
    flyTo: (keys) => (tools.flownTo = [...keys]),
  });
  const labels = () => outliner.rows.map(({ label }) => label);
  const row = (label) => outliner.rows.find((row) => row.label === label);
  const lastDeed = () => workWords(doc.log, doc.author, [doc.log.edits.at(-1).stroke]);
  return { doc, outliner, hidden, tools, labels, row, lastDeed };
}

it('lists and renames every kind of thing, and undoes each name', async () => {
  const world = new LiveWorld(WorldDoc.create({ blocks: [2, 2] }));
  await world.apply([
    { tool: 'road', width: 4, shoulder: 2, points: LINE },
    { tool: 'river', width: 4, shoulder: 2, depth: 1, points: LINE.map(([x, z]) => [x, z + 60]) },
    { tool: 'lake', at: [60, 90], level: -0.5 },
    { tool: 'zone', outline: LINE },
    { tool: 'path', points: LINE, model: 'fence' },
    { tool: 'lock', outline: LINE.map(([x, z]) => [x + 150, z]) },
    { tool: 'marker', name: 'spawn', at: [5, 5] },
    ...[WOOD, box('a')],
  ]);
  const { outliner, labels, doc } = open([], world.doc);
  const before = labels();
  assert.deepEqual(
    before.join(' '),
    'Markers spawn Zones zone Paths fence Roads road Rivers river Lakes Lake Locks Lock Forests pine Objects box',
  );
  const things = outliner.rows.filter(({ kind }) => kind !== 'section');
  for (const row of things) outliner.rename(row, ` My <${row.kind}> `);
  assert.deepEqual(
    labels().filter((_, index) => index % 2),
    things.map(({ kind }) => `My <${kind}>`),
  );
  things.forEach(() => doc.undo());
  assert.deepEqual(labels(), before);
  world.close();
});

it('finds by words in any order, without case or accents, by property and by group', () => {
  const { outliner, labels } = open([
    ...[box('a', 'Château gate'), box('b', 'Well')],
    { tool: 'marker', name: 'spawn', at: [5, 5], properties: { team: 'red' } },
    { tool: 'group', name: 'Village', add: ['object:b'] },
  ]);
  const found = (query) => (outliner.search(query), labels());
  assert.deepEqual(found('GATE chateau'), ['Objects', 'Château gate']);
  assert.deepEqual(found('red'), ['Markers', 'spawn']);
  assert.deepEqual(found('village'), ['Village', 'Well']);
  assert.deepEqual(found('nothing'), []);
  assert.deepEqual(found(''), ['Village', 'Markers', 'spawn', 'Objects', 'Château gate']);
});

it('selects ranges, flies and hides by keyboard, and writes nothing for that', () => {
  const { doc, outliner, hidden, tools } = open(['a', 'b', 'c', 'd'].map((id) => box(id, id)));
  const press = (key, held = {}) => assert.ok(outliner.key(key, { ...PLAIN, ...held }), key);
  const count = doc.log.edits.length;
  for (const key of ['End', 'ArrowUp']) press(key);
  for (const key of ['ArrowUp', 'ArrowUp', 'ArrowDown']) press(key, { shift: true });
  assert.deepEqual([...outliner.chosen], ['object:b', 'object:c']);
  for (const key of ['Enter', 'h']) press(key);
  assert.deepEqual([tools.flownTo, [...hidden.keys]], [['object:b'], ['object:b', 'object:c']]);
  for (const key of ['h', 'ArrowLeft', 'ArrowLeft']) press(key);
  assert.deepEqual([hidden.keys.size, outliner.rows.length, doc.log.edits.length], [0, 1, count]);
  press('ArrowRight');
  tools.selected = new Set(['object:d']);
  assert.deepEqual([outliner.cursor, [...outliner.chosen]], [4, ['object:d']]);
  assert.equal(outliner.key('f', PLAIN), false);
});

it('groups, adds, renames and ungroups, each as one step with words of its own', () => {
  const { doc, outliner, labels, row, lastDeed } = open([...['a', 'b', 'c'].map((id) => box(id, id)), WOOD]);
  for (const label of ['a', 'pine']) outliner.click(row(label), { ...PLAIN, mod: true });
  outliner.group();
  assert.equal(lastDeed(), 'grouped 2 things as “Group 1”');
  assert.deepEqual([outliner.renaming, outliner.grouping.canGroup], [row('Group 1').key, false]);
  outliner.rename(row('Group 1'), 'Camp');
  assert.equal(lastDeed(), 'renamed the group “Group 1” to “Camp”');
  outliner.click(row('b'), { ...PLAIN, mod: true });
  outliner.group();
  assert.equal(lastDeed(), 'grouped 1 thing into “Camp”');
  // Painting over a forest leaves it the same forest.
  write(doc, [{ ...WOOD, models: ['oak'] }]);
  outliner.toggleOpen(row('Camp'));
  assert.deepEqual(labels(), ['Camp', 'oak', 'a', 'b', 'Objects', 'c']);
  outliner.click(row('a'), PLAIN);
  outliner.ungroup();
  assert.equal(lastDeed(), 'ungrouped 1 thing');
  outliner.click(row('Camp'), PLAIN);
  outliner.ungroup();
  assert.deepEqual([lastDeed(), labels()[0]], ['ungrouped “Camp”', 'Forests']);
  doc.undo();
  assert.deepEqual(labels(), ['Camp', 'oak', 'b', 'Objects', 'a', 'c']);
});

it('groups more things than one edit names, as one step', () => {
  const { doc, outliner, tools } = open([{ ...WOOD, inner: 45, outer: 45, spacing: 1 }]);
  tools.selected = new Set([...sceneryOf(doc.log).objects.keys()].map((id) => `object:${id}`));
  outliner.group();
  assert.ok(tools.selected.size > 6000);
  assert.equal(outliner.rows[0].members.length, tools.selected.size);
  doc.undo();
  assert.equal(groupsOf(doc.log).groupOf.size, 0);
});

it('merges groups member by member, and refuses a member of no known kind', () => {
  let nowMs = 1e12;
  const now = () => (nowMs += 10);
  const ada = WorldDoc.create({ blocks: [1, 1] }, undefined, { now });
  const ben = new WorldDoc(ada.id, undefined, { now });
  const send = (from, to) => Y.applyUpdate(to.ydoc, Y.encodeStateAsUpdate(from.ydoc));
  write(ada, [{ tool: 'group', id: 'g', name: 'Camp', add: ['object:a', 'object:b'] }]);
  send(ada, ben);
  write(ada, [{ tool: 'group', id: 'g', name: 'Fort', add: ['zone:c'] }]);
  write(ben, [
    { tool: 'group', id: 'h', name: 'Farm', add: ['object:b'] },
    { tool: 'group', id: 'g', add: ['lake:d'] },
  ]);
  send(ada, ben);
  send(ben, ada);
  for (const { names, groupOf } of [groupsOf(ada.log), groupsOf(ben.log)]) {
    assert.deepEqual([...names.values()], ['Fort', 'Farm']);
    assert.deepEqual(Object.fromEntries(groupOf), {
      'object:a': 'g',
      'object:b': 'h',
      'zone:c': 'g',
      'lake:d': 'g',
    });
  }
  assert.throws(() => write(ada, [{ tool: 'group', id: 'g', add: ['well'] }]), /a kind, a colon and an id/);
});
