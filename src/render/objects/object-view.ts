/** Draws objects on the view's ground, and finds them by ray or by place. */
import { entryOf } from '../../base/collections.js';
import { dot, minus, plus, type Ray, size, type Triple } from '../../base/vectors.js';
import type { ModelPart, WorldObject } from '../../objects/types.js';
import type { TerrainSource } from '../../terrain/source.js';
import { PatchStreamer } from '../ground/patch-streamer.js';
import type { TerrainView } from '../view.js';
import { type Accents, Batch, type BatchSide } from './batch.js';
import { FLAG } from './figures.js';
import { GroundHeights } from './ground-heights.js';
import { type Carriage, ModelMeshes } from './meshes.js';
import { modelOf, ownModel, placeholder } from './models.js';
import { castAt, type Model, type Standing } from './placement.js';
import type { ShadowMaps } from './shadows.js';
import type { SphereTest } from './tile-index.js';

export interface ObjectHit {
  readonly object: WorldObject;
  readonly distance: number;
  readonly point: Triple;
  readonly normal: Triple;
}

/**
 * `figures` is apart so that a walker's step does not have a forest looked through. `repeats` has what paths and roads
 * repeat. The compared layers are left of a wipe, and `carried` stands on an area that is being moved.
 */
type LayerName = 'world' | 'repeats' | 'figures' | 'compared' | 'comparedRepeats' | 'carried';

const WORLD_LAYERS = ['world', 'repeats'] as const;
const COMPARED_LAYERS = ['compared', 'comparedRepeats'] as const;

interface Layer {
  readonly batches: Map<string, Batch>;
  readonly groundHeights: GroundHeights;
  accents: Accents;
  side?: BatchSide;
}

const NO_ACCENTS: Accents = () => undefined;
const layerOn = (groundHeights: GroundHeights): Layer => ({
  batches: new Map(),
  groundHeights,
  accents: NO_ACCENTS,
});

/** The most draw calls in which one model's blended part is drawn. Its farthest objects share the last. */
const MAX_BLENDED_RUNS = 8;
/** A shadow is looked for up to this many times its object's height away. */
const MAX_STRETCH = 10;

/** Has blended objects drawn from the farthest to the nearest. Those of one model that follow each other share a call. */
function sortBlended(batches: readonly Batch[]): void {
  const nearestFirst = batches.flatMap(({ blended }) => blended).sort((a, b) => a.depth - b.depth);
  const runs = new Map<Batch, { turn: number; chosen: number[] }[]>();
  nearestFirst.forEach(({ batch, index }, place) => {
    const own = entryOf(runs, batch, () => []);
    const follows = nearestFirst[place - 1]?.batch === batch;
    if (!follows && own.length < MAX_BLENDED_RUNS) own.push({ turn: -place, chosen: [] });
    own[own.length - 1].chosen.push(index);
  });
  for (const { chosen } of [...runs.values()].flat()) chosen.reverse();
  for (const batch of batches) batch.showBlended(runs.get(batch) ?? []);
}

export class ObjectView {
  /** Settles once the code for shadows is here, if the view's quality has them. */
  readonly loaded: Promise<void>;
  readonly groundHeights: GroundHeights;
  /** Grows whenever an object of the world moves, comes or goes. */
  version = 0;
  private shadows?: ShadowMaps;
  /** Whether the shaders of all that was last chosen have been seen to be ready. */
  private isCompiled = false;
  private readonly imported = new Map<string, Model>();
  /** It is only sampled, never drawn. */
  private readonly comparedGround = new PatchStreamer();
  private readonly layers: Record<LayerName, Layer>;

  constructor(private readonly view: TerrainView) {
    this.groundHeights = new GroundHeights(view.streamer);
    const comparedHeights = new GroundHeights(this.comparedGround);
    this.layers = {
      world: layerOn(this.groundHeights),
      repeats: layerOn(this.groundHeights),
      carried: layerOn(this.groundHeights),
      figures: layerOn(this.groundHeights),
      compared: layerOn(comparedHeights),
      comparedRepeats: layerOn(comparedHeights),
    };
    const layers = Object.values(this.layers);
    for (const { batches, groundHeights } of layers) {
      groundHeights.changed.on((tiles) => {
        if ([...batches.values()].filter((batch) => batch.ride(tiles)).length === 0) return;
        this.version++;
        view.requestFrame();
      });
    }
    view.scene.onBeforeRenderObservable.add(() => this.prepare());
    view.drawn.on(() => {
      this.isCompiled ||= this.batches.every(({ isReady }) => isReady);
      if (!this.isCompiled || this.shadows?.isReady === false) view.requestFrame();
    });
    view.contextChanged.on(() => (this.isCompiled = false));
    this.loaded = this.loadShadows();
  }

  /** Replaces all that a layer shows. */
  show(name: LayerName, objects: readonly WorldObject[], accents: Accents = NO_ACCENTS): void {
    const layer = this.layers[name];
    layer.accents = accents;
    this.clear(name);
    for (const object of objects) this.add(layer, object);
  }

  clear(name: LayerName): void {
    for (const batch of this.layers[name].batches.values()) batch.clear();
    if (name === 'world' || name === 'repeats') this.version++;
    this.view.requestFrame();
  }

  /** Takes one object out of a layer, or puts one in, or both. It costs the same however many the layer has. */
  replace(name: LayerName, was: WorldObject | undefined, now: WorldObject | undefined): void {
    const layer = this.layers[name];
    if (was) layer.batches.get(was.model)?.remove(was.id);
    if (now) this.add(layer, now);
    if (name === 'world' || name === 'repeats') this.version++;
    this.view.requestFrame();
  }

  /** The models that paths and roads repeat. */
  get repeated(): WorldObject[] {
    return [...this.layers.repeats.batches.values()].flatMap(({ all }) => all);
  }

  /** Moves the `carried` layer as a whole from where `show` put it, which costs far less than showing it anew. */
  carry(carriage: Carriage): void {
    for (const batch of this.layers.carried.batches.values()) batch.carry(carriage);
    this.view.requestFrameOverLand();
  }

  /** Asks the world's accents again for one object, or with none for all. */
  recolor(object?: Pick<WorldObject, 'model' | 'id'>): void {
    const { batches, accents } = this.layers.world;
    if (object) batches.get(object.model)?.recolor(accents, object.id);
    else for (const batch of batches.values()) batch.recolor(accents);
    this.view.requestFrame();
  }

  groundUnder(name: LayerName): GroundHeights {
    return this.layers[name].groundHeights;
  }

  /** Draws the compared layers, standing on `source`, left of `split`, and the world's objects only right of it. */
  setComparison(source: TerrainSource | undefined, split: number): void {
    this.comparedGround.source = source;
    for (const name of COMPARED_LAYERS) this.layers[name].side = source && { split, isLeft: true };
    for (const name of WORLD_LAYERS) this.layers[name].side = source && { split, isLeft: false };
    this.view.requestFrame();
  }

  /** Until this is called for an imported model, a placeholder shows where its objects are. */
  addModel(hash: string, parts: readonly ModelPart[]): void {
    this.imported.set(hash, modelOf(parts, { style: 'imported' }));
    for (const name of [...WORLD_LAYERS, ...COMPARED_LAYERS, 'carried' as const]) {
      const batch = this.layers[name].batches.get(hash);
      batch?.meshes.dispose();
      this.layers[name].batches.delete(hash);
      for (const object of batch?.all ?? []) this.replace(name, undefined, object);
    }
  }

  /** The nearest object of the world along a ray. */
  cast(
    { origin: from, direction: towards }: Ray,
    accepts: (object: WorldObject) => boolean = () => true,
  ): ObjectHit | undefined {
    const [origin, direction] = [from, towards].map(({ x, y, z }): Triple => [x, y, z]);
    const isOnRay: SphereTest = (centre, radius) => {
      const offset = minus(centre, origin);
      const along = Math.max(0, dot(offset, direction));
      return dot(offset, offset) - along * along <= radius * radius;
    };
    const candidates = this.find((_centre, _radius, object) => accepts(object), isOnRay);
    let nearest: ObjectHit | undefined;
    for (const standing of candidates) {
      const hit = castAt(standing, origin, direction);
      if (!hit || hit.distance >= (nearest?.distance ?? Infinity)) continue;
      nearest = { ...hit, object: standing.object, point: plus(origin, direction, hit.distance) };
    }
    return nearest;
  }

  /** The solid objects that may come within `reach` metres of a place. */
  solidsNear(place: Triple, reach: number): Standing[] {
    return this.find(
      (_centre, _radius, { solid }) => solid,
      (centre, radius) => size(minus(centre, place)) <= radius + reach,
    );
  }

  /** The objects of the world that show, and whose bounding sphere passes the test. `isNear` rules out whole tiles. */
  find(
    test: (centre: Triple, radius: number, object: WorldObject) => boolean,
    isNear: SphereTest = () => true,
  ): Standing[] {
    return WORLD_LAYERS.flatMap((name) => [...this.layers[name].batches.values()]).flatMap((batch) =>
      batch.find(test, isNear),
    );
  }

  private get batches(): Batch[] {
    return Object.values(this.layers).flatMap(({ batches }) => [...batches.values()]);
  }

  private async loadShadows(): Promise<void> {
    if (!this.view.quality.hasShadowMaps) return;
    const { ShadowMaps } = await import('./shadows.js');
    this.shadows = new ShadowMaps(this.view);
    this.view.requestFrame();
  }

  private prepare(): void {
    const { view, shadows } = this;
    const frame = view.stage.frame!;
    const { sunDirection: sun, mood } = view.environment;
    const reach = shadows && {
      distance: shadows.reachOf(frame),
      stretch: Math.min(Math.hypot(sun.x, sun.z) / sun.y, MAX_STRETCH),
    };
    let hasChanged = false;
    for (const { batches, side } of Object.values(this.layers)) {
      for (const [name, batch] of batches) {
        const isHidden = name === FLAG && view.isPresenting;
        batch.meshes.setFoliage(mood.foliageColor);
        hasChanged = batch.prepare(isHidden ? undefined : frame.lens, side, reach) || hasChanged;
      }
    }
    const { batches } = this;
    if (hasChanged) sortBlended(batches);
    this.isCompiled &&= !hasChanged;
    shadows?.prepare(
      frame,
      batches.flatMap(({ casters }) => casters),
      hasChanged,
    );
  }

  private add({ batches, groundHeights, accents }: Layer, object: WorldObject): void {
    const batch = entryOf(batches, object.model, () => {
      const model = this.imported.get(object.model) ?? ownModel(object.model) ?? placeholder();
      return new Batch(model, new ModelMeshes(this.view, model), groundHeights);
    });
    batch.add(object, accents(object));
  }
}
