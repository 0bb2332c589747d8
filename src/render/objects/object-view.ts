/** Draws objects on the view's ground, and finds them by ray or by place. */
import type { ModelPart, Triple, WorldObject } from '../../terrain/objects/types.js';
import { dot, minus, plus, size } from '../../terrain/objects/vectors.js';
import type { Ray } from '../geometry.js';
import type { TerrainView } from '../view.js';
import { type Accents, Batch } from './batch.js';
import { Footing } from './footing.js';
import { meshesOf, OBJECT_GROUP } from './meshes.js';
import { modelOf, ownModel, placeholder } from './models.js';
import { castAt, type Model, type Standing } from './placement.js';

export interface ObjectHit {
  readonly object: WorldObject;
  readonly distance: number;
  readonly point: Triple;
  readonly normal: Triple;
}

/** The layers are drawn alike. They exist so that a walker's step does not have a forest looked through. */
export type Layer = 'world' | 'figures';

export class ObjectView {
  readonly footing: Footing;
  /** Grows whenever an object of the world moves, comes or goes. */
  version = 0;
  private readonly imported = new Map<string, Model>();
  private readonly layers: Record<
    Layer,
    { batches: Map<string, Batch>; objects: readonly WorldObject[]; accents?: Accents }
  > = {
    world: { batches: new Map(), objects: [] },
    figures: { batches: new Map(), objects: [] },
  };

  constructor(private readonly view: TerrainView) {
    view.scene.setRenderingAutoClearDepthStencil(OBJECT_GROUP, false);
    this.footing = new Footing(view.ground);
    this.footing.changed.on((tiles) => {
      if (this.batches.filter((batch) => batch.ride(tiles)).length === 0) return;
      this.version++;
      view.requestFrame();
    });
    view.scene.onBeforeRenderObservable.add(() => this.batches.forEach((batch) => batch.prepare(view.lens)));
    view.drawn.on(() => this.batches.every(({ isReady }) => isReady) || view.requestFrame());
  }

  /** Pass the same `accents` for as long as it gives the same colours. */
  show(layer: Layer, objects: readonly WorldObject[], accents: Accents = NO_ACCENTS): void {
    const { batches, accents: before } = this.layers[layer];
    const byModel = new Map([...batches.keys()].map((model) => [model, [] as WorldObject[]]));
    for (const object of objects) {
      const group = byModel.get(object.model);
      if (group) group.push(object);
      else byModel.set(object.model, [object]);
    }
    for (const [model, group] of byModel) {
      if (!batches.has(model)) batches.set(model, this.batchOf(model));
      batches.get(model)!.set(group, accents, accents !== before);
    }
    this.layers[layer] = { batches, objects, accents };
    if (layer === 'world') this.version++;
    this.view.requestFrame();
  }

  /** Until this is called for an imported model, a placeholder shows where its objects are. */
  addModel(hash: string, parts: readonly ModelPart[]): void {
    const { batches, objects, accents } = this.layers.world;
    this.imported.set(hash, modelOf(parts, { style: 'imported' }));
    batches.get(hash)?.dispose();
    batches.delete(hash);
    this.show('world', objects, accents);
  }

  /** The nearest object of the world along a ray. */
  cast(
    { origin: from, direction: towards }: Ray,
    accepts: (object: WorldObject) => boolean = () => true,
  ): ObjectHit | undefined {
    const [origin, direction] = [from, towards].map(({ x, y, z }): Triple => [x, y, z]);
    const candidates = this.find((centre, radius, object) => {
      const offset = minus(centre, origin);
      const along = Math.max(0, dot(offset, direction));
      return dot(offset, offset) - along * along <= radius * radius && accepts(object);
    });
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
    return this.find((centre, radius, { solid }) => solid && size(minus(centre, place)) <= radius + reach);
  }

  /** The objects of the world that show, and whose bounding sphere passes the test. */
  find(test: (centre: Triple, radius: number, object: WorldObject) => boolean): Standing[] {
    return [...this.layers.world.batches.values()].flatMap((batch) => batch.find(test));
  }

  private get batches(): Batch[] {
    return Object.values(this.layers).flatMap(({ batches }) => [...batches.values()]);
  }

  private batchOf(name: string): Batch {
    const model = this.imported.get(name) ?? ownModel(name) ?? placeholder();
    return new Batch(model, meshesOf(this.view, model), this.footing);
  }
}

const NO_ACCENTS: Accents = () => undefined;
