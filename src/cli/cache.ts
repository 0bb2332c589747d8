/**
 * What commands keep in the user's cache folder, so that the next need not replay a world from nothing. Anything there
 * may be deleted at any time, and a folder that cannot be read or written only makes commands slower.
 */
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { compareBytes } from '../base/bytes.js';
import { createSha256 } from '../base/native.js';
import type { WorldDoc } from '../doc/world-doc.js';
import { loadReplay, saveReplay } from '../engine/cache/saved-replay.js';
import { LiveWorld, startLocalEngine } from '../engine/live-world.js';
import { type KnownMeasures, measureChanges } from '../engine/review/measures.js';
import type { MeasuredChange } from '../engine/review/reviewer.js';
import { runSliced } from '../engine/slices.js';
import { showProgress } from './terminal.js';

const MOST_CACHE_BYTES = 512 * 2 ** 20;
/** Work is counted in runs of an edit on a tile. Less than this is as quick to do again as to store. */
const WORK_WORTH_KEEPING = 10_000;
const CHECKSUM_BYTES = 32;
const OWN_FILE = /\.(replay|measures)(\.\d+)?$/;

const folder = (): string => process.env.TERRAJAM_CACHE || envPaths('terrajam', { suffix: '' }).cache;

/** This module's bundle is named by a hash of its code and its imports, so one build never believes another's files. */
const checksumOf = (body: Uint8Array): Uint8Array =>
  createSha256()
    .update(Buffer.from(import.meta.url))
    .update(body)
    .digest();

async function readCached(name: string): Promise<Buffer | undefined> {
  const path = join(folder(), name);
  const bytes = await readFile(path).catch(() => undefined);
  const body = bytes?.subarray(CHECKSUM_BYTES);
  if (!bytes || !body || compareBytes(bytes.subarray(0, CHECKSUM_BYTES), checksumOf(body)) !== 0)
    return undefined;
  await utimes(path, new Date(), new Date()).catch(() => undefined);
  return body;
}

/** Removes the files that were used longest ago, until the rest are within the limit. */
async function trimCache(): Promise<void> {
  const paths = (await readdir(folder()))
    .filter((name) => OWN_FILE.test(name))
    .map((name) => join(folder(), name));
  const files = await Promise.all(paths.map(async (path) => ({ path, stats: await stat(path) })));
  let bytes = 0;
  for (const { path, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs))
    if ((bytes += stats.size) > MOST_CACHE_BYTES) await rm(path, { force: true });
}

async function writeCached(name: string, body: Uint8Array): Promise<void> {
  const path = join(folder(), name);
  const partial = `${path}.${process.pid}`;
  try {
    await mkdir(folder(), { recursive: true, mode: 0o700 });
    await writeFile(partial, [checksumOf(body), body]);
    await rename(partial, path);
    await trimCache();
  } catch {
    await rm(partial, { force: true }).catch(() => undefined);
  }
}

/** A world whose terrain is built, from the checkpoints that an earlier command left as far as they still hold. */
export class CachedWorld extends LiveWorld {
  private constructor(
    doc: WorldDoc,
    private readonly local: ReturnType<typeof startLocalEngine>,
  ) {
    super(doc, local);
  }

  static async open(doc: WorldDoc): Promise<CachedWorld> {
    const name = `${doc.id}.replay`;
    const saved = await readCached(name);
    const world = new CachedWorld(doc, startLocalEngine());
    showProgress(world);
    // The first pass starts once this task ends, so nothing may be awaited before the restart.
    const { main, base, planner } = world.local.calls.require();
    if (saved) {
      const resumed = loadReplay(saved, planner.plan().steps, base);
      main.restartFrom(resumed);
      resumed.close();
    }
    await world.verified();
    const bytes = base.tilesReplayed >= WORK_WORTH_KEEPING && saveReplay(main.replay, MOST_CACHE_BYTES / 2);
    if (bytes) await writeCached(name, bytes);
    return world;
  }

  /** Every change in the world with its size, oldest first. */
  async measuredChanges(): Promise<MeasuredChange[]> {
    const name = `${this.doc.id}.measures`;
    const saved = await readCached(name);
    const engine = this.local.calls;
    const { main, base } = engine.require();
    const before = saved ? (JSON.parse(saved.toString()) as KnownMeasures) : {};
    const { changes, known } = await runSliced(measureChanges(engine.log, main.replay, before));
    if (saved || base.tilesReplayed >= WORK_WORTH_KEEPING)
      await writeCached(name, Buffer.from(JSON.stringify(known)));
    return changes;
  }
}
