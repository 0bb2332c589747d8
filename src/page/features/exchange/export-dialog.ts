import { html, nothing } from 'lit';
import { Copy, Scan } from 'lucide';
import { exportPinsOf, pinExport } from '../../../doc/kinds/export-pins.js';
import { versionsOf } from '../../../doc/review/versions.js';
import { handOver } from '../../../exchange/worker/formats-client.js';
import type { FormatsService } from '../../../exchange/worker/formats-service.js';
import type { Framing, Region } from '../../../formats/export-scene.js';
import {
  type ExportOptions,
  isPreset,
  PLAIN_FORMATS,
  PRESETS,
  type Target,
} from '../../../formats/export/options.js';
import { map, numberFields } from '../../../ui/exchange/map.js';
import { button, choice, copyText, notice, numberField, select, toggle } from '../../../ui/kit/index.js';
import type { Page } from '../../context.js';
import { readPreference, writePreference } from '../../preferences.js';
import { downloadExport, sceneAt, type Past } from './download.js';
import { JobDialog } from './job-dialog.js';

const TARGETS = Object.entries({ ...PRESETS, ...PLAIN_FORMATS }).map(([value, label]) => ({
  value: value as Target,
  label,
}));
const TERRAIN_SYSTEMS: readonly Target[] = ['unity', 'unreal', 'terrain3d', 'hterrain'];
const MESHES: readonly Target[] = ['godot', 'gltf', 'glb', 'obj'];
const WITH_CODES: readonly Target[] = ['unity', 'unreal', 'hterrain', 'png', 'r16'];
/** A dragged region snaps to this many cells. */
const SNAP_CELLS = 8;

class ExportDialog extends JobDialog {
  private target = TARGETS.find(({ value }) => value === readPreference('export').target)?.value ?? 'unity';
  private readonly cell = this.page.doc.creation!.cell;
  private options: ExportOptions = { fit: 'pad', error: this.cell / 20 };
  private framing?: Required<Framing>;
  private pins = this.page.mayEdit;
  private overview?: ReturnType<FormatsService['previewScene']>;
  private advice?: ReturnType<FormatsService['planExport']>;
  private isExporting = false;
  private downloaded?: string;
  private version?: string;

  open(version?: string): Promise<void> {
    this.show('Export');
    return this.load(version);
  }

  private get past(): Past | undefined {
    const { version, signal } = this;
    return version === undefined ? undefined : { version, signal };
  }

  private async load(version?: string): Promise<void> {
    [this.version, this.advice] = [version, undefined];
    await this.perform('Reading the land', async (isCurrent) => {
      const scene = await sceneAt(this.page, this.past);
      if (!isCurrent()) return;
      const overview = await this.client.run((service) =>
        handOver(service, scene).then(() => service.previewScene()),
      );
      if (!overview || !isCurrent()) return;
      this.overview = overview;
      this.change({}, this.framing ?? { ...overview.fitted, ...exportPinsOf(this.page.doc.log) });
    });
  }

  private change(options: ExportOptions, framing?: Framing): void {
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

  private async export(): Promise<void> {
    const { doc } = this.page;
    const { framing } = this;
    this.isExporting = true;
    await this.perform('Exporting', async () => {
      const done = await downloadExport(
        this.page,
        this.client,
        this.target,
        { ...this.options, ...framing },
        this.past,
      ).finally(() => (this.isExporting = false));
      this.downloaded = done?.name;
      const pinned = exportPinsOf(doc.log);
      const isPinned = (['origin', 'region', 'heightRange'] as const).every(
        (name) => String(pinned[name]) === String(framing?.[name]),
      );
      if (done && this.pins && !isPinned) doc.commit([doc.content(pinExport, framing!)]);
    });
  }

  private dragRegion(from: readonly number[], to: readonly number[], isDone: boolean): void {
    const { land } = this.overview!;
    const step = SNAP_CELLS * this.cell;
    const snap = (metres: number, axis: number) =>
      Math.min(land[axis + 2], Math.max(land[axis], Math.round(metres / step) * step));
    const [west, north] = [0, 1].map((axis) => snap(Math.min(from[axis], to[axis]), axis));
    const [east, south] = [0, 1].map((axis) => snap(Math.max(from[axis], to[axis]), axis));
    if (west < east && north < south)
      this.framing = { ...this.framing!, region: [west, north, east, south] as Region };
    if (isDone) this.change({});
    else this.refresh();
  }

  private fields(framing: Required<Framing>): unknown {
    const { target, options } = this;
    const choose = (chosen: Target) => {
      this.target = chosen;
      writePreference('export', { target: chosen });
      this.change({});
    };
    const fits = [
      { value: 'pad', label: 'Pad: keep every vertex' },
      { value: 'resample', label: 'Resample' },
    ] as const;
    const { region, heightRange } = this.overview!.fitted;
    const versions = versionsOf(this.page.doc.log).map(({ id, name }) => ({ value: id, label: name }));
    return html`
      ${select({ label: 'For', value: target, options: TARGETS, onInput: choose })}
      ${
        versions.length > 0
          ? select({
              label: 'Version',
              value: this.version,
              options: [{ value: undefined, label: 'Now' }, ...versions],
              onInput: (id) => this.load(id),
            })
          : nothing
      }
      ${
        TERRAIN_SYSTEMS.includes(target)
          ? choice({
              label: "To reach the engine's size",
              value: options.fit,
              options: fits,
              onInput: (fit) => this.change({ fit }),
            })
          : nothing
      }
      ${
        MESHES.includes(target)
          ? numberField({
              label: 'Largest mesh error',
              value: options.error!,
              min: 0,
              unit: 'm',
              onInput: (error) => this.change({ error }),
            })
          : nothing
      }
      <div class="spread">
        <span class="section-title">Region</span>
        ${button({ label: 'Fit to the land', icon: Scan, kind: 'quiet', onClick: () => this.change({}, { region, heightRange }) })}
      </div>
      ${numberFields(['West', 'North', 'East', 'South'], framing.region, (region) => this.change({}, { region }))}
      ${
        WITH_CODES.includes(target)
          ? numberFields(['Lowest', 'Highest'], framing.heightRange, (heightRange) =>
              this.change({}, { heightRange }),
            )
          : nothing
      }
      ${numberFields(['Origin x', 'Origin z'], framing.origin, (origin) => this.change({}, { origin }))}
      ${
        this.page.mayEdit
          ? toggle({
              label: "Pin these, so that everyone's exports line up",
              value: this.pins,
              onInput: (pins) => (this.pins = pins),
            })
          : nothing
      }
    `;
  }

  private instructions({ instructions }: NonNullable<typeof this.advice>): unknown {
    const copy = async () => (await copyText(instructions)) && this.page.toast('Copied the steps.');
    return html`
      <div class="spread">
        <span class="section-title">${isPreset(this.target) ? 'What to enter' : 'The file'}</span>
        ${button({ label: 'Copy', icon: Copy, kind: 'quiet', onClick: copy })}
      </div>
      <p class="exchange-lines">${instructions}</p>
    `;
  }

  protected render(): unknown {
    const { overview, framing, advice, problem, downloaded } = this;
    const notices = [
      advice?.warnings.map((warning) => notice('warning', warning)),
      downloaded && notice('success', `Downloaded ${downloaded}.`),
    ];
    const layers =
      overview && framing
        ? [
            { area: overview.land, picture: overview.picture },
            { area: framing.region, edge: 'chosen' as const },
          ]
        : [];
    return html`
      <div class="exchange">
        <div class="stack">
          ${map('The land from above, with the exported region', layers, framing && ((...drag) => this.dragRegion(...drag)))}
        </div>
        <div class="stack">${framing ? this.fields(framing) : nothing}</div>
        <div>${advice && !problem ? this.instructions(advice) : nothing}</div>
      </div>
      ${this.footer('Export', () => this.export(), !!advice && !this.isExporting, notices)}
    `;
  }
}

/** `version` is a named version's id. */
export const openExportDialog = (page: Page, version?: string): Promise<void> =>
  new ExportDialog(page).open(version);
