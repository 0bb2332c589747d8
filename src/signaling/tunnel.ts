import { spawn } from 'node:child_process';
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
const START_SECONDS = 45;

/** Starts a Cloudflare quick tunnel to `localUrl` with the installed cloudflared, and reads its address. */
export function startTunnel(localUrl: string): Promise<Tunnel> {
  // The server's own certificate does not name this device's address.
  const tlsFlags = localUrl.startsWith('https:') ? ['--no-tls-verify'] : [];
  const child = spawn('cloudflared', ['tunnel', '--no-autoupdate', ...tlsFlags, '--url', localUrl], {
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
  });
  // Asked politely, cloudflared waits half a minute for its connections.
  const close = () => void child.kill('SIGKILL');
  process.once('exit', close);
  const ended = new Promise<void>((resolve) => child.once('close', () => resolve()));

  return new Promise((resolve, reject) => {
    let lastLine = '';
    const fail = (message: string) => {
      clearTimeout(deadline);
      close();
      reject(new Error(message));
    };
    const deadline = setTimeout(
      () => fail(`cloudflared gave no address within ${START_SECONDS} seconds. ${lastLine}`),
      START_SECONDS * 1000,
    );
    child.on('error', (error: NodeJS.ErrnoException) =>
      fail(error.code === 'ENOENT' ? HOW_TO_INSTALL : `Cannot start cloudflared: ${error.message}`),
    );
    void ended.then(() => fail(`cloudflared stopped before it gave an address. ${lastLine}`));
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on('line', (line) => {
        lastLine = line.trim() || lastLine;
        const url = QUICK_TUNNEL_URL.exec(line)?.[0];
        if (!url) return;
        clearTimeout(deadline);
        resolve({ url: `${url}/`, ended, close });
      });
    }
  });
}
