import type { RequestListener, ServerResponse } from 'node:http';
import { serveFolder } from './folder.js';
import type { HostInfo } from './protocol.js';

export interface Routes {
  /** The built page. Without it the server only introduces peers. */
  appFolder?: string;
  hostInfo(): HostInfo;
  health(): { ok: boolean };
}

/** The content security policy is in the page itself, where static hosts keep it too. */
const HEADERS = { 'X-Content-Type-Options': 'nosniff', 'Referrer-Policy': 'no-referrer' };

/** A file that the build has named after its hash. */
const NEVER_CHANGES = /^\/assets\/.+-[A-Z\d]{8}\.\w+$/;

function setLifetime(response: ServerResponse, path: string): void {
  if (NEVER_CHANGES.test(path)) response.setHeader('Cache-Control', 'public, max-age=31536000, immutable');
}

function reply(response: ServerResponse, status: number, body: string | object): void {
  const isText = typeof body === 'string';
  response.writeHead(status, {
    'Content-Type': isText ? 'text/plain; charset=utf-8' : 'application/json',
    'Cache-Control': 'no-store',
  });
  response.end(isText ? `${body}\n` : JSON.stringify(body));
}

/** Answers `/health` and `/host.json`, and serves the files of the app's folder and no others. */
export function handleRequests(routes: Routes): RequestListener {
  const files = routes.appFolder && serveFolder(routes.appFolder, { gzip: true, setHeaders: setLifetime });
  return (request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      return reply(response.setHeader('Allow', 'GET, HEAD'), 405, 'Only GET and HEAD are allowed.');
    }
    const [path] = (request.url ?? '').split('?');
    if (path === '/host.json') return reply(response, 200, routes.hostInfo());
    if (path === '/health') {
      const health = routes.health();
      return reply(response, health.ok ? 200 : 503, health);
    }
    const notFound = () => reply(response, 404, 'Not found.');
    if (!files) return notFound();
    files(request, response, notFound);
  };
}
