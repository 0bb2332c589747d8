/** The export dialog's state, and what each of its controls does. */
import { clamp } from '../../base/clamp.js';
import { type ExportPins, exportPinsOf, pinExport } from '../../doc/kinds/export-pins.js';
import { draftsOf } from '../../doc/review/drafts.js';
import { versionsOf } from '../../doc/review/versions.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { type FormatsRunner, handOver } from '../../exchange/worker/formats-client.js';
import type { FormatsService } from '../../exchange/worker/formats-service.js';
import type { ExportScene, Framing, Region } from '../../formats/export-scene.js';
import type { ExportOptions, Target } from '../../formats/export/options.js';
import { JobForm } from './job-form.js';

/** A dragged region snaps to this many cells. */
const SNAP_CELLS = 8;
/** The land is read again once edits have paused this long. The pieces of one stroke come closer together. */
const PAUSE_MS = 1500;

/** What an export needs of the page. */
export interface ExportHost {
  readonly doc: WorldDoc;
  readonly mayEdit: () => boolean;
  /** The world as it is now, at a named version or with a draft, whose replay ends when the signal aborts. */
  readonly sceneAt: (version: string | undefined, signal: AbortSignal) => Promise<ExportScene>;
  /** Hands the file to the user, and gives its name. */
  readonly save: (target: Target, bytes: Uint8Array, version: string | undefined) => string;
  readonly rememberTarget: (target: Target) => void;
}

export class ExportForm extends JobForm {
  options: ExportOptions;
  overview?: ReturnType<FormatsService['previewScene']>;
  advice?: ReturnType<FormatsService['planExport']>;
  /** The name of the file that was just saved. */
  downloaded?: string;
  /** The id of a named version or of a draft, or undefined for the world as it is now. */
  version?: string;
  private readonly cell: number;
  isExporting = false;
  /** What the user set. The rest of the framing follows the pins and the land. */
  private chosen: Framing = {};
  /** Whether the region and the heights follow the land although they are pinned. */
  private fitsLand = false;
  private wantsPins?: boolean;
  /** Settles once the service holds the land that was last asked for. */
  private survey?: Promise<void>;
  private surveys = 0;
  private pause?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly host: ExportHost,
    client: FormatsRunner,
    public target: Target,
  ) {
    super(client);
    this.cell = host.doc.creation!.cell;
    this.options = { fit: 'pad', error: this.cell / 20 };
    const stops = [host.doc.changed, host.doc.assets.added].map((news) => news.on(() => this.follow()));
    this.signal.addEventListener('abort', () => {
      for (const stop of stops) stop();
      clearTimeout(this.pause);
    });
  }

  get mayEdit(): boolean {
    return this.host.mayEdit();
  }

  /** What can be exported besides the world as it is now: the named versions, and the drafts that wait. */
  get versions(): readonly { id: string; name: string }[] {
    const { log } = this.host.doc;
    const drafts = draftsOf(log).filter(({ id, state }) => state === 'open' || id === this.version);
    return [...versionsOf(log), ...drafts.map(({ id, title }) => ({ id, name: `Draft: ${title}` }))];
  }

  /** Undefined until the land has been read. */
  get framing(): Required<Framing> | undefined {
    if (!this.overview) return undefined;
    const { fitted } = this.overview;
    const { region, heightRange } = fitted;
    return { ...fitted, ...this.pinned, ...(this.fitsLand && { region, heightRange }), ...this.chosen };
  }

  /** Whether the world's pins already say all that the framing does. */
  get isPinned(): boolean {
    return Object.keys(this.pinned).length === Object.keys(this.framing ?? {}).length && !this.leavesPins;
  }

  /** Whether the framing differs from something that the team has pinned. */
  get leavesPins(): boolean {
    const { framing } = this;
    return Object.entries(this.pinned).some(
      ([name, value]) => String(value) !== String(framing?.[name as keyof Framing]),
    );
  }

  /** Whether exporting also pins the framing. Unasked, only a first export of all of today's land does. */
  get pins(): boolean {
    if (!this.mayEdit || !this.overview || this.isPinned) return false;
    const [{ land }, { region }] = [this.overview, this.framing!];
    const isWhole = [0, 1].every((axis) => region[axis] <= land[axis] && region[axis + 2] >= land[axis + 2]);
    return this.wantsPins ?? (isWhole && this.version === undefined && !this.leavesPins);
  }

  /** A value that is still being measured does not hold the export back, which measures again. */
  get isReady(): boolean {
    return !!this.overview && !!(this.advice ?? this.busy) && !this.isExporting;
  }

  private get pinned(): ExportPins {
    return exportPinsOf(this.host.doc.log);
  }

  chooseTarget(target: Target): void {
    this.target = target;
    this.host.rememberTarget(target);
    this.change({});
  }

  setPins(pins: boolean): void {
    this.wantsPins = pins;
    this.changed.emit();
  }

  /** Reads the land, as it is now or at a named version. */
  load(version?: string): Promise<void> {
    [this.version, this.survey, this.downloaded] = [version, undefined, undefined];
    return this.perform('Reading the land', (isCurrent) => this.measure(isCurrent));
  }

  change(options: ExportOptions, framing?: Framing): void {
    this.options = { ...this.options, ...options };
    this.chosen = { ...this.chosen, ...framing };
    this.downloaded = undefined;
    void this.perform('Measuring', (isCurrent) => this.measure(isCurrent));
  }

  fitToLand(): void {
    const { origin } = this.chosen;
    [this.chosen, this.fitsLand] = [origin ? { origin } : {}, true];
    this.change({});
  }

  /** Frames and writes one fresh reading of the land, and then shows the numbers that went into the file. */
  async export(): Promise<void> {
    const { doc } = this.host;
    [this.isExporting, this.survey, this.downloaded] = [true, undefined, undefined];
    const write = async (isCurrent: () => boolean) => {
      await this.measure(isCurrent);
      if (!isCurrent()) return;
      const { target, framing, pins } = this;
      const done = await this.client.run((service, progress) =>
        service.exportFiles(target, { ...this.options, ...framing }, progress),
      );
      if (!done) return;
      const { bytes, ...advice } = done;
      [this.advice, this.downloaded] = [advice, this.host.save(target, bytes, this.version)];
      if (pins) doc.commit([doc.content(pinExport, framing!)]);
      this.wantsPins = undefined;
    };
    await this.perform('Exporting', (isCurrent) =>
      write(isCurrent).finally(() => (this.isExporting = false)),
    );
  }

  dragRegion(from: readonly number[], to: readonly number[], isDone: boolean): void {
    const { land } = this.overview!;
    const step = SNAP_CELLS * this.cell;
    const snap = (metres: number, axis: number) =>
      clamp(Math.round(metres / step) * step, land[axis], land[axis + 2]);
    const [west, north] = [0, 1].map((axis) => snap(Math.min(from[axis], to[axis]), axis));
    const [east, south] = [0, 1].map((axis) => snap(Math.max(from[axis], to[axis]), axis));
    if (west < east && north < south)
      this.chosen = { ...this.chosen, region: [west, north, east, south] as Region };
    if (isDone) this.change({});
    else this.changed.emit();
  }

  /** Keeps up with teammates, except while the form describes a file that was just saved. */
  private follow(): void {
    clearTimeout(this.pause);
    this.pause = setTimeout(() => {
      if (this.isExporting) return this.follow();
      // A version's land never changes, but the pins may.
      if (this.version === undefined) this.survey = undefined;
      if (!this.downloaded) this.change({});
    }, PAUSE_MS);
  }

  private async readLand(): Promise<void> {
    const survey = ++this.surveys;
    const isLatest = () => survey === this.surveys && !this.signal.aborted;
    const scene = await this.host.sceneAt(this.version, this.signal);
    if (!isLatest()) return;
    const overview = await this.client.run((service) =>
      handOver(service, scene).then(() => service.previewScene()),
    );
    if (overview && isLatest()) this.overview = overview;
  }

  private async measure(isCurrent: () => boolean): Promise<void> {
    try {
      await (this.survey ??= this.readLand());
      if (!isCurrent()) return;
      const advice = await this.client.run((service) =>
        service.planExport(this.target, { ...this.options, ...this.framing }),
      );
      if (isCurrent()) this.advice = advice;
    } catch (error) {
      if (isCurrent()) this.advice = undefined;
      throw error;
    }
  }
}
