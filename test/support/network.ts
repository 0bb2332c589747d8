/** Ways to break or slow the network between real programs. */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { needs } from './server.js';
import { until } from './until.js';

const hasOwnNetwork = Boolean(process.env.TERRAJAM_OWN_NETWORK);

/** Options for a test that changes the network. It runs only in the namespace that scripts/test.mjs makes. */
export const needsOwnNetwork = (...programs: string[]) =>
  hasOwnNetwork ? needs('ip', 'nft', ...programs) : { skip: 'needs a network namespace of its own (Linux)' };

function change(program: string, line: string) {
  if (!hasOwnNetwork) throw new Error(`Refusing to run ${program} on the machine's own network.`);
  execFileSync(program, line.split(' '));
}

/** Applies nftables rules to arriving packets, so that the sender notices nothing. Returns what lifts them. */
export function filterPackets(test, ...rules: string[]): () => void {
  change('nft', 'add table inet terrajam');
  change('nft', 'add chain inet terrajam input { type filter hook input priority 0 ; }');
  for (const rule of rules) change('nft', `add rule inet terrajam input ${rule}`);
  let isLifted = false;
  const lift = () => {
    if (!isLifted) change('nft', 'delete table inet terrajam');
    isLifted = true;
  };
  test.after(lift);
  return lift;
}

/** Gives the namespace an address that is not loopback, and a default route that leads nowhere. */
export function addLan(test): string {
  const address = '192.168.77.2';
  change('ip', 'link add name lan0 type veth peer name lan1');
  test.after(() => change('ip', 'link delete dev lan0'));
  change('ip', `address add ${address}/24 dev lan0`);
  for (const name of ['lan0', 'lan1']) {
    // An IPv6 address would appear a second or two later, and Chromium drops its requests when the network changes.
    change('ip', `link set dev ${name} addrgenmode none`);
    change('ip', `link set dev ${name} up`);
  }
  change('ip', 'route add default via 192.168.77.1 dev lan0');
  return address;
}

/** One peer's way to a server on loopback. It can be shut, and delays what passes by `delayMs` each way. */
export async function startGate(port: number, delayMs = 0) {
  const sockets = new Set<Socket>();
  let isOpen = true;
  const forward = (from: Socket, to: Socket) => {
    const later = (act) => (delayMs > 0 ? setTimeout(act, delayMs) : act());
    sockets.add(from.setNoDelay());
    from.on('data', (bytes) => later(() => to.write(bytes)));
    from.on('error', () => {});
    from.on('close', () => (sockets.delete(from), later(() => to.end())));
  };
  const gate = createServer((near) => {
    if (!isOpen) return near.destroy();
    const far = connect(port, '127.0.0.1');
    forward(near, far);
    forward(far, near);
  }).listen(0, '127.0.0.1');
  await once(gate, 'listening');
  const shut = () => {
    isOpen = false;
    for (const socket of sockets) socket.destroy();
  };
  return {
    url: `http://127.0.0.1:${gate.address().port}/`,
    shut,
    open: () => void (isOpen = true),
    close: () => void (shut(), gate.close()),
  };
}

/** Waits until each page has a link of this kind to `others` peers, by default to the other pages. */
export const pagesLinked = (kind: 'direct' | 'relayed', pages, others = pages.length - 1) =>
  until(`all links are ${kind}`, async () => {
    const summaries = await Promise.all(pages.map((page) => page.info()));
    return summaries.every(
      ({ peers }) => peers.length === others && peers.every(({ link }) => link === kind),
    );
  });

/** Software rendering is what costs time in these tests. */
export const SMALL_WINDOW = { defaultViewport: { width: 360, height: 300 } };
