/** `keep --export` and `keep --publish`: a room's world, live in an engine's project or in a running game. */
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { InputError, messageOf } from '../../base/input-error.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { watchActivity } from '../../editor/exchange/room-activity.js';
import { LiveWorld } from '../../engine/live-world.js';
import { Follower, hasArrived } from '../../exchange/live/follower.js';
import type { AnyRoom } from '../../room/watch/watch-room.js';
import { addExportFlags, type ExportFlags } from '../exporting.js';
import { port, somePath } from '../values.js';
import type { ExportThread } from './export-thread.js';
import { serveFeed } from './feed-server.js';
import { Feed } from './feed.js';
import { log, warn } from './room-log.js';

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
  let lastProblem = '';
  const follower = new Follower(doc, FEED_PACE, async () => {
    const problem = hasArrived(doc) ? await feed.update().then(() => '', messageOf) : '';
    if (problem && problem !== lastProblem) warn(problem);
    lastProblem = problem;
  });
  void follower.run();
  const shownHost = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host.includes(':') ? `[${host}]` : host;
  const url = `http://${shownHost}:${server.port}/`;
  log(`Publishing the feed at ${url} and the example game at ${url}example/`);
  return async () => {
    await follower.stop();
    await server.close();
    world.close();
  };
}

export interface LiveServices {
  /** Lets exports wait for the room's strokes to end. */
  watch(room: AnyRoom): void;
  /** First finishes an export that is due. */
  stop(): Promise<void>;
}

/** Starts what the options ask for, if anything. */
export async function startLive(doc: WorldDoc, options: LiveOptions): Promise<LiveServices> {
  const { publish, publishHost = '127.0.0.1', export: folder, for: preset } = options;
  const stopPublishing = publish === undefined ? undefined : await keepPublishing(doc, publish, publishHost);
  let thread: ExportThread | undefined;
  if (folder !== undefined && preset !== undefined) {
    const { exportInThread } = await import('./export-thread.js');
    thread = exportInThread(doc, { folder, preset, flags: options });
  }
  return {
    watch: (room) => void (thread && watchActivity({ doc, room }, thread.setActivity)),
    stop: async () => void (await Promise.all([stopPublishing?.(), thread?.stop()])),
  };
}
