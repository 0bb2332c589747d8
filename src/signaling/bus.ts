import { randomBytes } from 'node:crypto';
import type { ServerRelay } from './hub.js';
import type { RedisCommand } from './mailbox/redis-store.js';

export interface RedisBus extends ServerRelay {
  readonly isUp: boolean;
  /** Rejects at once while Redis is down. */
  readonly command: RedisCommand;
  close(): void;
}

const CHANNEL_PREFIX = 'terrajam:1:';
const INSTANCE_ID_BYTES = 8;
const RECONNECT_MS = 500;
/** A frozen Redis keeps its connections open, so it is pinged this often, and is down while an answer is late. */
const PING_MS = 500;
const LATE_MS = 2000;
/** Messages waiting for a stalled Redis; later ones are dropped, and peers make up for them. */
const MAX_QUEUED_BYTES = 64 * 1024 * 1024;

/** A bus over Redis or Valkey pub/sub. Rejects if the first connection fails; reconnects after that. */
export async function connectRedis(url: string, log: (line: string) => void): Promise<RedisBus> {
  const { createClient, RESP_TYPES } = await import('@redis/client');
  let hasConnected = false;
  const reconnectStrategy = (_retries: number, cause: Error) => (hasConnected ? RECONNECT_MS : cause);
  const publisher = createClient({ url, socket: { reconnectStrategy }, disableOfflineQueue: true });
  const subscriber = createClient({ url, socket: { reconnectStrategy } });
  const clients = [publisher, subscriber];
  const isConnected = () => clients.every((client) => client.isReady);
  let beatsWaited = 0;
  const isUp = () => isConnected() && beatsWaited * PING_MS < LATE_MS;
  const ignore = () => {};

  let wasUp = true;
  const reportChange = () => {
    if (!hasConnected || wasUp === isUp()) return;
    wasUp = isUp();
    log(wasUp ? 'Redis is back.' : 'Redis is unreachable; peers on other instances cannot be introduced.');
  };
  const heartbeat = setInterval(() => {
    reportChange();
    if (!isConnected() || beatsWaited++ > 0) return;
    void Promise.allSettled(clients.map((client) => client.ping())).then(() => (beatsWaited = 0));
  }, PING_MS);
  const close = () => {
    clearInterval(heartbeat);
    clients.forEach((client) => client.isOpen && client.destroy());
  };
  for (const client of clients) client.on('error', reportChange).on('ready', reportChange);
  try {
    for (const client of clients) await client.connect();
  } catch (cause) {
    close();
    throw new Error(`Cannot connect to Redis at ${new URL(url).host}: ${(cause as Error).message}`, {
      cause,
    });
  }
  hasConnected = true;

  const instance = randomBytes(INSTANCE_ID_BYTES);
  const listeners = new Map<string, (message: Uint8Array) => void>();
  const receive = (message: Buffer, channel: Buffer) => {
    if (instance.equals(message.subarray(0, INSTANCE_ID_BYTES))) return;
    listeners.get(channel.toString().slice(CHANNEL_PREFIX.length))?.(message.subarray(INSTANCE_ID_BYTES));
  };
  // Subscriptions change one at a time, and a message waits for those asked for before it: else the answer to an
  // announcement could arrive before this instance listens.
  let subscribed: Promise<unknown> = Promise.resolve();
  const settle = (topic: string) => {
    const channel = CHANNEL_PREFIX + topic;
    subscribed = subscribed
      .then(() =>
        listeners.has(topic) ? subscriber.subscribe(channel, receive, true) : subscriber.unsubscribe(channel),
      )
      .catch(ignore);
  };
  // The client renews its subscriptions, but not one that was under way when the connection broke.
  subscriber.on('ready', () => listeners.forEach((_listener, topic) => settle(topic)));
  let queuedBytes = 0;

  return {
    get isUp() {
      return isUp();
    },
    subscribe(topic, listener) {
      listeners.set(topic, listener);
      settle(topic);
    },
    unsubscribe(topic) {
      listeners.delete(topic);
      settle(topic);
    },
    publish(topic, message) {
      if (!isConnected() || queuedBytes > MAX_QUEUED_BYTES) return;
      queuedBytes += message.length;
      void subscribed
        .then(() => publisher.publish(CHANNEL_PREFIX + topic, Buffer.concat([instance, message])))
        .catch(ignore)
        .finally(() => (queuedBytes -= message.length));
    },
    command: (words) =>
      isUp()
        ? publisher.sendCommand(words, { typeMapping: { [RESP_TYPES.BLOB_STRING]: Buffer } })
        : Promise.reject(new Error('Redis is unreachable.')),
    close,
  };
}
