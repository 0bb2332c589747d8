/** `keep --export` and `keep --publish`: a room's world, live in an engine's project or in a running game. */
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import type { WorldDoc } from '../../doc/world-doc.js';
import type { Export, Preset } from '../../formats/export/options.js';
import { InputError } from '../../terrain/input-error.js';
import { levelOf } from '../../worker/level.js';
import { World } from '../../worker/world.js';
import { addExportFlags, type ExportFlags, withPins, writeFiles } from '../exporting.js';
import { log, warn } from '../keep-log.js';
import { counted } from '../terminal.js';
import { oneNumber } from '../values.js';
import { Feed } from './feed.js';
import { serveFeed } from './feed-server.js';
import { follow } from './follow.js';

export interface LiveOptions extends ExportFlags {
  readonly export?: string;
  readonly publish?: number;
  readonly publishHost?: string;
}

/** A stroke in progress commits a piece about every second, so a shorter rest would export in the middle of it. */
const EXPORT_PACE = { quietMs: 1250, patienceMs: 20_000 };
const FEED_PACE = { quietMs: 40, patienceMs: 200 };

export function addLiveOptions(command: Command): void {
  command
    .option('--publish <port>', 'serve a read-only feed for running games', oneNumber)
    .option(
      '--publish-host <host>',
      'the address to serve it on; 0.0.0.0 opens it to the network',
      '127.0.0.1',
    )
    .option('--export <folder>', 'keep an export up to date there; needs --for');
  addExportFlags(command);
}

export function checkLiveOptions(options: LiveOptions): void {
  if ((options.export === undefined) !== (options.for === undefined)) {
    throw new InputError('--export FOLDER and --for PRESET go together.');
  }
}

function keepExporting(
  world: World,
  folder: string,
  preset: Preset,
  flags: ExportFlags,
): () => Promise<void> {
  let last: Partial<Export> = {};
  return follow(world, EXPORT_PACE, async () => {
    const { exportLevel } = await import('../../formats/export/index.js');
    const options = withPins(world.doc, flags);
    const { files, instructions, warnings } = await exportLevel(
      await levelOf(world, options.region),
      preset,
      options,
    );
    const written = await writeFiles(folder, files);
    if (written > 0) log(`Exported ${counted(written, 'changed file')} to ${folder}.`);
    if (String(warnings) !== String(last.warnings)) for (const warning of warnings) warn(warning);
    if (instructions !== last.instructions) for (const step of instructions.split('\n')) log(step);
    last = { instructions, warnings };
  });
}

async function keepPublishing(world: World, port: number, host: string): Promise<() => Promise<void>> {
  const feed = new Feed(world);
  const server = await serveFeed(feed, port, host, fileURLToPath(new URL('../example', import.meta.url)));
  const stopFollowing = follow(world, FEED_PACE, () => feed.update());
  const shownHost = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host.includes(':') ? `[${host}]` : host;
  const url = `http://${shownHost}:${server.port}/`;
  log(`Publishing the feed at ${url} and the example game at ${url}example/`);
  return () => stopFollowing().then(() => server.close());
}

/** Starts what the options ask for, if anything. `stop` first finishes an export that is due. */
export async function startLive(doc: WorldDoc, options: LiveOptions): Promise<{ stop(): Promise<void> }> {
  if (options.publish === undefined && options.export === undefined) return { stop: () => Promise.resolve() };
  const world = new World(doc);
  const stopPublishing =
    options.publish === undefined
      ? undefined
      : await keepPublishing(world, options.publish, options.publishHost ?? '127.0.0.1');
  const stopExporting =
    options.export && options.for ? keepExporting(world, options.export, options.for, options) : undefined;
  return {
    async stop() {
      await Promise.all([stopPublishing?.(), stopExporting?.()]);
      world.close();
    },
  };
}
