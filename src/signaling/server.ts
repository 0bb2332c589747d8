import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import type { AddressInfo, Socket } from 'node:net';
import { WebSocketServer } from 'ws';
import { addressesOf } from './addresses.js';
import { connectRedis, type RedisBus } from './bus.js';
import { Hub, type HubStats } from './hub.js';
import type { IceSettings } from './ice.js';
import { FolderStore } from './mailbox/folder-store.js';
import { expiryIntervalMs, Mailbox, type MailboxLimits } from './mailbox/mailbox.js';
import { RedisStore } from './mailbox/redis-store.js';
import {
  SIGNALING_LIMITS,
  PROTOCOL_VERSION,
  reachOf,
  type Address,
  type SignalingLimits,
} from './protocol.js';
import { handleRequests } from './routes.js';
import { Sockets } from './sockets.js';

export interface ServerOptions extends IceSettings {
  host: string;
  /** 0 takes any free port. */
  port: number;
  appFolder?: string;
  /** In PEM. */
  tls?: { cert: Buffer; key: Buffer };
  redisUrl?: string;
  /** Keeps sealed parcels in the folder, or in Redis where there is one. Without it nothing is stored. */
  mailbox?: { folder: string; limits?: Partial<MailboxLimits> };
  /** Asks pages for as few messages as they can send, as the Cloudflare adapter does. */
  isMetered?: boolean;
  limits?: Partial<SignalingLimits>;
  /** A socket that answers no ping for this long is disconnected. */
  heartbeatMs?: number;
  log?: (line: string) => void;
}

export interface RunningServer {
  readonly port: number;
  /** The address of a proxy or tunnel in front of the server. Share prefers it to all others. */
  publicUrl: string | undefined;
  /** Widest reach first. Read anew each time, since a laptop changes networks. */
  addresses(): Address[];
  stats(): HubStats & Sockets['counts'];
  /** Stops accepting, tells every page that the server is going away, and lets downloads finish. */
  close(): Promise<void>;
}

const GOING_AWAY = 1001;
const CLOSE_GRACE_MS = 2000;

async function openMailbox({ mailbox, log }: ServerOptions, bus?: RedisBus): Promise<Mailbox | undefined> {
  if (!mailbox) return undefined;
  const store = bus ? new RedisStore(bus.command) : await FolderStore.open(mailbox.folder);
  const opened = new Mailbox(store, { limits: mailbox.limits, log });
  await opened.expire();
  return opened;
}

/** Serves the app, and signaling on a WebSocket at any path, on one port. */
export async function listen(options: ServerOptions): Promise<RunningServer> {
  const { host, appFolder, tls, redisUrl, heartbeatMs = 20_000, log = () => {} } = options;
  const limits = { ...SIGNALING_LIMITS, ...options.limits };
  const http = tls ? createHttpsServer(tls) : createHttpServer();
  const bus = redisUrl === undefined ? undefined : await connectRedis(redisUrl, log);
  const mailbox = await openMailbox(options, bus);
  const hub = new Hub({ limits, ice: options, relay: bus, mailbox, isMetered: options.isMetered });
  const sockets = new Sockets(hub, limits);
  const webSockets = new WebSocketServer({
    noServer: true,
    maxPayload: limits.messageBytes,
    autoPong: false,
  });
  const connections = new Set<Socket>();

  http.maxConnections = limits.sockets;
  http.on('connection', (connection: Socket) => {
    connections.add(connection);
    connection.on('close', () => connections.delete(connection));
  });
  http.on('upgrade', (request, connection, head) =>
    webSockets.handleUpgrade(request, connection, head, (socket) => sockets.admit(socket)),
  );
  http.on(
    'request',
    handleRequests({
      appFolder,
      hostInfo: () => ({ version: PROTOCOL_VERSION, signaling: 'signal', addresses: server.addresses() }),
      health: () => ({ ok: bus?.isUp ?? true, ...server.stats() }),
    }),
  );
  try {
    await once(http.listen({ host, port: options.port, backlog: 4096 }), 'listening');
  } catch (error) {
    bus?.close();
    throw error;
  }
  http.on('error', (error) => log(`Could not accept a connection: ${error.message}`));
  const heartbeat = setInterval(() => sockets.sweep(), heartbeatMs);
  const expiry = mailbox && setInterval(() => void mailbox.expire(), expiryIntervalMs(mailbox.limits));

  async function stop(): Promise<void> {
    clearInterval(heartbeat);
    clearInterval(expiry);
    const closed = new Promise((resolve) => http.close(resolve));
    webSockets.close();
    for (const socket of webSockets.clients) socket.close(GOING_AWAY, 'The server is stopping.');
    const cutOff = setTimeout(
      () => connections.forEach((connection) => connection.destroy()),
      CLOSE_GRACE_MS,
    );
    await closed;
    clearTimeout(cutOff);
    bus?.close();
  }

  let stopped: Promise<void> | undefined;
  const server: RunningServer = {
    port: (http.address() as AddressInfo).port,
    publicUrl: undefined,
    addresses() {
      const own = addressesOf({ scheme: tls ? 'https' : 'http', host, port: server.port });
      return server.publicUrl ? [{ url: server.publicUrl, reach: reachOf(server.publicUrl) }, ...own] : own;
    },
    stats: () => ({ ...hub.stats(), ...sockets.counts }),
    close: () => (stopped ??= stop()),
  };
  return server;
}
