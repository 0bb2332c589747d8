/** `keep --export` and `keep --publish`: a room's world, live in an engine's project or in a running game. */
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { InputError } from '../../base/input-error.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { LiveWorld } from '../../engine/live-world.js';
import { addExportFlags, type ExportFlags } from '../exporting.js';
import { port, somePath } from '../values.js';
import { serveFeed } from './feed-server.js';
import { Feed } from './feed.js';
import { follow } from './follow.js';
import { log } from './room-log.js';

export interface LiveOptions extends ExportFlags {
  readonly export?: string;
  readonly publish?: number;
  readonly publishHost?: string;
}

const FEED_PACE = { quietMs: 40, patienceMs: 200 };

export function addLiveOptions(command: Command): void {
  command
    .option('--publish <port>', 'serve a read-only feed for running games', port)
    .option(
      '--publish-host <host>',
      'the address to serve it on; 0.0.0.0 opens it to the network',
      '127.0.0.1',
    )
    .option('--export <folder>', 'keep an export up to date there; needs --for', somePath);
  addExportFlags(command);
}

export function checkLiveOptions(options: LiveOptions): void {
  if ((options.export === undefined) !== (options.for === undefined)) {
    throw new InputError('--export FOLDER and --for PRESET go together.');
  }
}

async function keepPublishing(doc: WorldDoc, port: number, host: string): Promise<() => Promise<void>> {
  const world = new LiveWorld(doc);
  const feed = new Feed(world);
  const server = await serveFeed(feed, port, host, fileURLToPath(new URL('../example', import.meta.url)));
  const stopFollowing = follow(world, FEED_PACE, () => feed.update());
  const shownHost = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host.includes(':') ? `[${host}]` : host;
  const url = `http://${shownHost}:${server.port}/`;
  log(`Publishing the feed at ${url} and the example game at ${url}example/`);
  return async () => {
    await stopFollowing();
    await server.close();
    world.close();
  };
}

/** Starts what the options ask for, if anything. `stop` first finishes an export that is due. */
export async function startLive(doc: WorldDoc, options: LiveOptions): Promise<{ stop(): Promise<void> }> {
  const { publish, publishHost = '127.0.0.1', export: folder, for: preset } = options;
  const stops: (() => Promise<void>)[] = [];
  if (publish !== undefined) stops.push(await keepPublishing(doc, publish, publishHost));
  if (folder !== undefined && preset !== undefined) {
    const { exportInThread } = await import('./export-thread.js');
    stops.push(exportInThread(doc, { folder, preset, flags: options }));
  }
  return { stop: async () => void (await Promise.all(stops.map((stop) => stop()))) };
}
