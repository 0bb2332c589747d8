/** Keeps a preset's files in a folder in step with a world, for `keep --export` and the page's linked folder alike. */
import { Signal } from '../../base/signal.js';
import { exportPinsOf } from '../../doc/kinds/export-pins.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { LiveWorld } from '../../engine/live-world.js';
import { exportFiles } from '../../formats/export/index.js';
import { memoized } from '../../formats/export/memo.js';
import type { Export, ExportOptions, Preset } from '../../formats/export/options.js';
import { ExportWriter, type Written } from './export-writer.js';
import type { Folder } from './folder.js';
import { type Activity, Follower, hasArrived } from './follower.js';
import { SceneReader } from './scene-reader.js';

/** Presence tells when a stroke ends, so the rest only gathers edits that come together. */
const PACE = { quietMs: 50, patienceMs: 1000 };
const WATCH_MS = 1000;
const RETRY_MS = 5000;

export interface LiveExportJob {
  readonly preset: Preset;
  /** They win over the world's pins. */
  readonly options?: ExportOptions & { readonly ignorePins?: boolean };
  /** Whether a file that no export of this world wrote may be replaced. */
  readonly overwrites: boolean;
}

export type ExportNews =
  | { readonly state: 'waiting' | 'exporting' }
  | ({ readonly state: 'current' } & Written & Omit<Export, 'files'>)
  | { readonly state: 'failed'; readonly error: unknown };

export class LiveExport {
  readonly news = new Signal<ExportNews>();
  private readonly world: LiveWorld;
  private readonly reader: SceneReader;
  private readonly writer: ExportWriter;
  private readonly follower: Follower;
  private timer?: ReturnType<typeof setTimeout>;
  private isStopped = false;
  /** Two writers whose files differ must not undo each other for ever, so each change allows one repair. */
  private mayRepair = true;

  /** It replays the world in the caller's thread, and exports after each change. Call `run` for the first export. */
  constructor(
    doc: WorldDoc,
    folder: Folder,
    private readonly job: LiveExportJob,
  ) {
    this.world = new LiveWorld(doc);
    this.reader = new SceneReader(this.world);
    this.writer = new ExportWriter(folder, doc.id, job.overwrites);
    this.follower = new Follower(doc, PACE, () => this.attempt());
    doc.changed.on(() => (this.mayRepair = true));
  }

  setActivity(activity: Activity): void {
    this.follower.setActivity(activity);
  }

  /** Exports now, as when something else has written to the folder. The outcome is in `news`. */
  run(): Promise<void> {
    this.mayRepair = true;
    return this.follower.run();
  }

  /** Finishes an export that is due, and stops. */
  async stop(): Promise<void> {
    this.isStopped = true;
    await this.follower.stop();
    clearTimeout(this.timer);
    this.reader.close();
    this.world.close();
  }

  private async attempt(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!hasArrived(this.world.doc)) return this.news.emit({ state: 'waiting' });
    this.news.emit({ state: 'exporting' });
    let isWriting = false;
    try {
      const { files, ...advice } = await this.makeFiles();
      isWriting = true;
      this.news.emit({ state: 'current', ...(await this.writer.write(files)), ...advice });
      this.watch();
    } catch (error) {
      this.news.emit({ state: 'failed', error });
      // A disk can be mended at any time, but a world only by an edit.
      if (isWriting) this.timer = setTimeout(() => void this.follower.run(), RETRY_MS);
    }
  }

  private async makeFiles(): Promise<Export> {
    const { preset, options: given } = this.job;
    const options = { ...(given?.ignorePins ? {} : exportPinsOf(this.world.doc.log)), ...given };
    const scene = await this.reader.read(options.region);
    return memoized(scene, preset, options, () => exportFiles(scene, preset, options));
  }

  /** Exports again if the folder is emptied, or if a checkout puts another export in it. */
  private watch(): void {
    const check = async () => {
      const disturbance = await this.writer.disturbance().catch(() => 'removed');
      // An export has started meanwhile.
      if (this.timer !== timer || this.isStopped) return;
      if (disturbance !== 'removed' && !(disturbance && this.mayRepair)) return this.watch();
      this.mayRepair = false;
      await this.follower.run();
    };
    const timer = (this.timer = setTimeout(() => void check(), WATCH_MS));
  }
}
