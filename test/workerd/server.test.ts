/** The Cloudflare adapter in Cloudflare's own runtime, on loopback. Nothing here contacts Cloudflare. */
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { build } from 'esbuild';
import { root } from '../../scripts/lib/project.mjs';
import { installWorkerd } from '../../scripts/lib/workerd.mjs';
import { connect } from '../signaling/client.js';
import { testHost } from '../signaling/every-host.js';
import { mailClient, parcelOf, randomKeys } from '../support/mailbox.js';
import { scratchFolder } from '../support/scratch.js';
import { freePort, startProgram } from '../support/server.js';
import { until } from '../support/until.js';

const workerd = createRequire(import.meta.url)(installWorkerd()).default;
const wrangler = JSON.parse(readFileSync(join(root, 'wrangler.json'), 'utf8'));
const { outputFiles } = await build({
  entryPoints: [join(root, wrangler.main)],
  bundle: true,
  format: 'esm',
  write: false,
});

/** What wrangler.json says, in workerd's own terms. The worker gets no STUN server, and no way out to a network. */
function configOf(port: number, variables: object): string {
  const [{ name, class_name: className }] = wrangler.durable_objects.bindings;
  const isSqlite = wrangler.migrations[0].new_sqlite_classes.includes(className);
  const texts = Object.entries({ MAILBOX: wrangler.vars.MAILBOX, ...variables })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `(name = "${name}", text = "${value}")`);
  return `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      sockets = [(name = "http", address = "127.0.0.1:${port}", http = (), service = "main")],
      services = [
        (name = "internet", network = (allow = [])),
        (name = "disk", disk = (path = "storage", writable = true)),
        (name = "main", worker = (
          modules = [(name = "worker.js", esModule = embed "worker.js")],
          compatibilityDate = "${wrangler.compatibility_date}",
          bindings = [(name = "${name}", durableObjectNamespace = "${className}"), ${texts.join(', ')}],
          durableObjectNamespaces = [(className = "${className}", uniqueKey = "test", enableSql = ${isSqlite})],
          durableObjectStorage = (localDisk = "disk"),
        )),
      ],
    );`;
}

async function startWorkerd(test, { room, total, days } = {}) {
  const [cwd, port] = [scratchFolder(), await freePort()];
  const variables = { MAILBOX_ROOM_MIB: room, MAILBOX_TOTAL_MIB: total, MAILBOX_DAYS: days };
  mkdirSync(join(cwd, 'storage'));
  writeFileSync(join(cwd, 'worker.js'), outputFiles[0].text);
  writeFileSync(join(cwd, 'config.capnp'), configOf(port, variables));
  const entrance = { url: `http://127.0.0.1:${port}/`, signalingUrl: `ws://127.0.0.1:${port}/signal` };
  let program;
  const start = async () => {
    program = startProgram(workerd, ['serve', 'config.capnp'], { cwd });
    let hasEnded = false;
    void program.ended.then(() => (hasEnded = true));
    await until('workerd answers', () => {
      assert.ok(!hasEnded, program.output());
      return fetch(`${entrance.url}host.json`).catch(() => false);
    });
  };
  test.after(async () => {
    await program.close('SIGKILL');
    assert.doesNotMatch(program.output(), /uncaught|mailbox failed/i);
  });
  await start();
  return { entrances: [entrance, entrance], killAndRestart: () => program.close('SIGKILL').then(start) };
}

describe('workerd', () => {
  testHost(startWorkerd);

  it('sleeps through pings, and wakes with its rooms and its record of writes', async (test) => {
    const [{ url, signalingUrl }] = (await startWorkerd(test)).entrances;
    const keys = randomKeys();
    const [editor, reader] = await Promise.all(
      [1, 2].map(() => mailClient(signalingUrl, keys.link.publicKey)),
    );
    const listener = await (await connect(signalingUrl)).subscribe('room');
    const recorded = editor.signed(keys, { add: [parcelOf(10)] });
    assert.equal(await editor.outcomeOf(recorded), 'written');
    await reader.list();
    listener.socket.send('not JSON');
    await listener.next();

    // The counts live in memory, so they start again once the object has been put to sleep.
    await until('the object has slept', async () => {
      for (let second = 0; second < 12; second++) await Promise.all([listener.roundTrip(), sleep(1000)]);
      return (await (await fetch(`${url}health`)).json()).malformedMessages === 0;
    });
    editor.send({ type: 'publish', topic: 'room', data: 'awake' });
    assert.equal((await listener.next()).data, 'awake');
    assert.equal(await editor.outcomeOf(recorded), 'forged');
    assert.equal(await editor.write(keys, { add: [parcelOf(10)] }), 'written');
    await until('the reader hears of it', () => reader.mail.some(({ type }) => type === 'changed'));
    listener.socket.close();
    await until('it has left', async () => (await (await fetch(`${url}health`)).json()).sockets === 2);
  });
});
