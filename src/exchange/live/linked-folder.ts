/** A project folder that the page keeps up to date: a preset's export, and the world file. It lives in a Worker. */
import { messageOf } from '../../base/input-error.js';
import { WorldDoc } from '../../doc/world-doc.js';
import type { Preset } from '../../formats/export/options.js';
import { BrowserFolder, FolderError, type Need } from './browser-folder.js';
import type { Activity } from './follower.js';
import { chooseWorldFile, LinkedWorldFile } from './linked-world-file.js';
import { type ExportNews, LiveExport } from './live-export.js';
import { addPart, type WorldPart } from './world-copy.js';

const WATCH_MS = 1000;
const RETRY_MS = 5000;
/** Saving a large world holds up the next export, so it rests this many times as long as it took. */
const REST_FACTOR = 4;

export interface LinkJob {
  readonly handle: FileSystemDirectoryHandle;
  readonly preset: Preset;
  readonly worldId: string;
  readonly parts: readonly WorldPart[];
  /** The world file's name, once it has been chosen. */
  readonly worldFile?: string;
  /** What a new world file is named after. */
  readonly stem: string;
}

export interface Problem {
  readonly message: string;
  readonly need?: Need;
}

export interface LinkStatus {
  /** The export's. It is `current` once the world file is saved too, or cannot be. */
  readonly state: ExportNews['state'];
  /** What stops the export, or else the world file. */
  readonly problem?: Problem;
  readonly worldFile?: string;
  /** Those of the last export. */
  readonly instructions?: string;
  readonly warnings?: readonly string[];
}

const problemOf = (error: unknown): Problem => ({
  message: messageOf(error),
  need: error instanceof FolderError ? error.need : undefined,
});

export class LinkedFolder {
  private readonly doc: WorldDoc;
  private readonly folder: BrowserFolder;
  private readonly live: LiveExport;
  private file?: LinkedWorldFile;
  private fileProblem?: Problem;
  private news: ExportNews = { state: 'exporting' };
  private exported?: Pick<LinkStatus, 'instructions' | 'warnings'>;
  /** The file is saved after an export, so that it never delays one, nor is written in the middle of a stroke. */
  private isSaveDue = false;
  private restUntilMs = 0;
  private fileWork: Promise<void>;
  private timer?: ReturnType<typeof setTimeout>;
  private reported = '';

  constructor(
    private readonly job: LinkJob,
    private readonly onStatus: (status: LinkStatus) => void,
    private readonly onMerged: (part: WorldPart) => void,
  ) {
    this.doc = new WorldDoc(job.worldId);
    for (const part of job.parts) addPart(this.doc, part);
    this.folder = new BrowserFolder(job.handle);
    this.live = new LiveExport(this.doc, this.folder, { preset: job.preset, overwrites: false });
    this.live.news.on((news) => this.hear(news));
    // The folder's file may be ahead of this device, and the first export should not set the game back.
    this.fileWork = this.tendFile().then(() => void this.live.run());
  }

  add(part: WorldPart): void {
    addPart(this.doc, part);
  }

  setActivity(activity: Activity): void {
    this.live.setActivity(activity);
  }

  /** Finishes what is due, and stops. */
  async stop(): Promise<void> {
    await this.live.stop();
    this.restUntilMs = 0;
    await this.tendFileSoon();
    clearTimeout(this.timer);
  }

  private hear(news: ExportNews): void {
    // A problem stays in view while the export is tried again.
    if (news.state !== 'exporting' || this.news.state !== 'failed') this.news = news;
    if (news.state === 'current')
      this.exported = { instructions: news.instructions, warnings: news.warnings };
    if (news.state !== 'exporting') {
      // A folder that has refused every export gets no new file either.
      this.isSaveDue = this.exported !== undefined || this.file?.stamp !== undefined;
      void this.tendFileSoon();
    }
    this.report();
  }

  private tendFileSoon(): Promise<void> {
    return (this.fileWork = this.fileWork.then(() => this.tendFile()));
  }

  private async tendFile(): Promise<void> {
    const { folder, doc, job } = this;
    try {
      const name = this.file?.name ?? job.worldFile ?? (await chooseWorldFile(folder, doc.id, job.stem));
      const file = (this.file ??= new LinkedWorldFile(folder, name, doc, this.onMerged));
      // Whatever wrote the file, a checkout for one, may have changed the export too.
      if (await file.takeIn()) void this.live.run();
      if (this.isSaveDue && file.isBehind && performance.now() >= this.restUntilMs) await this.save(file);
      if (!file.isBehind) [this.isSaveDue, this.fileProblem] = [false, undefined];
    } catch (error) {
      this.fileProblem = problemOf(error);
    }
    this.report();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.tendFileSoon(), WATCH_MS);
  }

  private async save(file: LinkedWorldFile): Promise<void> {
    const startMs = performance.now();
    this.restUntilMs = startMs + RETRY_MS;
    await file.save();
    this.restUntilMs = performance.now() + REST_FACTOR * (performance.now() - startMs);
    this.fileProblem = undefined;
  }

  private report(): void {
    const { news, fileProblem } = this;
    const isSaving = news.state === 'current' && this.isSaveDue && !fileProblem;
    const status: LinkStatus = {
      state: isSaving ? 'exporting' : news.state,
      problem: news.state === 'failed' ? problemOf(news.error) : fileProblem,
      worldFile: this.file?.name,
      ...this.exported,
    };
    if (this.reported !== (this.reported = JSON.stringify(status))) this.onStatus(status);
  }
}
