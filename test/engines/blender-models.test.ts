import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, it } from 'node:test';
import { needsEngine, runEngine } from '../support/engines.js';
import { assertSign, imported } from '../support/imported-models.js';
import { scratchFolder } from '../support/scratch.js';
import { RED } from '../support/static-models.js';

describe('a model that Blender saved', needsEngine('blender'), () => {
  const folder = scratchFolder();
  before(async () => {
    const script = join(folder, 'export.py');
    copyFileSync(new URL('./blender-export.py', import.meta.url), script);
    writeFileSync(join(folder, 'red.png'), RED.bytes);
    await runEngine('blender', ['-b', '--python-exit-code', '1', '-P', script, '--', folder]);
  });

  for (const names of [
    ['default.fbx', 'red.png'],
    ['embedded.fbx'],
    ['unity.fbx', 'red.png'],
    ['z-up.fbx', 'red.png'],
    ['sign.obj', 'sign.mtl', 'red.png'],
  ]) {
    it(`stands upright at its true size, with its texture: ${names[0]}`, async () => {
      assertSign(await imported(names.map((name) => ({ name, bytes: readFileSync(join(folder, name)) }))));
    });
  }
});
