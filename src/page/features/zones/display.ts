/** Keeps the view showing the zones and paths, with their names, the picked one's handles and the repeated models. */
import { mix } from '../../../base/interpolation.js';
import type { LogFilter } from '../../../doc/log/filter.js';
import { positionOfSpot } from '../../../editor/zones/reshaping.js';
import { ZoneEditor } from '../../../editor/zones/zone-editor.js';
import { NO_MODEL } from '../../../objects/zones/rows.js';
import { cornersOf, isClosed, type ZoneOrPath } from '../../../objects/zones/types.js';
import { boundsOfCorners } from '../../../terrain/area/index.js';
import type { Page } from '../../context.js';
import { sceneryDisplay } from '../objects/display.js';
import type { RepeatLayer } from './repeats.js';

const COLORS = { zone: '#5fd4ff', path: '#ff8fd0', picked: '#ffd257' };
/** Of the zones and paths in view, the nearest ones show their names. */
const MAX_LABELS = 30;
const PICKED_POINT_PIXELS = 9;

/** Where its name stands, seen from above: over a zone's middle, or at a path's start. */
function anchorOf(drawn: ZoneOrPath) {
  if (drawn.kind === 'path') return { ...positionOfSpot(drawn.points[0]), above: 1 };
  const { minX, minZ, maxX, maxZ } = boundsOfCorners(drawn.outline.map(positionOfSpot));
  return { x: mix(minX, maxX, 0.5), z: mix(minZ, maxZ, 0.5), above: drawn.height };
}

export class ZoneDisplay {
  readonly editor: ZoneEditor;
  private named: (ReturnType<typeof anchorOf> & { name: string; color: string })[] = [];
  private comparedFilter: LogFilter | undefined;
  private layers?: Promise<[world: RepeatLayer, compared: RepeatLayer]>;
  private drawing: Promise<void> | undefined;
  private isQueued = false;
  private editsPaths = false;

  constructor(private readonly page: Page) {
    this.editor = new ZoneEditor(page.doc);
    const update = () => this.update();
    for (const signal of [
      page.doc.changed,
      page.shownFilter.changed,
      page.hidden.changed,
      this.editor.changed,
    ])
      signal.on(update);
    page.editor.changed.on(() => {
      if (this.editsPaths === (page.editor.toolId === 'path')) return;
      this.editsPaths = !this.editsPaths;
      update();
    });
    page.labels.add(() => this.labels());
    update();
  }

  /** Shows another time's repeated models left of a wipe. */
  compare(filter: LogFilter | undefined): void {
    this.comparedFilter = filter;
    this.update();
  }

  /** Resolves once the repeated models so far have been given to the view. */
  async settled(): Promise<void> {
    await this.drawing;
  }

  private update(): void {
    if (this.isQueued) return;
    this.isQueued = true;
    this.drawing = Promise.resolve()
      .then(() => {
        this.isQueued = false;
        this.drawShapes();
        return this.drawRepeats();
      })
      .catch(this.page.report);
  }

  private drawShapes(): void {
    const { view, hidden, shownFilter } = this.page;
    // A fence speaks for itself, so its line and its name show only while paths are being edited.
    const isDressed = (drawn: ZoneOrPath) => drawn.kind === 'path' && drawn.repeat.model !== NO_MODEL;
    const shown = this.editor
      .shown(shownFilter.value)
      .filter((drawn) => !hidden.has(drawn.kind, drawn.id) && (this.editsPaths || !isDressed(drawn)));
    const { picked, pickedPoint } = this.editor;
    const held = shownFilter.value
      ? undefined
      : shown.find(({ kind, id }) => kind === picked?.kind && id === picked.id);
    const colorOf = (drawn: ZoneOrPath) => COLORS[drawn === held ? 'picked' : drawn.kind];
    view.setSketches(
      shown.map((drawn) => ({
        ...{ corners: cornersOf(drawn), closed: isClosed(drawn), color: colorOf(drawn) },
        height: drawn.kind === 'zone' ? drawn.height : undefined,
      })),
    );
    this.named = shown
      .filter(({ name }) => name)
      .map((drawn) => ({ ...anchorOf(drawn), name: drawn.name, color: colorOf(drawn) }));
    const points = held ? cornersOf(held).map(positionOfSpot) : [];
    const handles = { color: COLORS.picked, width: 0 };
    const point = pickedPoint === undefined ? undefined : points.at(pickedPoint);
    view.setLine('zone corners', held && { ...handles, points, handles: true });
    view.setLine('zone corner', point && { ...handles, points: [point], handles: PICKED_POINT_PIXELS });
  }

  private async drawRepeats(): Promise<void> {
    const { page, editor } = this;
    const repeatersAt = (filter: LogFilter | undefined) =>
      editor.repeaters(filter).filter(({ kind, id }) => !page.hidden.has(kind, id));
    const both = () => [
      repeatersAt(page.shownFilter.value),
      this.comparedFilter ? repeatersAt(this.comparedFilter) : [],
    ];
    if (!this.layers && both().flat().length === 0) return;
    const layers = await (this.layers ??= this.loadLayers());
    both().forEach((repeaters, index) => layers[index].show(repeaters));
  }

  private async loadLayers(): Promise<[RepeatLayer, RepeatLayer]> {
    const { page } = this;
    const [{ RepeatLayer }, objects] = await Promise.all([
      import('./repeats.js'),
      sceneryDisplay(page).load(),
    ]);
    return [new RepeatLayer(page, objects, 'repeats'), new RepeatLayer(page, objects, 'comparedRepeats')];
  }

  private labels() {
    const { view } = this.page;
    return this.named
      .map(({ name, color, x, z, above }) => {
        const at = { x, y: (view.heightAt(x, z) ?? 0) + above, z };
        return { name, color, at, depth: view.lens.depthOf(at) };
      })
      .filter(({ at }) => view.project(at).onScreen)
      .sort((a, b) => a.depth - b.depth)
      .slice(0, MAX_LABELS);
  }
}

const displays = new WeakMap<Page, ZoneDisplay>();

export function zoneDisplay(page: Page): ZoneDisplay {
  if (!displays.has(page)) displays.set(page, new ZoneDisplay(page));
  return displays.get(page)!;
}
