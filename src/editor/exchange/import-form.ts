/** The import dialog's state, and what each of its controls does. */
import { type Layer, layersOf } from '../../doc/kinds/layers.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import type { LiveWorld } from '../../engine/live-world.js';
import { exportSceneOf } from '../../exchange/export-scene.js';
import {
  blocksUnder,
  commonName,
  landImport,
  type ImportPlacement,
  stampContent,
  titleOf,
  worldOfImport,
} from '../../exchange/import-edits.js';
import {
  bearingOnHeights,
  type FormatsRunner,
  handOver,
  isSidecarName,
} from '../../exchange/worker/formats-client.js';
import type { FormatsService, ImportRequest } from '../../exchange/worker/formats-service.js';
import type { Region } from '../../formats/export-scene.js';
import { baseName } from '../../formats/files.js';
import { DEFAULT_HEIGHT_RANGE, DEFAULT_RIM_CELLS, type ImportOptions } from '../../formats/import/options.js';
import type { ReadOptions } from '../../formats/read/heightmap.js';
import { JobForm } from './job-form.js';
import { isSplatName } from './splat-names.js';

export type Destination = 'new' | 'here' | 'stamp' | 'paint';
export type ImportPreview = Awaited<ReturnType<FormatsService['previewImport']>>;
type Point = readonly [x: number, z: number];

export interface ImportOutcome {
  /** The name of the stamp that it became, if it did. */
  readonly stamp?: string;
  /** How many blocks' worth of it fell off the land. */
  readonly blocksLeftOut?: number;
}

/** What an import needs of the page. */
export interface ImportHost {
  readonly world: LiveWorld;
  readonly mayEdit: () => boolean;
  /** Gives false if the user stays in the open world. */
  readonly openWorld: (doc: WorldDoc) => Promise<boolean>;
  /** Called once the import is in a world. */
  readonly done: (outcome: ImportOutcome) => void;
}

/** A Worker is given only a file's name, so that becomes its path. A folder's other contents are left behind. */
function namedByPath(files: readonly File[]): readonly File[] {
  const named = files.map((file) =>
    file.webkitRelativePath
      ? new File([file], file.webkitRelativePath, { lastModified: file.lastModified })
      : file,
  );
  const bearing = new Set(bearingOnHeights(named.map(({ name }) => name)));
  const useful = named.filter(({ name }) => !name.includes('/') || bearing.has(name));
  // A file in a format that is not read is refused by its name.
  const [largest] = named.toSorted((a, b) => b.size - a.size);
  return useful.every(({ name }) => isSidecarName(name)) ? [...new Set([...useful, largest])] : useful;
}

export class ImportForm extends JobForm {
  destination: Destination = 'new';
  reading: ReadOptions = {};
  options: ImportOptions = {};
  placement: Omit<ImportPlacement, 'at'>;
  /** That of the last reading that succeeded. */
  preview?: ImportPreview;
  /** The open world's land, read once an import is to land in it. */
  overview?: ReturnType<FormatsService['previewScene']>;
  isImporting = false;
  /** A north-west corner that was typed. It stays put when the size changes, where otherwise the centre does. */
  private corner?: Point;
  private readonly files: readonly File[];

  constructor(
    private readonly host: ImportHost,
    client: FormatsRunner,
    files: readonly File[],
    /** Where its centre lands. The middle of the land if nothing says. */
    private centre?: Point,
  ) {
    super(client);
    this.files = namedByPath(files);
    this.placement = { mode: 'replace', rim: DEFAULT_RIM_CELLS * this.worldCell };
    if (this.mayEdit && this.files.every(({ name }) => isSplatName(name))) this.destination = 'paint';
  }

  get mayEdit(): boolean {
    return this.host.mayEdit();
  }

  get layers(): readonly Layer[] {
    return layersOf(this.host.world.doc.log);
  }

  /** A value that is still being read does not hold the import back, which reads again. */
  get isReady(): boolean {
    return (!this.problem || !!this.busy) && !!this.preview && !this.isImporting;
  }

  /** How many of the blocks under the import the world lacks. It needs a preview. */
  get missingBlocks(): number {
    return blocksUnder(this.preview!.summary, this.at, this.host.world.terrain.layout!.blocks).missing.length;
  }

  get worldCell(): number {
    return this.host.world.doc.creation?.cell ?? 1;
  }

  get landsHere(): boolean {
    return this.destination === 'here' || this.destination === 'paint';
  }

  private get request(): ImportRequest {
    const { files, reading, options } = this;
    // Our own exports say what their maps are, and are read whole.
    const comesWithPaint = files.length > 1 && !files.some(({ name }) => baseName(name) === 'terrain.json');
    const isSplat = ({ name }: File) => this.destination === 'paint' || (comesWithPaint && isSplatName(name));
    const splats = files
      .filter(isSplat)
      .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
    const worldCell = this.landsHere ? this.worldCell : undefined;
    return { heights: files.filter((file) => !isSplat(file)), splats, reading, options, worldCell };
  }

  /** The north-west corner, on a vertex. */
  get at(): Point {
    const { vertices, cell } = this.preview!.summary;
    const [x, z] = [0, 1].map((axis) => {
      const cells = this.corner
        ? this.corner[axis] / cell
        : this.centre![axis] / cell - (vertices[axis] - 1) / 2;
      return Math.round(cells) * cell;
    });
    return [x, z];
  }

  private async surveyWorld(): Promise<void> {
    this.overview = await this.client.run(async (service) => {
      await handOver(service, await exportSceneOf(this.host.world));
      return service.previewScene();
    });
  }

  /** A splat map starts out over all the land. Anything else keeps its size and the place where it was dropped. */
  private placeAtFirst([west, north, east, south]: Region): void {
    const isPaint = this.destination === 'paint';
    if (!this.centre || isPaint) this.centre = [(west + east) / 2, (north + south) / 2];
    if (isPaint) this.corner = undefined;
    if (isPaint) this.options = { ...this.options, span: Math.max(east - west, south - north) };
  }

  async choose(destination: Destination): Promise<void> {
    if (this.destination === 'paint') this.options = { ...this.options, span: undefined };
    [this.destination, this.preview] = [destination, undefined];
    if (this.landsHere) {
      if (!this.overview) await this.perform('Reading the land', () => this.surveyWorld());
      if (!this.overview) return;
      this.placeAtFirst(this.overview.land);
    }
    this.change({});
  }

  change(options: ImportOptions, reading?: ReadOptions): void {
    this.options = { ...this.options, ...options };
    this.reading = { ...this.reading, ...reading };
    if (this.landsHere && !this.overview) return;
    void this.perform('Reading', (isCurrent) => this.read(isCurrent));
  }

  place(placement: Omit<ImportPlacement, 'at'>): void {
    this.placement = { ...this.placement, ...placement };
    // The new place may be the cure for what went wrong.
    if (this.problem) this.change({});
    else this.changed.emit();
  }

  placeCentre(centre: Point): void {
    [this.centre, this.corner] = [centre, undefined];
    this.place({});
  }

  placeCorner(corner: Point): void {
    this.corner = corner;
    this.place({});
  }

  /** Brings the preview, and so the corner, up to date with the options. */
  private async read(isCurrent: () => boolean): Promise<void> {
    const preview = await this.client.run((service, progress) =>
      service.previewImport(this.request, progress),
    );
    if (!isCurrent() || !preview) return;
    this.preview = preview;
    const { takesRange, heightRange = DEFAULT_HEIGHT_RANGE } = preview.file;
    // Another way to read the file, such as a unit for its heights, may also take the range away again.
    if (this.options.stretch || !!takesRange === !!this.options.heightRange) return;
    this.options = { ...this.options, heightRange: takesRange ? heightRange : undefined };
    await this.read(isCurrent);
  }

  private async addStamp(): Promise<void> {
    const { doc } = this.host.world;
    const shape = await this.client.run((service, progress) => service.shape(this.request, progress));
    if (!shape) return;
    const name = titleOf(commonName(this.files.map((file) => file.name)));
    doc.commit([stampContent(doc, name, shape)]);
    this.host.done({ stamp: name });
  }

  private async write(isCurrent: () => boolean): Promise<void> {
    await this.read(isCurrent);
    if (!isCurrent()) return;
    if (this.destination === 'stamp') return this.addStamp();
    const { world } = this.host;
    const pieces = await this.client.run((service, progress) => service.pieces(this.request, progress));
    if (!pieces) return;
    if (this.landsHere) {
      const placement = this.destination === 'paint' ? { at: this.at } : { ...this.placement, at: this.at };
      const blocksLeftOut = landImport(world.doc, world.terrain.layout!.blocks, pieces, placement);
      return this.host.done({ blocksLeftOut });
    }
    const me = world.doc.authors().find(({ id }) => id === world.doc.author);
    const name = commonName(this.request.heights.map((file) => file.name));
    const doc = worldOfImport(pieces, name, (made) => {
      made.author = world.doc.author;
      if (me) made.setProfile({ name: me.name, color: me.color });
    });
    if (await this.host.openWorld(doc)) this.host.done({});
  }

  import(): Promise<void> {
    this.isImporting = true;
    return this.perform('Importing', (isCurrent) =>
      this.write(isCurrent).finally(() => (this.isImporting = false)),
    );
  }
}
