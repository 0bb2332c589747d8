import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { InputError } from '../../base/input-error.js';
import type { Reach } from '../../signaling/protocol.js';
import { listen, type RunningServer, type ServerOptions } from '../../signaling/server.js';
import { startTunnel, type Tunnel } from '../../signaling/tunnel.js';
import { declareFlags, DEFAULT_PORT, serverOptionsOf, type ServeFlags } from '../serve-options.js';
import { withExample } from '../terminal.js';

/** From dist/node, where this file is bundled. */
const APP_FOLDER = fileURLToPath(new URL('../app', import.meta.url));
const SPARE_PORTS = 20;

const REACH_LABELS: Record<Reach, string> = {
  device: 'On this device: ',
  network: 'On this network:',
  internet: 'From anywhere:  ',
};

async function listenOnFreePort(options: ServerOptions, spares: number): Promise<RunningServer> {
  try {
    return await listen(options);
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    const { host, port } = options;
    if (code === 'EADDRINUSE') {
      if (spares > 0) return listenOnFreePort({ ...options, port: port + 1 }, spares - 1);
      throw new InputError(`Port ${port} is in use. Stop what uses it, or choose another with --port.`);
    }
    if (code === 'EACCES')
      throw new InputError(`Port ${port} is not open to you. Choose another with --port.`);
    if (code === 'EADDRNOTAVAIL' || syscall === 'getaddrinfo') {
      throw new InputError(`--host ${host} is not an address of this device.`);
    }
    throw error;
  }
}

async function openTunnel(server: RunningServer): Promise<Tunnel> {
  console.error('Starting a cloudflared quick tunnel…');
  const nearest = server.addresses().at(-1)!;
  try {
    const tunnel = await startTunnel(nearest.url.replace('//localhost', '//127.0.0.1').replace(/\/$/, ''));
    server.publicUrl = tunnel.url;
    return tunnel;
  } catch (error) {
    await server.close();
    throw error;
  }
}

async function serve(flags: ServeFlags): Promise<void> {
  const options = { ...serverOptionsOf(flags), appFolder: APP_FOLDER, log: console.error };
  const server = await listenOnFreePort(options, flags.port === undefined ? SPARE_PORTS : 0);
  if (flags.port === undefined && server.port !== DEFAULT_PORT) {
    console.error(`Port ${DEFAULT_PORT} is in use. A browser keeps its worlds apart for each port.`);
  }
  server.publicUrl = flags.publicUrl;

  let tunnel: Tunnel | undefined;
  let isStopping = false;
  const stop = () => {
    isStopping = true;
    tunnel?.close();
    void Promise.all([server.close(), tunnel?.ended]).then(() => process.exit(0));
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);

  if (flags.public) tunnel = await openTunnel(server);
  void tunnel?.ended.then(() => {
    server.publicUrl = undefined;
    if (!isStopping)
      console.error('The tunnel has closed, and its link no longer works. Still serving here.');
  });

  const links = server.addresses().map(({ url, reach }) => `  ${REACH_LABELS[reach]} ${url}`);
  const place = flags.redis === undefined ? flags.mailbox : 'Redis, where the instances share it';
  const mailbox = flags.mailbox === undefined ? [] : [`The mailbox is kept in ${place}.`];
  console.log(['Terrajam is running.', ...links.reverse(), ...mailbox, 'Press Ctrl-C to stop.'].join('\n'));
}

export default function define(command: Command): void {
  declareFlags(command)
    .description('serve the editor and introduce peers, on one port')
    .addHelpText('after', withExample('serve --port 5000'))
    .action(serve);
}
