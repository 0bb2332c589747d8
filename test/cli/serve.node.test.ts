import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { connect } from '../signaling/client.js';
import { scratchFolder } from '../support/scratch.js';
import { POSIX_ONLY, needs, spawnServe, startServer } from '../support/server.js';
import { until } from '../support/until.js';

const addressesOf = async ({ url }) => (await (await fetch(`${url}host.json`)).json()).addresses;

async function serve(test, args = [], options = {}) {
  const server = await spawnServe(args, options);
  test.after(() => server.close());
  return server;
}

describe('terrajam serve', () => {
  it('hands its flags to the page, and stops gracefully on Ctrl-C', POSIX_ONLY, async (test) => {
    const flags =
      '--stun stun:127.0.0.1 --turn turn:127.0.0.1 --turn-user u --public-url https://jam.example/a';
    const server = await serve(test, flags.split(' '), { env: { TERRAJAM_TURN_PASSWORD: 'p' } });
    assert.match(server.output(), /From anywhere: +https:\/\/jam\.example\/a\//);
    assert.deepEqual(await addressesOf(server), [
      { url: 'https://jam.example/a/', reach: 'internet' },
      { url: server.url, reach: 'device' },
    ]);
    const client = await connect(server.signalingUrl);
    client.send({ type: 'hello' });
    assert.deepEqual((await client.next()).iceServers, [
      { urls: ['stun:127.0.0.1'] },
      { urls: ['turn:127.0.0.1'], username: 'u', credential: 'p' },
    ]);
    assert.deepEqual([await server.close('SIGINT'), await client.closed], [0, 1001]);
  });

  it('serves https and wss with a certificate', needs('openssl'), async (test) => {
    const [cert, key] = ['cert.pem', 'key.pem'].map((name) => join(scratchFolder(), name));
    const request = 'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=test';
    const files = ['-addext', 'subjectAltName=IP:127.0.0.1', '-out', cert, '-keyout', key];
    execFileSync('openssl', [...request.split(' '), ...files], { stdio: 'ignore' });
    const server = await serve(test, ['--cert', cert, '--key', key]);
    const ca = readFileSync(cert);
    const [response] = await once(get(`${server.url}health`, { ca }), 'response');
    assert.equal(response.resume().statusCode, 200);
    await (await connect(server.signalingUrl, { ca })).roundTrip();
    await assert.rejects(spawnServe(['--cert', key, '--key', key]), /Cannot use .* for https/);
  });

  it('names what is wrong with its flags', async (test) => {
    const occupant = await startServer();
    test.after(() => occupant.close());
    const refusals = {
      '--port 70000': /0 to 65535/,
      [`--port ${occupant.port}`]: /Port \d+ is in use/,
      '--cert cert.pem': /both --cert and --key/,
      '--turn turn:127.0.0.1': /needs either --turn-secret/,
      '--stun 127.0.0.1:3478': /such as stun:/,
      '--public-url jam.example': /such as https:/,
      '--redis 6379': /such as redis:/,
    };
    const isPlain = (pattern: RegExp) => (error: Error) =>
      pattern.test(error.message) && !/\n +at /.test(error.message);
    await Promise.all(
      Object.entries(refusals).map(([flags, pattern]) =>
        assert.rejects(spawnServe(flags.split(' ')), isPlain(pattern)),
      ),
    );
  });
});

/** The PATH holds only the stand-in, so these tests cannot start a real tunnel. */
function standInForCloudflared(script?: string) {
  const folder = scratchFolder();
  const notes = join(folder, 'notes.json');
  const takeNotes = `fs.writeFileSync(${JSON.stringify(notes)}, JSON.stringify([process.pid, ...process.argv.slice(2)]))`;
  const source = `#!${process.execPath}\nconst fs = require('fs');\n${takeNotes};\n${script}`;
  if (script) writeFileSync(join(folder, 'cloudflared'), source, { mode: 0o755 });
  return { options: { env: { PATH: folder } }, notes: () => JSON.parse(readFileSync(notes, 'utf8')) };
}

/** Like cloudflared, it gives its address first. Its network blocks UDP, and its user has ingress rules of their own. */
const tunnelThat = (thenDoes: string) => `
  const flag = (name) => process.argv[process.argv.indexOf(name) + 1];
  if (!process.argv.includes('--config') || /ingress/.test(fs.readFileSync(flag('--config'), 'utf8')))
    throw new Error("This tunnel would lead to the user's own service.");
  console.error('INF See https://www.cloudflare.com/website-terms/');
  console.error('INF Requesting new quick Tunnel on trycloudflare.com...');
  console.error('INF |  https://four-random-words-here.trycloudflare.com    |');
  setTimeout(() => {
    if (flag('--protocol') !== 'http2') return console.error('ERR Failed to dial a quic connection');
    ${thenDoes};
  }, 200);`;

const OPENS_A_TUNNEL = tunnelThat(`
  console.error('INF Registered tunnel connection connIndex=0 protocol=http2');
  setInterval(() => {}, 1000)`);

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

describe('terrajam serve --public', POSIX_ONLY, () => {
  it("shares the tunnel's address, and closes the tunnel when it stops", async (test) => {
    const cloudflared = standInForCloudflared(OPENS_A_TUNNEL);
    const server = await serve(test, ['--public'], cloudflared.options);
    const [pid, ...args] = cloudflared.notes();
    assert.deepEqual([args[0], ...args.slice(-2)], ['tunnel', '--url', `http://127.0.0.1:${server.port}`]);
    const [first] = await addressesOf(server);
    assert.deepEqual(first, { url: 'https://four-random-words-here.trycloudflare.com/', reach: 'internet' });
    await server.close();
    await until('the tunnel has ended', () => !isRunning(pid));
  });

  it('stops sharing the address of a tunnel that has died', async (test) => {
    const cloudflared = standInForCloudflared(OPENS_A_TUNNEL);
    const server = await serve(test, ['--public'], cloudflared.options);
    process.kill(cloudflared.notes()[0]);
    await server.prints(/The tunnel has closed/);
    assert.deepEqual(await addressesOf(server), [{ url: server.url, reach: 'device' }]);
  });

  it('passes on why the tunnel did not start', async () => {
    const { options } = standInForCloudflared(
      `console.error('Post "https://api.trycloudflare.com/tunnel": no route')`,
    );
    await assert.rejects(spawnServe(['--public'], options), /stopped before it gave an address.*no route/);
  });

  it('hands out no address of a tunnel that never connects, and shows its last error', async () => {
    const { options } = standInForCloudflared(
      tunnelThat(`
        console.error('2026-01-01T10:00:00Z ERR Unable to establish connection with Cloudflare edge');
        console.error('2026-01-01T10:00:01Z INF Tunnel server stopped')`),
    );
    await assert.rejects(spawnServe(['--public'], options), ({ message }) => {
      assert.match(message, /stopped before it connected.*Unable to establish connection/);
      return !message.includes('four-random-words');
    });
  });

  it('says how to install cloudflared', async () => {
    await assert.rejects(
      spawnServe(['--public'], standInForCloudflared().options),
      /brew install cloudflared/,
    );
  });
});
