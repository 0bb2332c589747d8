/** What the commands do when a file cannot be written, or another writer dies. */
import assert from 'node:assert/strict';
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/lib/project.mjs';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { encodeWorldFile } from '../../src/doc/world-file.js';
import { scratchFolder } from '../support/scratch.js';
import { POSIX_ONLY, startProgram } from '../support/server.js';
import { dab } from '../support/worlds.js';

const APPLY = 'apply level.terrajam hill.json --as Ada';

function project() {
  const folder = scratchFolder();
  const path = (name: string) => join(folder, name);
  writeFileSync(path('level.terrajam'), encodeWorldFile(WorldDoc.create({ blocks: [1, 1] })));
  writeFileSync(path('hill.json'), JSON.stringify(dab('raise', [64, 64], 30, 9)));
  const start = (line: string, prefix = []) => {
    const [program, ...args] = [
      ...prefix,
      process.execPath,
      join(root, 'bin/terrajam.js'),
      ...line.split(' '),
    ];
    return startProgram(program, args, { cwd: folder });
  };
  const contents = () =>
    readdirSync(folder, { recursive: true })
      .sort()
      .map((name) => [name, statSync(path(name)).isFile() && readFileSync(path(name), 'base64')]);
  return {
    folder,
    path,
    start,
    async succeeds(line: string) {
      const command = start(line);
      assert.equal(await command.ended, 0, command.output());
      return command.output();
    },
    async changesNothing(line: string, message: RegExp, prefix = []) {
      const before = contents();
      const command = start(line, prefix);
      assert.equal(await command.ended, 1, command.output());
      assert.match(command.output(), message);
      assert.equal(command.output().trim().split('\n').length, 1);
      assert.deepEqual(contents(), before);
    },
  };
}

/** Root may write anywhere, until it gives up that right. */
const AS_USER = process.getuid?.() === 0 ? ['setpriv', '--bounding-set', '-dac_override'] : [];

describe('a command that writes files', { ...POSIX_ONLY, concurrency: 2 }, () => {
  it('says at once that it may not write in a folder', async () => {
    const { folder, changesNothing } = project();
    chmodSync(folder, 0o555);
    try {
      await changesNothing(APPLY, /Cannot write level.terrajam: permission is denied/, AS_USER);
      await changesNothing(
        'new other.terrajam',
        /Cannot write other.terrajam: permission is denied/,
        AS_USER,
      );
    } finally {
      chmodSync(folder, 0o755);
    }
  });

  it('leaves a read-only world alone, and the export that would have pinned it', async () => {
    const { path, changesNothing } = project();
    chmodSync(path('level.terrajam'), 0o444);
    await changesNothing(APPLY, /Cannot write level.terrajam: it is read-only/);
    await changesNothing('export level.terrajam game/level --for unity --pin', /it is read-only/);
  });

  it('leaves an earlier export whole when the next one finds no room', async () => {
    const { succeeds, changesNothing } = project();
    await succeeds('export level.terrajam out --for blocks');
    await succeeds(APPLY);
    const limited = ['sh', '-c', 'ulimit -f 64; exec "$@"', 'sh'];
    await changesNothing('export level.terrajam out --for blocks', /larger than a file may be/, limited);
  });

  it('replaces no file of an export until all of them are written', async () => {
    const { path, succeeds, changesNothing } = project();
    await succeeds('export level.terrajam out --for unity');
    await succeeds(APPLY);
    chmodSync(path('out/terrain.json'), 0o444);
    await changesNothing('export level.terrajam out --for unity', /terrain.json: it is read-only/);
  });

  it('takes over at once from a writer that was killed, and clears up after it', async () => {
    const { folder, path, succeeds } = project();
    const stuck = `
      const { saveWorld, readWorld } = await import('${pathToFileURL(join(root, 'src/cli/files.ts'))}');
      const doc = await readWorld(process.argv[1]);
      doc.assets.all = () => process.kill(process.pid, 'SIGKILL');
      await saveWorld(process.argv[1], doc);`;
    const flags = ['--import', 'tsx', '--input-type=module', '-e', stuck, path('level.terrajam')];
    await startProgram(process.execPath, flags).ended;
    assert.match(readdirSync(folder).sort().join(), /\.tmp,level.terrajam.lock/);
    assert.equal(await succeeds(APPLY), 'Added 1 edit by Ada to level.terrajam.\n');
    assert.deepEqual(readdirSync(folder).sort(), ['hill.json', 'level.terrajam']);
  });

  it('says what it waits for while another program holds the lock', async () => {
    const { path, start } = project();
    mkdirSync(path('level.terrajam.lock'));
    const command = start(APPLY);
    await command.prints(/Waiting for another program to write .*level.terrajam/);
    rmdirSync(path('level.terrajam.lock'));
    assert.equal(await command.ended, 0);
  });
});
