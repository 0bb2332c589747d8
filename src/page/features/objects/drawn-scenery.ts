/** Keeps one layer of the view showing a scenery, by telling it only what differs from the last one. */
import type { Hidden } from '../../../editor/outliner/hidden.js';
import { MAX_OBJECTS, NO_SCENERY, type Scenery } from '../../../objects/scenery.js';
import type { Marker, Thing, WorldObject } from '../../../objects/types.js';
import { figureOf, FLAG } from '../../../render/objects/figures.js';
import type { ObjectView } from '../../../render/objects/object-view.js';
import { hash } from '../../../terrain/presets/noise.js';

/** Of a world that is past the limit, at most this many scattered objects are drawn. */
const CROWDED_DRAWN = 125_000;

/** A scattered object is hidden with its forest too. */
export function isHiddenIn({ objects }: Scenery, thing: Thing, hidden: Hidden): boolean {
  if (hidden.all.size === 0) return false;
  if (hidden.has(thing.kind, thing.id)) return true;
  return thing.kind === 'object' && thing.scattered && hidden.has('forest', objects.forestOf(thing.id) ?? '');
}

/** One in so many scattered objects is drawn. It is a power of two, so that it seldom changes. */
const thinningOf = ({ objects: { size } }: Scenery): number =>
  size > MAX_OBJECTS ? 2 ** Math.ceil(Math.log2(size / CROWDED_DRAWN)) : 1;

export class DrawnScenery {
  private scenery = NO_SCENERY;
  private hiddenKeys: ReadonlySet<string>;

  /** `needModel` is called for every object that is drawn. */
  constructor(
    private readonly view: ObjectView,
    private readonly layer: 'world' | 'compared',
    private readonly hidden: Hidden,
    private readonly needModel: (model: string) => void,
  ) {
    this.hiddenKeys = hidden.all;
  }

  show(scenery: Scenery): void {
    let before = this.scenery;
    const thinning = thinningOf(scenery);
    if (thinning !== thinningOf(before)) {
      this.view.clear(this.layer);
      before = NO_SCENERY;
    }
    this.scenery = scenery;
    const isDrawn = (object: WorldObject) =>
      (!object.scattered || hash(1000 * object.x, 1000 * object.z, 0) % thinning === 0) &&
      !isHiddenIn(scenery, object, this.hidden);
    const showObject = (was?: WorldObject, now?: WorldObject) =>
      this.replace(was, now && isDrawn(now) ? now : undefined);
    const showMarker = (was?: Marker, now?: Marker) => {
      const isShown = now && !isHiddenIn(scenery, now, this.hidden);
      this.replace(was && figureOf(FLAG, was), isShown ? figureOf(FLAG, now) : undefined);
    };

    const { objects, markers } = scenery;
    objects.changesSince(before.objects, showObject);
    if (markers !== before.markers) {
      for (const [id, was] of before.markers) if (!markers.has(id)) showMarker(was);
      for (const [id, now] of markers)
        if (now !== before.markers.get(id)) showMarker(before.markers.get(id), now);
    }
    for (const key of this.newlyHiddenOrShown()) {
      const [kind, id] = [key.slice(0, key.indexOf(':')), key.slice(key.indexOf(':') + 1)];
      if (kind === 'marker') showMarker(markers.get(id), markers.get(id));
      if (kind === 'object') showObject(objects.get(id), objects.get(id));
      if (kind === 'forest') for (const tree of objects.treesOf(id)) showObject(tree, tree);
    }
  }

  private newlyHiddenOrShown(): string[] {
    const [before, now] = [this.hiddenKeys, this.hidden.all];
    this.hiddenKeys = now;
    return before === now ? [] : [...before, ...now].filter((key) => before.has(key) !== now.has(key));
  }

  private replace(was: WorldObject | undefined, now: WorldObject | undefined): void {
    if (now) this.needModel(now.model);
    if (was ?? now) this.view.replace(this.layer, was, now);
  }
}
