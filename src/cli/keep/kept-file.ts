import { constants, existsSync, unwatchFile, watchFile } from 'node:fs';
import { access, mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf } from '../../base/input-error.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { fileError } from '../file-error.js';
import { mergeExisting, readFileBytes, saveWorld } from '../files.js';
import { checkReplaceable } from '../replace-files.js';
import { stampOf } from './node-folder.js';
import { log, warn } from './room-log.js';

const GATHER_MS = 300;
const RETRY_MS = 5000;
const WATCH_MS = 1000;
/** Packing a large world holds the thread, so the keeper rests this many times as long as it took to save. */
const REST_FACTOR = 4;

async function checkWritable(path: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await access(dirname(path), constants.W_OK);
    await checkReplaceable(path);
  } catch (error) {
    throw fileError('write', path, error);
  }
}

/** A document that is saved to its file as it changes, and takes in what other commands write there. */
export class KeptFile {
  private isDirty = false;
  private timer: NodeJS.Timeout | undefined;
  private work: Promise<void> = Promise.resolve();
  private restUntil = 0;
  private savedVersion: string | undefined = '';
  private problem: string | undefined;
  private readonly stops: (() => void)[];

  private constructor(
    private readonly path: string,
    private readonly doc: WorldDoc,
    /** Applies only until the file is this world's. */
    private force: boolean,
  ) {
    const changed = () => this.saveSoon();
    const onFileChange = () => void (this.work = this.work.then(() => this.takeIn()));
    watchFile(path, { interval: WATCH_MS }, onFileChange);
    this.stops = [
      doc.changed.on(changed),
      doc.assets.added.on(changed),
      () => unwatchFile(path, onFileChange),
    ];
  }

  /** Resumes from the file, if there is one. Throws an InputError if it is another world's, or cannot be written. */
  static async open(path: string, doc: WorldDoc, force: boolean): Promise<KeptFile> {
    const isResumed = existsSync(path) && mergeExisting(path, doc, await readFileBytes(path), force);
    await checkWritable(path);
    if (isResumed) log(`Resumed from ${path}.`);
    return new KeptFile(path, doc, force && !isResumed);
  }

  /** Saves whatever is not yet saved, and rejects if it cannot. */
  async stop(): Promise<void> {
    for (const stop of this.stops) stop();
    await this.work;
    clearTimeout(this.timer);
    await this.save();
  }

  private saveSoon(): void {
    this.isDirty = true;
    const start = () => {
      this.timer = undefined;
      this.work = this.work.then(() => this.save()).catch((error) => this.retry(messageOf(error)));
    };
    this.timer ??= setTimeout(start, Math.max(GATHER_MS, this.restUntil - performance.now()));
  }

  private retry(problem: string): void {
    if (problem !== this.problem) warn(`${problem} The keeper holds the edits and keeps trying.`);
    this.problem = problem;
    this.restUntil = performance.now() + RETRY_MS;
    this.saveSoon();
  }

  private async save(): Promise<void> {
    const { creation, creationProblem } = this.doc.log;
    if (!this.isDirty || !(creation ?? creationProblem)) return;
    this.isDirty = false;
    const start = performance.now();
    await saveWorld(this.path, this.doc, { force: this.force });
    this.restUntil = performance.now() + REST_FACTOR * (performance.now() - start);
    [this.force, this.problem] = [false, undefined];
    this.savedVersion = await stampOf(this.path);
    log(`Saved ${this.path}.`);
  }

  private async takeIn(): Promise<void> {
    if ((await stampOf(this.path)) === this.savedVersion) return;
    // Saving merges the file first, and puts back whatever an older copy in its place lacks.
    this.saveSoon();
  }
}
