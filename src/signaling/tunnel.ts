import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

export interface Tunnel {
  readonly url: string;
  /** Settles if the tunnel ends, for whatever reason. */
  readonly ended: Promise<void>;
  close(): void;
}

const HOW_TO_INSTALL = `--public needs cloudflared, which is not installed. Install it, then try again:
  macOS    brew install cloudflared
  Windows  winget install --id Cloudflare.cloudflared
  Linux    https://github.com/cloudflare/cloudflared/releases`;

/** Its error messages name api.trycloudflare.com, which is not the tunnel. */
const QUICK_TUNNEL_URL = /https:\/\/(?!api\.)[a-z0-9-]+\.trycloudflare\.com\b/;
/** It prints the address before it connects, and the address is dead until this follows. */
const CONNECTED = 'Registered tunnel connection';
const START_SECONDS = 45;

/** The ingress rules in a user's own configuration would override `--url`, so it gets a file with none. */
function ownConfiguration(): string {
  const folder = mkdtempSync(join(tmpdir(), 'terrajam-tunnel-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const path = join(folder, 'config.yml');
  writeFileSync(path, 'no-autoupdate: true\n');
  return path;
}

/** Starts a Cloudflare quick tunnel to `localUrl` with the installed cloudflared. Settles once it is connected. */
export function startTunnel(localUrl: string): Promise<Tunnel> {
  const flags = [
    ...['--config', ownConfiguration(), '--no-autoupdate'],
    // QUIC needs UDP, which venues often block.
    ...['--protocol', 'http2'],
    // The server's own certificate does not name this device's address.
    ...(localUrl.startsWith('https:') ? ['--no-tls-verify'] : []),
  ];
  const child = spawn('cloudflared', ['tunnel', ...flags, '--url', localUrl], {
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
  });
  // Asked politely, cloudflared waits half a minute for its connections.
  const close = () => void child.kill('SIGKILL');
  process.once('exit', close);
  const ended = new Promise<void>((resolve) => child.once('close', () => resolve()));

  return new Promise((resolve, reject) => {
    let url: string | undefined;
    let [lastLine, lastError] = ['', ''];
    const fail = (message: string) => {
      clearTimeout(deadline);
      close();
      reject(new Error(message));
    };
    const failWithCause = (what: string) => {
      // What it says as it gives up has no level, unlike the lines of its log.
      const isLogLine = / (INF|WRN|DBG) /.test(` ${lastLine}`);
      fail(`cloudflared ${what}. ${isLogLine && lastError ? lastError : lastLine}`);
    };
    const deadline = setTimeout(
      () => failWithCause(`did not connect within ${START_SECONDS} seconds`),
      START_SECONDS * 1000,
    );
    child.on('error', (error: NodeJS.ErrnoException) =>
      fail(error.code === 'ENOENT' ? HOW_TO_INSTALL : `Cannot start cloudflared: ${error.message}`),
    );
    void ended.then(() => failWithCause(`stopped before it ${url ? 'connected' : 'gave an address'}`));
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on('line', (line) => {
        lastLine = line.trim() || lastLine;
        if (/\bERR /.test(line)) lastError = lastLine;
        url ??= QUICK_TUNNEL_URL.exec(line)?.[0];
        if (!url || !line.includes(CONNECTED)) return;
        clearTimeout(deadline);
        resolve({ url: `${url}/`, ended, close });
      });
    }
  });
}
