/** The export dialog's state, and what each of its controls does. */
import { clamp } from '../../base/clamp.js';
import { exportPinsOf, pinExport } from '../../doc/kinds/export-pins.js';
import { type Version, versionsOf } from '../../doc/review/versions.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { type FormatsRunner, handOver, runExport } from '../../exchange/worker/formats-client.js';
import type { FormatsService } from '../../exchange/worker/formats-service.js';
import type { ExportScene, Framing, Region } from '../../formats/export-scene.js';
import type { ExportOptions, Target } from '../../formats/export/options.js';
import { JobForm } from './job-form.js';

/** A dragged region snaps to this many cells. */
const SNAP_CELLS = 8;

/** What an export needs of the page. */
export interface ExportHost {
  readonly doc: WorldDoc;
  readonly mayEdit: () => boolean;
  /** The world as it is now, or at a named version, whose replay ends when the signal aborts. */
  readonly sceneAt: (version: string | undefined, signal: AbortSignal) => Promise<ExportScene>;
  /** Hands the file to the user, and gives its name. */
  readonly save: (target: Target, bytes: Uint8Array) => string;
  readonly rememberTarget: (target: Target) => void;
}

export class ExportForm extends JobForm {
  options: ExportOptions;
  /** Undefined until the land has been read. */
  framing?: Required<Framing>;
  /** Whether exporting also pins the framing in the world. */
  pins: boolean;
  overview?: ReturnType<FormatsService['previewScene']>;
  advice?: ReturnType<FormatsService['planExport']>;
  /** The name of the file that was just saved. */
  downloaded?: string;
  /** A named version's id, or undefined for the world as it is now. */
  version?: string;
  private readonly cell: number;
  private isExporting = false;

  constructor(
    private readonly host: ExportHost,
    client: FormatsRunner,
    public target: Target,
  ) {
    super(client);
    this.cell = host.doc.creation!.cell;
    this.options = { fit: 'pad', error: this.cell / 20 };
    this.pins = host.mayEdit();
  }

  get mayEdit(): boolean {
    return this.host.mayEdit();
  }

  get versions(): readonly Version[] {
    return versionsOf(this.host.doc.log);
  }

  get isReady(): boolean {
    return !!this.advice && !this.isExporting;
  }

  chooseTarget(target: Target): void {
    this.target = target;
    this.host.rememberTarget(target);
    this.change({});
  }

  setPins(pins: boolean): void {
    this.pins = pins;
  }

  /** Reads the land, as it is now or at a named version. */
  async load(version?: string): Promise<void> {
    [this.version, this.advice] = [version, undefined];
    await this.perform('Reading the land', async (isCurrent) => {
      const scene = await this.host.sceneAt(version, this.signal);
      if (!isCurrent()) return;
      const overview = await this.client.run((service) =>
        handOver(service, scene).then(() => service.previewScene()),
      );
      if (!overview || !isCurrent()) return;
      this.overview = overview;
      this.change({}, this.framing ?? { ...overview.fitted, ...exportPinsOf(this.host.doc.log) });
    });
  }

  change(options: ExportOptions, framing?: Framing): void {
    this.options = { ...this.options, ...options };
    this.framing = { ...this.framing!, ...framing };
    this.downloaded = undefined;
    void this.perform('Measuring', async (isCurrent) => {
      const advice = await this.client.run((service) =>
        service.planExport(this.target, { ...this.options, ...this.framing }),
      );
      if (isCurrent()) this.advice = advice;
    });
  }

  async export(): Promise<void> {
    const { doc } = this.host;
    const { framing } = this;
    this.isExporting = true;
    await this.perform('Exporting', async () => {
      const { target } = this;
      const readScene = () => this.host.sceneAt(this.version, this.signal);
      const done = await runExport(this.client, readScene, target, { ...this.options, ...framing }).finally(
        () => (this.isExporting = false),
      );
      this.downloaded = done && this.host.save(target, done.bytes);
      const pinned = exportPinsOf(doc.log);
      const isPinned = (['origin', 'region', 'heightRange'] as const).every(
        (name) => String(pinned[name]) === String(framing?.[name]),
      );
      if (done && this.pins && !isPinned) doc.commit([doc.content(pinExport, framing!)]);
    });
  }

  dragRegion(from: readonly number[], to: readonly number[], isDone: boolean): void {
    const { land } = this.overview!;
    const step = SNAP_CELLS * this.cell;
    const snap = (metres: number, axis: number) =>
      clamp(Math.round(metres / step) * step, land[axis], land[axis + 2]);
    const [west, north] = [0, 1].map((axis) => snap(Math.min(from[axis], to[axis]), axis));
    const [east, south] = [0, 1].map((axis) => snap(Math.max(from[axis], to[axis]), axis));
    if (west < east && north < south)
      this.framing = { ...this.framing!, region: [west, north, east, south] as Region };
    if (isDone) this.change({});
    else this.changed.emit();
  }
}
