/** Keeps the view showing the world's objects, with everyone's pending edits and selections. The drawing code loads with the first object. */
import { messageOf } from '../../../base/input-error.js';
import { plural } from '../../../base/plural.js';
import type { Point3 } from '../../../base/vectors.js';
import { sceneryOf } from '../../../doc/state/objects.js';
import type { Pixel } from '../../../editor/gesture.js';
import { keyOf, ObjectEditor, pendingIdOf, thingOf } from '../../../editor/objects/object-editor.js';
import type { Hit } from '../../../editor/objects/picker.js';
import { withModelService } from '../../../exchange/worker/models-client.js';
import { isBuiltIn, modelName } from '../../../objects/models.js';
import { arrange, MAX_OBJECTS, NO_SCENERY, type Scenery, standsIn } from '../../../objects/scenery.js';
import type { Thing, WorldObject } from '../../../objects/types.js';
import type { Accents } from '../../../render/objects/batch.js';
import { FLAG } from '../../../render/objects/figures.js';
import type { ObjectView } from '../../../render/objects/object-view.js';
import type { TerrainSource } from '../../../terrain/source.js';
import type { Page } from '../../context.js';
import { DrawnScenery, isHiddenIn } from './drawn-scenery.js';
import { hitAt, pickerOf } from './picking.js';

/** How much of an author's colour covers an object: in review, when selected, just after someone else's change, and before it is placed. */
const STRENGTHS = { review: 0.85, selected: 0.3, fresh: 0.6, ghost: 0.6 };
const FRESH_MS = 3000;
/** Of a large selection, peers see this many. */
const MAX_SHARED = 32;
const NO_KEYS: ReadonlySet<string> = new Set();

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
  private layers?: Record<'world' | 'compared', DrawnScenery>;
  private loadingView?: Promise<ObjectView>;
  private readonly requested = new Set<string>();
  /** The models that are drawn and have not arrived. */
  private readonly awaited = new Set<string>();
  private decoding: Promise<unknown> = Promise.resolve();
  /** The ids of the objects that others have just changed. */
  private readonly fresh = new Set<string>();
  private authorColors = false;
  /** While a draft is looked over, the team's objects, which keep their own colours. */
  private team?: Scenery;
  private colors = new Map<string, string>();
  /** Who has each thing selected, by its key. */
  private holders: ReadonlyMap<string, string> = new Map();
  /** What the accents were last worked out for. */
  private accented: { colors?: string; own?: ReadonlySet<string>; others?: string } = {};
  private dismissCrowding?: () => void;
  private hasNews = false;
  private isQueued = false;
  private isStale = true;

  constructor(private readonly page: Page) {
    const { doc, room, view } = page;
    this.editor = new ObjectEditor(
      doc,
      pickerOf(view, (pixel) => this.hitAt(pixel)),
    );
    this.editor.isHidden = (thing) => isHiddenIn(this.shown, thing, page.hidden);
    page.hidden.changed.on(() => this.update());
    const invalidate = () => {
      this.isStale = true;
      this.update();
    };
    doc.changed.on(({ local }) => {
      this.hasNews ||= !local;
      invalidate();
    });
    this.page.shownFilter.changed.on(invalidate);
    doc.assets.added.on(() => this.awaited.forEach((model) => this.request(model)));
    room.left.on(() => this.update());
    room.presenceChanged.on(({ fields }) => fields.includes('objects') && this.update());
    this.editor.changed.on(() => {
      const [pending, selected] = [
        this.editor.pending.slice(0, MAX_SHARED),
        [...this.editor.selected].slice(0, MAX_SHARED),
      ];
      // A ghost under the pointer is only for whoever holds it, and work in a draft is not shown on the team's land.
      const shared = { drafts: page.editor.isBusy && !doc.log.draft ? pending : [], selected };
      room.setPresence({ objects: shared.drafts.length + selected.length > 0 ? shared : undefined });
      this.update();
      view.requestFrame();
    });
    this.update();
  }

  /** Whether every object wears the colour of whoever changed it last. Of a draft, only those that it changes do. */
  show({ authorColors = false, isDraft = false }: { authorColors?: boolean; isDraft?: boolean }): void {
    this.authorColors = authorColors;
    if (isDraft !== (this.team !== undefined)) {
      this.team = isDraft ? NO_SCENERY : undefined;
      this.isStale = true;
      this.accented = {};
    }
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
        this.objectView.show('world', [], this.accentOf);
        const layer = (name: 'world' | 'compared') =>
          new DrawnScenery(this.objectView!, name, this.page.hidden, (model) => this.request(model));
        this.layers = { world: layer('world'), compared: layer('compared') };
        this.draw();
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
    this.team &&= sceneryOf(doc.log, { team: true });
    this.committed = sceneryOf(doc.log, this.page.shownFilter.value);
    this.colors = new Map(doc.authors().map(({ id, color }) => [id, color]));
    const isCrowded = this.committed.objects.size > MAX_OBJECTS;
    if (this.hasNews && this.objectView && !isCrowded && !this.page.shownFilter.value) this.noteNews(before);
    this.isStale = this.hasNews = false;
    this.warnOfCrowding(isCrowded);
  }

  private warnOfCrowding(isCrowded: boolean): void {
    if (isCrowded === (this.dismissCrowding !== undefined)) return;
    this.dismissCrowding?.();
    const message = `This world is past the limit of ${plural(MAX_OBJECTS, 'object')}, so its forests are drawn thinner and nothing can be added. Erase some, or revert them in Review.`;
    this.dismissCrowding = isCrowded
      ? this.page.toast(message, { kind: 'warning', sticky: true })
      : undefined;
  }

  private noteNews(before: Scenery): void {
    const news: Pick<WorldObject, 'id' | 'model'>[] = [];
    this.committed.objects.changesSince(before.objects, (was, now) => {
      if (now && now.author !== this.page.doc.author && now.author !== was?.author)
        news.push({ id: now.id, model: now.model });
    });
    if (news.length === 0) return;
    const mark = (action: 'add' | 'delete') => {
      for (const object of news) {
        this.fresh[action](object.id);
        this.objectView?.recolor(object);
      }
    };
    mark('add');
    setTimeout(() => mark('delete'), FRESH_MS);
  }

  private draw(): void {
    const { doc, room, editor, shownFilter } = this.page;
    if (this.isStale) this.readLog();
    const peers = (shownFilter.value ? [] : room.peers).flatMap(({ presence: { objects, profile } }) =>
      objects && profile
        ? { pending: objects.drafts, selected: objects.selected, author: profile.author }
        : [],
    );
    const hands = shownFilter.value ? [] : [...peers, { pending: this.editor.pending, author: doc.author }];
    const previews = hands.flatMap(({ pending, author }) =>
      pending.flatMap((content) => this.editor.preview(content, author) ?? []),
    );
    this.shown = arrange(previews, editor.cell, this.committed);
    const { wipe, drawnWipe, objectView, layers } = this;
    if (!objectView || !layers) {
      if ([this.shown, wipe?.scenery ?? NO_SCENERY].some(hasThings) && !this.loadingView)
        this.load().catch((error) => this.page.report(error));
      return;
    }
    layers.world.show(this.shown);
    layers.compared.show(wipe?.scenery ?? NO_SCENERY);
    this.showAccents(objectView, shownFilter.value ? NO_KEYS : this.editor.selected, peers);
    if (wipe !== drawnWipe) objectView.setComparison(wipe?.terrain, wipe?.split ?? 0);
    this.drawnWipe = wipe;
  }

  /** Colours again only the things whose holder has changed, unless the authors' colours have. */
  private showAccents(
    objectView: ObjectView,
    own: ReadonlySet<string>,
    peers: readonly { selected: readonly string[]; author: string }[],
  ): void {
    const held = peers.flatMap(({ selected, author }) => selected.map((key) => [key, author] as const));
    const [before, holdersBefore] = [this.accented, this.holders];
    const [colors, others] = [JSON.stringify([[...this.colors], this.authorColors]), JSON.stringify(held)];
    this.accented = { colors, own, others };
    if (own !== before.own || others !== before.others)
      this.holders = new Map([...held, ...Array.from(own, (key) => [key, this.page.doc.author] as const)]);
    const { holders } = this;
    if (colors !== before.colors) return objectView.recolor();
    for (const key of holders === holdersBefore ? [] : [...holders.keys(), ...holdersBefore.keys()]) {
      const thing = holders.get(key) === holdersBefore.get(key) ? undefined : thingOf(this.shown, key);
      if (thing) objectView.recolor(thing.kind === 'marker' ? { id: thing.id, model: FLAG } : thing);
    }
  }

  private readonly accentOf: Accents = (object) => {
    const { holders } = this;
    if (object.model === FLAG)
      return [
        holders.has(keyOf({ ...object, kind: 'marker' })) ? '#ffffff' : this.colorOf(object.author),
        0.9,
      ];
    const holder = holders.size > 0 ? holders.get(keyOf(object)) : undefined;
    if (holder) return [this.colorOf(holder), STRENGTHS.selected];
    if (!object.scattered && object.id === pendingIdOf(object.author))
      return [this.colorOf(object.author), STRENGTHS.ghost];
    const isReviewed = this.authorColors && !standsIn(this.team, object);
    const strength = isReviewed ? STRENGTHS.review : this.fresh.has(object.id) ? STRENGTHS.fresh : 0;
    return strength > 0 ? [this.colorOf(object.author), strength] : undefined;
  };

  /** Has an imported model read for the view, once its bytes are here. */
  request(model: string): void {
    if (this.requested.has(model)) return;
    const bytes = this.page.doc.assets.get(model);
    (bytes || isBuiltIn(model) ? this.requested : this.awaited).add(model);
    if (!bytes) return;
    this.awaited.delete(model);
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
