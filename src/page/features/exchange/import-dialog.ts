import { html, nothing } from 'lit';
import { plural } from '../../../base/plural.js';
import { layersOf } from '../../../doc/kinds/layers.js';
import { exportSceneOf } from '../../../exchange/export-scene.js';
import {
  blocksUnder,
  type ImportPlacement,
  landImport,
  stampContent,
  titleOf,
  worldOfImport,
} from '../../../exchange/import-edits.js';
import { handOver } from '../../../exchange/worker/formats-client.js';
import type { FormatsService, ImportRequest } from '../../../exchange/worker/formats-service.js';
import type { Region } from '../../../formats/export-scene.js';
import { rounded } from '../../../formats/files.js';
import {
  DEFAULT_HEIGHT_RANGE,
  DEFAULT_RIM_CELLS,
  type ImportOptions,
} from '../../../formats/import/options.js';
import type { ReadOptions } from '../../../formats/read/heightmap.js';
import { MAX_RIM_CELLS } from '../../../terrain/tools/import.js';
import { map, type MapLayer, numberFields } from '../../../ui/exchange/map.js';
import { choice, notice, numberField, toggle } from '../../../ui/kit/index.js';
import type { Page } from '../../context.js';
import {
  heightFields,
  type ImportPreview,
  layerField,
  overrideFields,
  sizeField,
  smoothingField,
} from './import-fields.js';
import { inDialogWords, JobDialog } from './job-dialog.js';

const DESTINATIONS = [
  { value: 'new', label: 'New world' },
  { value: 'here', label: 'This world' },
  { value: 'stamp', label: 'Stamp' },
  { value: 'paint', label: 'Paint' },
] as const;
const MODES = [
  { value: 'replace', label: 'Replace the ground' },
  { value: 'add', label: 'Add to it' },
] as const;
const SPLAT_NAME = /splat|weight|alphamap|layer\d/i;

type Destination = (typeof DESTINATIONS)[number]['value'];
type Point = readonly [x: number, z: number];

class ImportDialog extends JobDialog {
  private destination: Destination = 'new';
  private reading: ReadOptions = {};
  private options: ImportOptions = {};
  private placement: Omit<ImportPlacement, 'at'> = {
    mode: 'replace',
    rim: DEFAULT_RIM_CELLS * this.worldCell,
  };
  private preview?: ImportPreview;
  private overview?: ReturnType<FormatsService['previewScene']>;
  private isImporting = false;

  constructor(
    page: Page,
    private readonly files: readonly File[],
    /** Where its centre lands. The middle of the land if nothing says. */
    private centre?: Point,
  ) {
    super(page);
    if (page.mayEdit && files.every(({ name }) => SPLAT_NAME.test(name))) this.destination = 'paint';
  }

  open(): void {
    this.show(`Import ${this.files.length === 1 ? this.files[0].name : plural(this.files.length, 'file')}`);
    void this.choose(this.destination);
  }

  private get worldCell(): number {
    return this.page.doc.creation?.cell ?? 1;
  }

  private get landsHere(): boolean {
    return this.destination === 'here' || this.destination === 'paint';
  }

  private get request(): ImportRequest {
    const { files, reading, options } = this;
    // The splat maps of our own exports are padded, and would not line up with the land.
    const comesWithPaint = files.length > 1 && !files.some(({ name }) => name === 'terrain.json');
    const isSplat = ({ name }: File) =>
      this.destination === 'paint' || (comesWithPaint && SPLAT_NAME.test(name));
    const splats = files
      .filter(isSplat)
      .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
    const worldCell = this.landsHere ? this.worldCell : undefined;
    return { heights: files.filter((file) => !isSplat(file)), splats, reading, options, worldCell };
  }

  /** The north-west corner, on a vertex. */
  private get at(): Point {
    const { vertices, cell } = this.preview!.summary;
    const [x, z] = [0, 1].map(
      (axis) => Math.round(this.centre![axis] / cell - (vertices[axis] - 1) / 2) * cell,
    );
    return [x, z];
  }

  private async surveyWorld(): Promise<void> {
    this.overview = await this.client.run(async (service) => {
      await handOver(service, await exportSceneOf(this.page.world));
      return service.previewScene();
    });
  }

  /** A splat map starts out over all the land. Anything else keeps its size and the place where it was dropped. */
  private placeAtFirst([west, north, east, south]: Region): void {
    const isPaint = this.destination === 'paint';
    if (!this.centre || isPaint) this.centre = [(west + east) / 2, (north + south) / 2];
    if (isPaint) this.options = { ...this.options, span: Math.max(east - west, south - north) };
  }

  private async choose(destination: Destination): Promise<void> {
    if (this.destination === 'paint') this.options = { ...this.options, span: undefined };
    [this.destination, this.preview] = [destination, undefined];
    if (this.landsHere) {
      if (!this.overview) await this.perform('Reading the land', () => this.surveyWorld());
      if (!this.overview) return;
      this.placeAtFirst(this.overview.land);
    }
    this.change({});
  }

  private change(options: ImportOptions, reading?: ReadOptions): void {
    this.options = { ...this.options, ...options };
    this.reading = { ...this.reading, ...reading };
    if (this.landsHere && !this.overview) return;
    void this.perform('Reading', async (isCurrent) => {
      const preview = await this.client.run((service, progress) =>
        service.previewImport(this.request, progress),
      );
      if (!isCurrent() || !preview || (this.landsHere && !this.overview)) return;
      this.preview = preview;
      const { takesRange, heightRange = DEFAULT_HEIGHT_RANGE } = preview.file;
      if (takesRange && !this.options.heightRange) this.change({ heightRange });
    });
  }

  private place(placement: Omit<ImportPlacement, 'at'>, centre = this.centre): void {
    [this.placement, this.centre] = [{ ...this.placement, ...placement }, centre];
    this.refresh();
  }

  private async addStamp(): Promise<void> {
    const { doc, tools } = this.page;
    const shape = await this.client.run((service, progress) => service.shape(this.request, progress));
    if (!shape) return;
    const name = titleOf(this.files[0].name);
    doc.commit([stampContent(doc, name, shape)]);
    this.close();
    tools.select('stamp');
    this.page.toast(`“${name}” is now your stamp. Click the land to place it.`, { kind: 'success' });
  }

  private async write(): Promise<void> {
    if (this.destination === 'stamp') return this.addStamp();
    const { page } = this;
    const pieces = await this.client.run((service, progress) => service.pieces(this.request, progress));
    if (!pieces) return;
    if (this.landsHere) {
      const placement = this.destination === 'paint' ? { at: this.at } : { ...this.placement, at: this.at };
      landImport(page.doc, page.world.terrain.layout!.blocks, pieces, placement);
    } else {
      const me = page.doc.authors().find(({ id }) => id === page.doc.author);
      const doc = worldOfImport(pieces, this.request.heights[0].name, (made) => {
        made.author = page.doc.author;
        if (me) made.setProfile({ name: me.name, color: me.color });
      });
      await page.openWorld(doc);
    }
    this.close();
  }

  private import(): Promise<void> {
    this.isImporting = true;
    return this.perform('Importing', () => this.write().finally(() => (this.isImporting = false)));
  }

  private picture(): unknown {
    const { preview, overview, problem } = this;
    const shown = problem ? undefined : preview;
    const [width, height] =
      shown?.summary.vertices.map((vertices) => (vertices - 1) * shown.summary.cell) ?? [];
    if (!this.landsHere || !overview)
      return map(
        'The import from above',
        shown ? [{ area: [0, 0, width, height], picture: shown.picture }] : [],
      );
    const { land } = overview;
    // The frame would hold the import if that were centred, so it stays put during a drag.
    const margin = Math.max(0, width - (land[2] - land[0]), height - (land[3] - land[1])) / 2 || 0;
    const layers: MapLayer[] = [
      { area: [land[0] - margin, land[1] - margin, land[2] + margin, land[3] + margin] },
      { area: land, picture: overview.picture },
    ];
    if (shown) {
      const area = [...this.at, this.at[0] + width, this.at[1] + height] as const;
      layers.push({ area, picture: shown.picture, edge: 'chosen' }, { area: land, edge: 'dashed' });
    }
    return map('The land from above, with the import on it. Drag to place it.', layers, (_, to) =>
      this.place({}, to),
    );
  }

  private facts({ summary }: ImportPreview): unknown {
    const { format, samples, vertices, cell, heights, notes } = summary;
    const metres = vertices.map((count) => Math.round((count - 1) * cell).toLocaleString('en')).join(' × ');
    const range = heights ? `, from ${rounded(heights[0], 1)} to ${rounded(heights[1], 1)} m high` : '';
    return html`<div>${samples.join(' × ')} samples (${format}). It covers ${metres} m${range}.</div>
      <p class="exchange-lines small muted">${notes.map(inDialogWords).join('\n')}</p>`;
  }

  private scaleFields(): unknown {
    const { destination, options, preview } = this;
    const change = (changed: ImportOptions) => this.change(changed);
    const cell = this.landsHere ? this.worldCell : 1;
    const smoothing = preview?.file.hasSteps ? smoothingField(options, change) : nothing;
    if (destination === 'stamp') return smoothing;
    const size = sizeField(options, preview, cell, change);
    if (destination === 'paint') return [size, layerField(options, layersOf(this.page.doc.log), change)];
    return [heightFields(options, preview, change), size, smoothing];
  }

  private placeFields({ summary }: ImportPreview): unknown {
    const { mode, rim, addBlocks } = this.placement;
    const moveTo = (corner: Point) => {
      const [x, z] = corner.map((metres, axis) => metres + ((summary.vertices[axis] - 1) * summary.cell) / 2);
      this.place({}, [x, z]);
    };
    const corner = numberFields(['West edge', 'North edge'], this.at, moveTo);
    if (this.destination === 'paint') return corner;
    const missing = blocksUnder(summary, this.at, this.page.world.terrain.layout!.blocks).missing.length;
    return html`
      ${corner}
      ${choice({ label: 'Heights', value: mode, options: MODES, onInput: (mode) => this.place({ mode }) })}
      ${numberField({ label: 'Blended rim', value: rim!, min: 0, max: MAX_RIM_CELLS * summary.cell, unit: 'm', onInput: (rim) => this.place({ rim }) })}
      ${
        missing > 0
          ? toggle({
              label: 'Add missing blocks',
              value: !!addBlocks,
              onInput: (addBlocks) => this.place({ addBlocks }),
            })
          : nothing
      }
      ${missing > 0 && !addBlocks ? notice('warning', `What lies off the land, in ${plural(missing, 'block')}, is left out.`) : nothing}
    `;
  }

  protected render(): unknown {
    const preview = this.problem ? undefined : this.preview;
    const choose = (destination: Destination) => this.choose(destination);
    return html`
      <div class="exchange">
        <div class="stack">${this.picture()} ${preview ? this.facts(preview) : nothing}</div>
        <div class="stack">
          ${this.page.mayEdit ? choice({ label: 'Import as', value: this.destination, options: DESTINATIONS, onInput: choose }) : nothing}
          ${this.scaleFields()} ${preview && this.landsHere ? this.placeFields(preview) : nothing}
          <details ?open=${this.problem !== '' && !this.preview}>
            <summary>Override what was detected</summary>
            ${overrideFields(this.reading, this.options, (...changes) => this.change(...changes))}
          </details>
        </div>
      </div>
      ${this.footer('Import', () => this.import(), !!preview && !this.isImporting)}
    `;
  }
}

export function openImportDialog(page: Page, files: readonly File[], at?: { x: number; z: number }): void {
  new ImportDialog(page, files, at && [at.x, at.z]).open();
}
