/** The state behind the import and export dialogs. It lives in a Worker, so that no file blocks the page. */
import { zipSync } from 'fflate';
import { at } from '../../base/input-error.js';
import type { ExportScene } from '../../formats/export-scene.js';
import { sceneBounds, framingWithHeadroom, regionOf } from '../../formats/export/frame.js';
import { exportFiles, planExport } from '../../formats/export/index.js';
import { type ExportOptions, isPreset, type Target } from '../../formats/export/options.js';
import type { NamedFile, Progress } from '../../formats/files.js';
import { hasVisibleSteps } from '../../formats/import/elevation.js';
import {
  type ImportPlan,
  type ImportSource,
  planImport,
  readSource,
  shapeOf,
} from '../../formats/import/index.js';
import type { ImportOptions } from '../../formats/import/options.js';
import { previewImport, previewScene } from '../../formats/preview.js';
import { checkFileSize, type ReadOptions } from '../../formats/read/heightmap.js';
import type { ImportPieces } from '../import-edits.js';
import { piecesOf } from '../import-pieces.js';

async function load(file: File): Promise<NamedFile> {
  at(file.name, () => checkFileSize(file.size));
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

export interface ImportRequest {
  readonly heights: readonly File[];
  readonly splats: readonly File[];
  readonly reading: ReadOptions;
  readonly options: ImportOptions;
  /** That of the world that it lands in. */
  readonly worldCell?: number;
}

/** These are compressed already. */
const STORED = /\.(png|jpg|exr)$/;

export class FormatsService {
  private source?: { key: string; read: ImportSource };
  private planned?: { key: string; plan: ImportPlan };
  private scene?: ExportScene;

  /** Decodes the files only when they, or the way to read them, changed. */
  private async plan({ heights, splats, reading, options, worldCell }: ImportRequest, progress: Progress) {
    const files = [heights, splats].map((list) =>
      list.map(({ name, size, lastModified }) => [name, size, lastModified]),
    );
    const sourceKey = JSON.stringify([files, reading]);
    if (this.source?.key !== sourceKey) {
      this.source = this.planned = undefined;
      if (heights.length > 1) checkFileSize(heights.reduce((sum, { size }) => sum + size, 0));
      const loaded = {
        heights: await Promise.all(heights.map(load)),
        splats: await Promise.all(splats.map(load)),
      };
      this.source = { key: sourceKey, read: await readSource(loaded, reading, progress) };
    }
    const { read } = this.source;
    const { heightmap } = read;
    const key = JSON.stringify([options, worldCell]);
    if (this.planned?.key !== key) {
      this.planned = undefined;
      const copy = heightmap && { ...heightmap, values: heightmap.values.slice() };
      this.planned = {
        key,
        plan: planImport({ ...read, heightmap: copy }, { ...reading, ...options }, worldCell),
      };
    }
    return { heightmap, plan: this.planned.plan };
  }

  async previewImport(request: ImportRequest, progress: Progress) {
    const { heightmap, plan } = await this.plan(request, progress);
    const { fullScale, unitless, heightRange } = heightmap ?? {};
    const file = {
      takesRange: unitless || fullScale === 1,
      heightRange,
      hasSteps: heightmap && hasVisibleSteps(heightmap, plan.elevation!.range),
    };
    return { summary: plan.summary, picture: previewImport(plan), file };
  }

  async pieces(request: ImportRequest, progress: Progress): Promise<ImportPieces> {
    return piecesOf((await this.plan(request, progress)).plan, progress);
  }

  async shape(request: ImportRequest, progress: Progress) {
    return shapeOf((await this.plan(request, progress)).plan);
  }

  setScene(scene: ExportScene): void {
    this.scene = scene;
  }

  previewScene() {
    const scene = this.scene!;
    return {
      picture: previewScene(scene),
      land: regionOf(sceneBounds(scene), scene.cell),
      fitted: framingWithHeadroom(scene),
    };
  }

  planExport(target: Target, options: ExportOptions) {
    return planExport(this.scene!, target, options);
  }

  /** One file: a preset's are zipped. */
  async exportFiles(target: Target, options: ExportOptions, progress: Progress) {
    const { files, ...advice } = await exportFiles(this.scene!, target, options, progress);
    if (!isPreset(target)) return { bytes: files[0].bytes, ...advice };
    progress(1, 'Zipping');
    const bytes = zipSync(
      Object.fromEntries(
        files.map(({ name, bytes }) => [name, [bytes, { level: STORED.test(name) ? 0 : 3 }]]),
      ),
    );
    return { bytes, ...advice };
  }
}
