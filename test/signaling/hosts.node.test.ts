import { describe } from 'node:test';
import { scratchFolder } from '../support/scratch.js';
import { freePort, needs, spawnServe, startRedis } from '../support/server.js';
import { testHost, type Host } from './every-host.js';

/** Each instance has a folder of its own. */
async function startInstances(test, count: number, limits = {}, flags: string[] = []): Promise<Host> {
  const folders = Array.from({ length: count }, scratchFolder);
  const limitFlags = Object.entries(limits).flatMap(([name, value]) => [`--mailbox-${name}`, String(value)]);
  const start = () =>
    Promise.all(folders.map((folder) => spawnServe(['--mailbox', folder, ...limitFlags, ...flags])));
  let servers = await start();
  const kill = () => Promise.all(servers.map((server) => server.close('SIGKILL')));
  test.after(kill);
  return {
    get entrances() {
      return [servers[0], servers.at(-1)];
    },
    async killAndRestart() {
      await kill();
      servers = await start();
    },
  };
}

describe('serve --mailbox', () => testHost((test, limits) => startInstances(test, 1, limits)));

describe('two instances on Redis', needs('redis-server'), () =>
  testHost(async (test, limits) => {
    const port = await freePort();
    await startRedis(test, port);
    return startInstances(test, 2, limits, ['--redis', `redis://127.0.0.1:${port}`]);
  }),
);
