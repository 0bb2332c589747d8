/** Serves the feed over HTTP, read-only, to games on any origin. It knows nothing of the room. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError, messageOf } from '../../base/input-error.js';
import { FEED_DESCRIPTION } from '../../formats/export/feed.js';
import { extensionOf } from '../../formats/files.js';
import { serveFolder } from '../../signaling/folder.js';
import type { Feed, FeedEvent } from './feed.js';

const MAX_LISTENERS = 256;
const HEARTBEAT_MS = 15_000;
/** A listener that has left this much unread is dropped; it catches up when it connects again. */
const MAX_UNREAD_BYTES = 256 * 1024;

const OPEN_TO_ALL = {
  'access-control-allow-origin': '*',
  'access-control-allow-headers': 'if-none-match',
  'access-control-expose-headers': 'etag',
  'cache-control': 'no-cache',
  'x-content-type-options': 'nosniff',
};

const TYPES: Record<string, string> = {
  json: 'application/json',
  png: 'image/png',
  jpg: 'image/jpeg',
  glb: 'model/gltf-binary',
};

const refuse = (response: ServerResponse, status: number, why: string, headers = {}) =>
  void response
    .writeHead(status, { ...OPEN_TO_ALL, ...headers, 'content-type': 'text/plain' })
    .end(`${why}\n`);

const eventText = (event: FeedEvent) => `event: change\ndata: ${JSON.stringify(event)}\n\n`;

function sendResource(
  feed: Feed,
  path: string,
  wanted: string | null,
  request: IncomingMessage,
  response: ServerResponse,
) {
  if (!feed.version) return refuse(response, 503, 'The world has not arrived yet.', { 'retry-after': '1' });
  const resource = feed.resources.get(path);
  if (!resource)
    return refuse(response, 404, `There is no such file. The feed starts at /${FEED_DESCRIPTION}.`);
  if (wanted && wanted !== resource.version)
    return refuse(response, 410, `That version is gone; read /${FEED_DESCRIPTION} again.`);
  const headers = { ...OPEN_TO_ALL, etag: `"${resource.version}"` };
  if (request.headers['if-none-match']?.includes(headers.etag))
    return void response.writeHead(304, headers).end();
  const type = TYPES[extensionOf(path)] ?? 'application/octet-stream';
  response
    .writeHead(200, { ...headers, 'content-type': type, 'content-length': resource.bytes.length })
    .end(resource.bytes);
}

export interface FeedServer {
  readonly port: number;
  close(): Promise<void>;
}

/** `pages` is a folder whose files are served under /example/. */
export async function serveFeed(feed: Feed, port: number, host: string, pages?: string): Promise<FeedServer> {
  const listeners = new Set<ServerResponse>();
  const tell = (text: string) => {
    for (const listener of listeners) {
      if (listener.writableLength > MAX_UNREAD_BYTES) listener.destroy();
      else listener.write(text);
    }
  };
  const listen = (response: ServerResponse) => {
    if (listeners.size >= MAX_LISTENERS)
      return refuse(response, 503, `At most ${MAX_LISTENERS} games can listen.`);
    response.writeHead(200, {
      ...OPEN_TO_ALL,
      'content-type': 'text/event-stream',
      'x-accel-buffering': 'no',
    });
    response.write(feed.version ? eventText({ version: feed.version, blocks: [] }) : ':\n\n');
    listeners.add(response.on('close', () => listeners.delete(response)));
  };
  const example = pages && existsSync(pages) ? serveFolder(pages) : undefined;

  const server = createServer((request, response) => {
    const [path, query] = (request.url ?? '/').slice(1).split('?');
    const allow = 'GET, HEAD, OPTIONS';
    if (request.method === 'OPTIONS') response.writeHead(204, { ...OPEN_TO_ALL, allow }).end();
    else if (request.method !== 'GET' && request.method !== 'HEAD')
      refuse(response, 405, 'The feed is read-only.', { allow });
    else if (path === 'events') listen(response);
    else if (example && path.startsWith('example/')) {
      request.url = path.slice('example'.length);
      example(request, response, () => refuse(response, 404, 'The example has no such file.'));
    } else
      sendResource(feed, path || FEED_DESCRIPTION, new URLSearchParams(query).get('v'), request, response);
  });
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    throw new InputError(
      `--publish: cannot listen on ${host}:${port}: ${isTaken ? 'the port is in use' : messageOf(error)}.`,
    );
  }
  const heartbeat = setInterval(() => tell(':\n\n'), HEARTBEAT_MS);
  const unsubscribe = feed.changed.on((event) => tell(eventText(event)));
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      clearInterval(heartbeat);
      unsubscribe();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
