/** All the objects of one model, as the arrays that their instances are drawn from. */
import { hash } from '../../terrain/base/noise.js';
import { isShape } from '../../terrain/objects/models.js';
import type { Triple, WorldObject } from '../../terrain/objects/types.js';
import { tripleAt } from '../../terrain/objects/vectors.js';
import { linearColor } from '../color.js';
import type { Footing } from './footing.js';
import { type InstanceData, type ModelMeshes, STRIDES } from './meshes.js';
import { matrixOf, type Model, type Standing } from './placement.js';

/** A colour to paint over an object, and how much of it, from 0 to 1. */
export type Accent = readonly [color: string, strength: number];
export type Accents = (object: WorldObject) => Accent | undefined;

const HIDDEN = new Array<number>(16).fill(0);
/** How much lighter or darker one tree is than the next. */
const VARIETY = 0.22;

const allocate = (capacity: number) =>
  Object.fromEntries(
    Object.entries(STRIDES).map(([kind, stride]) => [kind, new Float32Array(stride * capacity)]),
  ) as InstanceData;

export class Batch {
  private objects: readonly WorldObject[] = [];
  private data = allocate(16);
  /** The tile that each object stands on. */
  private tiles: number[] = [];
  private isDirty = false;

  constructor(
    readonly model: Model,
    readonly meshes: ModelMeshes,
    private readonly footing: Footing,
  ) {}

  /** Rewrites only the instances whose object is another one, unless the accents are new. */
  set(objects: readonly WorldObject[], accents: Accents, hasNewAccents: boolean): void {
    let before = this.objects;
    if (STRIDES.matrix * objects.length > this.data.matrix.length)
      [this.data, before] = [allocate(Math.ceil(1.5 * objects.length)), []];
    this.isDirty ||= objects.length !== before.length;
    this.objects = objects;
    this.tiles.length = objects.length;
    objects.forEach((object, index) => {
      if (object !== before[index]) this.stand(index);
      if (object !== before[index] || hasNewAccents) this.color(index, accents(object));
    });
  }

  /** Puts the objects on these tiles back on the ground. Says whether there were any. */
  ride(tiles: ReadonlySet<number>): boolean {
    this.tiles.forEach((tile, index) => tiles.has(tile) && this.stand(index));
    return this.isDirty;
  }

  flush(): void {
    if (this.isDirty) this.meshes.upload(this.data, this.objects.length);
    this.isDirty = false;
  }

  /** The objects that show, and whose bounding sphere passes the test. */
  find(test: (centre: Triple, radius: number, object: WorldObject) => boolean): Standing[] {
    const { model, data } = this;
    const found: Standing[] = [];
    this.objects.forEach((object, index) => {
      const start = STRIDES.matrix * index;
      const radius = model.bounds.radius * Math.max(...object.scale);
      if (data.matrix[start + 15] === 0 || !test(tripleAt(data.matrix, start + 12), radius, object)) return;
      found.push({ object, model, matrix: matrixOf(object, data.matrix[start + 13]) });
    });
    return found;
  }

  private stand(index: number): void {
    const object = this.objects[index];
    const foothold = this.footing.at(object.x, object.z);
    const base = object.fixed ? 0 : foothold?.height;
    this.tiles[index] = this.footing.tileAt(object.x, object.z);
    this.data.matrix.set(
      base === undefined ? HIDDEN : matrixOf(object, base + object.height),
      STRIDES.matrix * index,
    );
    this.data.ground.set(
      foothold ? [foothold.height, foothold.east, foothold.south, 1] : [0, 0, 0, 0],
      STRIDES.ground * index,
    );
    this.isDirty = true;
  }

  private color(index: number, [accent, strength]: Accent = ['#000000', 0]): void {
    const { color, scattered, model, x, z } = this.objects[index];
    const vary = (aspect: number) =>
      scattered && !isShape(model) ? (VARIETY * hash(10 * x, 10 * z, aspect)) / 2 ** 31 : 0;
    const [[red, green, blue], shade] = [linearColor(color), 1 + vary(0)];
    this.data.tint.set(
      [red * shade * (1 + 0.6 * vary(1)), green * shade, blue * shade],
      STRIDES.tint * index,
    );
    this.data.accent.set([...linearColor(accent), strength], STRIDES.accent * index);
    this.isDirty = true;
  }
}
