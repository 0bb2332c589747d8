/** Keeps the view showing the world's objects, with everyone's pending edits and selections. The drawing code loads with the first object. */
import { messageOf } from '../../../base/input-error.js';
import type { Point3 } from '../../../base/vectors.js';
import { sceneryOf } from '../../../doc/state/objects.js';
import type { Pixel } from '../../../editor/gesture.js';
import { pendingIdOf, keyOf, ObjectEditor } from '../../../editor/objects/object-editor.js';
import type { Hit } from '../../../editor/objects/picker.js';
import { withModelService } from '../../../exchange/worker/models-client.js';
import { isBuiltIn, modelName } from '../../../objects/models.js';
import { arrange, NO_SCENERY } from '../../../objects/scenery.js';
import type { Marker, Scenery, Thing, WorldObject } from '../../../objects/types.js';
import type { Accent, Accents } from '../../../render/objects/batch.js';
import { FLAG, figureOf } from '../../../render/objects/figures.js';
import type { ObjectView } from '../../../render/objects/object-view.js';
import type { TerrainSource } from '../../../terrain/source.js';
import type { Page } from '../../context.js';
import { hitAt, pickerOf } from './picking.js';

/** How much of an author's colour covers an object: in review, when selected, just after someone else's change, and before it is placed. */
const STRENGTHS = { review: 0.85, selected: 0.3, fresh: 0.6, ghost: 0.6 };
const FRESH_MS = 3000;
/** Of a large selection, peers see this many. */
const MAX_SHARED = 32;

const hasThings = ({ objects, markers }: Scenery) => objects.size + markers.size > 0;

export interface Wipe {
  readonly terrain: TerrainSource;
  readonly scenery: Scenery;
  /** A share of the view's width. */
  readonly split: number;
}

export class SceneryDisplay {
  readonly editor: ObjectEditor;
  /** With the pending edits. */
  shown: Scenery = NO_SCENERY;
  private committed: Scenery = NO_SCENERY;
  private wipe?: Wipe;
  private drawnWipe?: Wipe;
  private objectView?: ObjectView;
  private loadingView?: Promise<ObjectView>;
  private readonly requested = new Set<string>();
  private decoding: Promise<unknown> = Promise.resolve();
  private readonly flags = new WeakMap<Marker, WorldObject>();
  /** The objects that others have just changed. */
  private readonly fresh = new Set<WorldObject>();
  private authorColors = false;
  private colors = new Map<string, string>();
  private accents?: { key: string; of: Accents };
  private hasNews = false;
  private isQueued = false;
  private isStale = true;

  constructor(private readonly page: Page) {
    const { doc, room, view } = page;
    this.editor = new ObjectEditor(
      doc,
      pickerOf(view, (pixel) => this.hitAt(pixel)),
    );
    const invalidate = () => {
      this.isStale = true;
      this.update();
    };
    doc.changed.on(({ local }) => {
      this.hasNews ||= !local;
      invalidate();
    });
    this.page.shownFilter.changed.on(invalidate);
    doc.assets.added.on(() => this.update());
    room.left.on(() => this.update());
    room.presenceChanged.on(({ fields }) => fields.includes('objects') && this.update());
    this.editor.changed.on(() => {
      const [pending, selected] = [
        this.editor.pending.slice(0, MAX_SHARED),
        [...this.editor.selected].slice(0, MAX_SHARED),
      ];
      // A ghost under the pointer is only for whoever holds it.
      const shared = { drafts: page.editor.isBusy ? pending : [], selected };
      room.setPresence({ objects: shared.drafts.length + selected.length > 0 ? shared : undefined });
      this.update();
      view.requestFrame();
    });
    this.update();
  }

  /** Whether every object wears the colour of whoever changed it last. */
  show({ authorColors = false }: { authorColors?: boolean }): void {
    this.authorColors = authorColors;
    this.update();
  }

  /** Shows another time's objects left of a wipe. Pass the same `scenery` for as long as only the split moves. */
  compare(wipe: Wipe | undefined): void {
    this.wipe = wipe;
    this.update();
  }

  /** Whether a point lies where the wipe shows the other time. */
  isWipedAway(point: Point3): boolean {
    const { lens } = this.page.view;
    return this.wipe !== undefined && lens.project(point).x < this.wipe.split * lens.width;
  }

  /** The object or marker under a pixel. */
  pick(x: number, y: number): Thing | undefined {
    return this.hitAt({ x, y })?.thing;
  }

  nameOf(thing: Thing): string {
    return (
      thing.name ||
      (thing.kind === 'marker' ? 'marker' : modelName(thing.model, this.page.doc.assets.get(thing.model)))
    );
  }

  colorOf(author: string): string {
    return this.colors.get(author) ?? '#ffffff';
  }

  load(): Promise<ObjectView> {
    return (this.loadingView ??= import('../../../render/objects/object-view.js').then(
      async ({ ObjectView }) => {
        this.objectView = new ObjectView(this.page.view);
        this.draw(true);
        await this.objectView.loaded;
        return this.objectView;
      },
    ));
  }

  /** Resolves once every object so far is on the screen, with its model and on its ground. */
  async settled(): Promise<void> {
    await Promise.resolve();
    await this.loadingView;
    await this.decoding;
    await this.objectView?.groundHeights.settled();
    await this.page.view.settled();
  }

  private update(): void {
    if (this.isQueued) return;
    this.isQueued = true;
    queueMicrotask(() => {
      this.isQueued = false;
      this.draw();
    });
  }

  private readLog(): void {
    const { doc } = this.page;
    const before = this.committed;
    this.committed = sceneryOf(doc.log, this.page.shownFilter.value);
    this.colors = new Map(doc.authors().map(({ id, color }) => [id, color]));
    if (this.hasNews && this.objectView && this.committed !== before && !this.page.shownFilter.value)
      this.noteNews(before);
    this.isStale = this.hasNews = false;
  }

  private noteNews(before: Scenery): void {
    const news = [...this.committed.objects.values()].filter(
      (object) =>
        object.author !== this.page.doc.author && object.author !== before.objects.get(object.id)?.author,
    );
    if (news.length === 0) return;
    for (const object of news) this.fresh.add(object);
    setTimeout(() => {
      for (const object of news) this.fresh.delete(object);
      this.update();
    }, FRESH_MS);
  }

  private draw(isFirst = false): void {
    const { doc, room, editor } = this.page;
    if (this.isStale) this.readLog();
    const peers = room.peers.flatMap(({ presence: { objects, profile } }) =>
      objects && profile
        ? { pending: objects.drafts, selected: objects.selected, author: profile.author }
        : [],
    );
    const hands = this.page.shownFilter.value
      ? []
      : [...peers, { pending: this.editor.pending, selected: [...this.editor.selected], author: doc.author }];
    const previews = hands.flatMap(({ pending, author }) =>
      pending.flatMap((content) => this.editor.preview(content, author) ?? []),
    );
    const before = { shown: this.shown, accents: this.accents?.of };
    this.shown = arrange(previews, editor.cell, this.committed);
    if (!this.objectView) {
      if ([this.shown, this.wipe?.scenery ?? NO_SCENERY].some(hasThings) && !this.loadingView)
        this.load().catch((error) => this.page.report(error));
      return;
    }
    const accents = this.accentsFor(
      new Map(hands.flatMap(({ selected, author }) => selected.map((key) => [key, author] as const))),
    );
    if (isFirst || this.shown !== before.shown || accents !== before.accents)
      this.objectView.show('world', this.objectsOf(this.shown), accents);
    const { wipe, drawnWipe } = this;
    const compared = wipe?.scenery ?? NO_SCENERY;
    if (wipe !== drawnWipe) this.objectView.setComparison(wipe?.terrain, wipe?.split ?? 0);
    if (wipe?.scenery !== drawnWipe?.scenery) this.objectView.show('compared', this.objectsOf(compared));
    this.drawnWipe = wipe;
    for (const { objects } of [this.shown, compared])
      for (const { model } of objects.values()) if (!this.requested.has(model)) this.request(model);
  }

  private objectsOf({ objects, markers }: Scenery): WorldObject[] {
    return [...objects.values(), ...[...markers.values()].map((marker) => this.flagOf(marker))];
  }

  private flagOf(marker: Marker): WorldObject {
    if (!this.flags.has(marker)) this.flags.set(marker, figureOf(FLAG, marker));
    return this.flags.get(marker)!;
  }

  /** The same function for as long as it gives the same colours. `holders` tells who has each thing selected. */
  private accentsFor(holders: ReadonlyMap<string, string>): Accents {
    const key = JSON.stringify([[...holders], [...this.colors], this.authorColors, this.fresh.size]);
    const of = (object: WorldObject): Accent | undefined => {
      if (object.model === FLAG)
        return [
          holders.has(keyOf({ ...object, kind: 'marker' })) ? '#ffffff' : this.colorOf(object.author),
          0.9,
        ];
      const holder = holders.size > 0 ? holders.get(keyOf(object)) : undefined;
      if (holder) return [this.colorOf(holder), STRENGTHS.selected];
      if (!object.scattered && object.id === pendingIdOf(object.author))
        return [this.colorOf(object.author), STRENGTHS.ghost];
      const strength = this.authorColors ? STRENGTHS.review : this.fresh.has(object) ? STRENGTHS.fresh : 0;
      return strength > 0 ? [this.colorOf(object.author), strength] : undefined;
    };
    if (this.accents?.key !== key) this.accents = { key, of };
    return this.accents.of;
  }

  private request(model: string): void {
    const bytes = this.page.doc.assets.get(model);
    if (bytes || isBuiltIn(model)) this.requested.add(model);
    if (!bytes) return;
    this.decoding = this.decoding
      .then(() => withModelService((service) => service.decodeModel(bytes, modelName(model, bytes))))
      .then((parts) => this.objectView?.addModel(model, parts))
      .catch((error) => this.page.toast(`A model cannot be shown. ${messageOf(error)}`, { kind: 'warning' }));
  }

  private hitAt(pixel: Pixel): Hit | undefined {
    const { page, objectView, editor } = this;
    return hitAt(pixel, this.committed, { view: page.view, labels: page.labels, objectView, editor });
  }
}

const displays = new WeakMap<Page, SceneryDisplay>();

export function sceneryDisplay(page: Page): SceneryDisplay {
  if (!displays.has(page)) displays.set(page, new SceneryDisplay(page));
  return displays.get(page)!;
}
