/** Draws objects on the view's ground, and finds them by ray or by place. */
import type { ModelPart, Triple, WorldObject } from '../../terrain/objects/types.js';
import { dot, minus, plus, size } from '../../terrain/objects/vectors.js';
import type { TerrainSource } from '../../terrain/source.js';
import type { Ray } from '../geometry.js';
import { Ground } from '../ground/ground.js';
import type { TerrainView } from '../view.js';
import { type Accents, Batch, type Side } from './batch.js';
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

/** `figures` is apart so that a walker's step does not have a forest looked through. `compared` is left of a wipe. */
type LayerName = 'world' | 'figures' | 'compared';

interface Layer {
  readonly batches: Map<string, Batch>;
  readonly footing: Footing;
  objects: readonly WorldObject[];
  accents?: Accents;
  side?: Side;
}

const NO_ACCENTS: Accents = () => undefined;
const layerOn = (footing: Footing): Layer => ({ batches: new Map(), footing, objects: [] });

export class ObjectView {
  readonly footing: Footing;
  /** Grows whenever an object of the world moves, comes or goes. */
  version = 0;
  private readonly imported = new Map<string, Model>();
  /** It is only sampled, never drawn. */
  private readonly comparedGround = new Ground();
  private readonly layers: Record<LayerName, Layer>;

  constructor(private readonly view: TerrainView) {
    view.scene.setRenderingAutoClearDepthStencil(OBJECT_GROUP, false);
    this.footing = new Footing(view.ground);
    const compared = layerOn(new Footing(this.comparedGround));
    this.layers = { world: layerOn(this.footing), figures: layerOn(this.footing), compared };
    const layers = Object.values(this.layers);
    for (const { batches, footing } of layers) {
      footing.changed.on((tiles) => {
        if ([...batches.values()].filter((batch) => batch.ride(tiles)).length === 0) return;
        this.version++;
        view.requestFrame();
      });
    }
    view.scene.onBeforeRenderObservable.add(() => {
      for (const { batches, side } of layers) batches.forEach((batch) => batch.prepare(view.lens, side));
    });
    const isReady = ({ batches }: Layer) => [...batches.values()].every(({ isReady }) => isReady);
    view.drawn.on(() => layers.every(isReady) || view.requestFrame());
  }

  /** Pass the same `accents` for as long as it gives the same colours. */
  show(name: LayerName, objects: readonly WorldObject[], accents: Accents = NO_ACCENTS): void {
    const layer = this.layers[name];
    const { batches, footing } = layer;
    const byModel = new Map([...batches.keys()].map((model) => [model, [] as WorldObject[]]));
    for (const object of objects) {
      const group = byModel.get(object.model);
      if (group) group.push(object);
      else byModel.set(object.model, [object]);
    }
    for (const [model, group] of byModel) {
      if (!batches.has(model)) batches.set(model, this.batchOf(model, footing));
      batches.get(model)!.set(group, accents, accents !== layer.accents);
    }
    [layer.objects, layer.accents] = [objects, accents];
    if (name === 'world') this.version++;
    this.view.requestFrame();
  }

  /** Draws the `compared` layer, standing on `source`, left of `split`, and the world's objects only right of it. */
  setComparison(source: TerrainSource | undefined, split: number): void {
    this.comparedGround.source = source;
    this.layers.compared.side = source && { split, isLeft: true };
    this.layers.world.side = source && { split, isLeft: false };
    this.view.requestFrame();
  }

  /** Until this is called for an imported model, a placeholder shows where its objects are. */
  addModel(hash: string, parts: readonly ModelPart[]): void {
    this.imported.set(hash, modelOf(parts, { style: 'imported' }));
    for (const name of ['world', 'compared'] as const) {
      const { batches, objects, accents } = this.layers[name];
      batches.get(hash)?.dispose();
      batches.delete(hash);
      this.show(name, objects, accents);
    }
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

  private batchOf(name: string, footing: Footing): Batch {
    const model = this.imported.get(name) ?? ownModel(name) ?? placeholder();
    return new Batch(model, meshesOf(this.view, model), footing);
  }
}
