import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { filesIn } from '../../scripts/lib/project.mjs';
import { builtInKinds } from '../../src/doc/kinds/index.js';
import { openWorldFile } from '../../src/doc/world-file.js';
import { LiveWorld } from '../../src/engine/live-world.js';
import { versionsOfTool } from '../../src/terrain/tool.js';
import { contentsOf } from '../fixtures/contents.js';

const paths = filesIn('test/fixtures').filter((path) => path.endsWith('.terrajam'));
const open = (path) => openWorldFile(new Uint8Array(readFileSync(path)));

for (const path of paths) {
  it(`opens ${path} whole`, async () => {
    const pinned = JSON.parse(readFileSync(path.replace(/terrajam$/, 'json'), 'utf8'));
    assert.deepEqual(await contentsOf(new LiveWorld(open(path))), pinned);
  });
}

it('has a pinned world for every kind of edit', () => {
  const used = new Set(paths.flatMap((path) => open(path).log.edits.map(({ kind }) => kind)));
  assert.deepEqual(
    builtInKinds.tools
      .flatMap(versionsOfTool)
      .filter((tool) => !used.has(tool))
      .map(({ name }) => name),
    [],
  );
});
