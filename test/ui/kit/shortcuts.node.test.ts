import assert from 'node:assert/strict';
import { test } from 'node:test';
import { matchesShortcut } from '../../../src/ui/kit/shortcuts.js';
import { Commands } from '../../../src/ui/shell/commands.js';

const press = (key, code, held = {}) => ({
  key,
  code,
  ctrlKey: false,
  metaKey: false,
  shiftKey: false,
  altKey: false,
  ...held,
});

for (const [name, shortcut, event, expected] of [
  ['Cmd does what Ctrl does', 'Mod+Z', press('z', 'KeyZ', { metaKey: true }), true],
  ['undo is where Z is on AZERTY', 'Mod+Z', press('z', 'KeyW', { ctrlKey: true }), true],
  ['undo is where Z is on a German keyboard', 'Mod+Z', press('z', 'KeyY', { ctrlKey: true }), true],
  ['the German Y does not undo', 'Mod+Z', press('y', 'KeyZ', { ctrlKey: true }), false],
  ['a Cyrillic keyboard undoes by position', 'Mod+Z', press('я', 'KeyZ', { ctrlKey: true }), true],
  ['redo is not undo', 'Mod+Z', press('Z', 'KeyZ', { ctrlKey: true, shiftKey: true }), false],
  ['digits need no Shift on AZERTY', 'Digit1', press('&', 'Digit1'), true],
  ['? is found on a German keyboard', '?', press('?', 'Minus', { shiftKey: true }), true],
  ['? is found on AZERTY', '?', press('?', 'KeyM', { shiftKey: true }), true],
  ['the brush size needs no AltGr', 'BracketLeft', press('ü', 'BracketLeft'), true],
  ['a letter does not take the browser’s shortcut', 'F', press('f', 'KeyF', { ctrlKey: true }), false],
]) {
  test(name, () => assert.equal(matchesShortcut(shortcut, event), expected));
}

test('the palette ranks a label’s start above its middle, and both above keywords', () => {
  const commands = new Commands(() => {}, assert.fail);
  const entries = [
    { label: 'Lower', keywords: 'opposite of raise' },
    { label: 'Do not raise' },
    { label: 'Raise a lot', enabled: () => false },
    { label: 'Smooth' },
    { label: 'Raise' },
  ];
  for (const entry of entries) commands.add({ id: entry.label, run() {}, ...entry });
  assert.deepEqual(
    commands.search(' RAI').map(({ label }) => label),
    ['Raise', 'Do not raise', 'Lower'],
  );
});

test('the palette finds a command by another form of a word, and by a synonym', () => {
  const commands = new Commands(() => {}, assert.fail);
  const entries = [
    { label: 'Terrace', keywords: 'Cuts a slope into level steps.' },
    ...['Rain erosion', 'River', 'Sea and sun', 'Search', 'Walkable ground', 'Raise'].map((label) => ({
      label,
    })),
  ];
  for (const entry of entries) commands.add({ id: entry.label, run() {}, ...entry });
  const found = (query) => commands.search(query).map(({ label }) => label);
  for (const query of ['erode', 'Eroding', 'erod', 'rain erode'])
    assert.deepEqual(found(query), ['Rain erosion']);
  for (const query of ['water', 'wat']) assert.deepEqual(found(query), ['River', 'Sea and sun']);
  assert.deepEqual(found('steep'), ['Walkable ground', 'Terrace']);
  assert.deepEqual(found('raising'), ['Raise']);
  assert.deepEqual(found('dragon'), []);
  assert.equal(found('').length, entries.length);
});
