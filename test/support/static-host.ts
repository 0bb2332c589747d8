import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import type { Peer } from './app.js';
import { scratchFolder } from './scratch.js';
import { APP_FOLDER } from './server.js';

/** A plain file server with the built app under a sub-path, as on GitHub Pages. */
export async function startStaticHost(test) {
  const site = scratchFolder();
  const folder = join(site, 'team/jam');
  cpSync(APP_FOLDER, folder, { recursive: true });
  const server = createServer(sirv(site, { dev: true })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => server.close().closeAllConnections();
  test.after(stop);
  return { folder, stop, url: `http://127.0.0.1:${server.address().port}/team/jam/` };
}

/** The tab asked for nothing outside `appUrl`. A request that the content security policy stopped is an error. */
export function assertStayedWithin(peer: Peer, appUrl: string): void {
  assert.ok(peer.requests.includes(`${appUrl}assets/main.js`));
  const foreign = peer.requests.filter((url) => !url.startsWith(appUrl) && !/^(data|blob):/.test(url));
  assert.deepEqual([foreign, peer.errors], [[], []]);
}
