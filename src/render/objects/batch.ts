/** All the objects of one model, as the arrays that their instances are drawn from. */
import { type Triple, tripleAt } from '../../base/vectors.js';
import { isShape } from '../../objects/models.js';
import type { WorldObject } from '../../objects/types.js';
import { hash } from '../../terrain/presets/noise.js';
import type { Lens } from '../camera/lens.js';
import { linearColor } from '../color.js';
import type { GroundHeights } from './ground-heights.js';
import { allocate, STRIDES } from './instances.js';
import type { ModelMeshes } from './meshes.js';
import { matrixOf, type Model, type Standing } from './placement.js';

/** A colour to paint over an object, and how much of it, from 0 to 1. */
export type Accent = readonly [color: string, strength: number];
export type Accents = (object: WorldObject) => Accent | undefined;

/** One side of a wipe that stands `split` of the way across the view. */
export interface BatchSide {
  readonly split: number;
  readonly isLeft: boolean;
}

const HIDDEN = new Array<number>(16).fill(0);
/** How much lighter or darker one tree is than the next. */
const VARIETY = 0.22;
/** An object's reach in pixels, under which it takes its simple form, loses its shadow, and is left out. */
const LEAST_PIXELS = { near: 20, shadow: 4, drawn: 0.4 };

export class Batch {
  private objects: readonly WorldObject[] = [];
  private data = allocate(0);
  /** The tile that each object stands on. */
  private tiles: number[] = [];
  private radii: number[] = [];
  private isDirty = false;
  private lens?: Lens;
  private side?: BatchSide;

  constructor(
    readonly model: Model,
    private readonly meshes: ModelMeshes,
    private readonly groundHeights: GroundHeights,
  ) {}

  /** Rewrites only the instances whose object is another one, unless the accents are new. */
  set(objects: readonly WorldObject[], accents: Accents, hasNewAccents: boolean): void {
    let before = this.objects;
    if (STRIDES.matrix * objects.length > this.data.matrix.length)
      [this.data, before] = [allocate(objects.length), []];
    this.isDirty ||= objects.length !== before.length;
    this.objects = objects;
    this.tiles.length = this.radii.length = objects.length;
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

  get isReady(): boolean {
    return Object.values(this.meshes).every(({ isReady }) => isReady);
  }

  /** Chooses the instances that this lens sees, and how finely each is drawn. An object is on the side of its origin. */
  prepare(lens: Lens, side?: BatchSide): void {
    if (!this.isDirty && lens === this.lens && side === this.side) return;
    [this.isDirty, this.lens, this.side] = [false, lens, side];
    const { eye, right, up, forward, focalLength } = lens;
    const [wide, high] = [lens.width / 2 / focalLength, lens.height / 2 / focalLength];
    const { matrix } = this.data;
    const [near, far, shadows]: number[][] = [[], [], []];
    for (let index = 0, start = 12; index < this.radii.length; index++, start += STRIDES.matrix) {
      if (matrix[start + 3] === 0) continue;
      const x = matrix[start] - eye.x;
      const y = matrix[start + 1] - eye.y;
      const z = matrix[start + 2] - eye.z;
      const depth = x * forward.x + y * forward.y + z * forward.z;
      // Twice the radius takes in the shadow too.
      const margin = 2 * this.radii[index];
      const across = x * right.x + z * right.z;
      if (Math.abs(across) > wide * depth + (1 + wide) * margin) continue;
      if (side && side.isLeft !== across < (2 * side.split - 1) * wide * depth) continue;
      if (Math.abs(x * up.x + y * up.y + z * up.z) > high * depth + (1 + high) * margin) continue;
      const pixels = (this.radii[index] * focalLength) / Math.max(depth, 1e-3);
      if (pixels >= LEAST_PIXELS.drawn)
        (this.model.far && pixels < LEAST_PIXELS.near ? far : near).push(index);
      if (pixels >= LEAST_PIXELS.shadow) shadows.push(index);
    }
    this.meshes.near.show(this.data, near);
    this.meshes.far.show(this.data, far);
    this.meshes.shadows.show(this.data, shadows);
  }

  dispose(): void {
    for (const instances of Object.values(this.meshes)) instances.dispose();
  }

  /** The objects that show, and whose bounding sphere passes the test. */
  find(test: (centre: Triple, radius: number, object: WorldObject) => boolean): Standing[] {
    const { model, data } = this;
    const found: Standing[] = [];
    this.objects.forEach((object, index) => {
      const start = STRIDES.matrix * index;
      const radius = this.radii[index];
      if (data.matrix[start + 15] === 0 || !test(tripleAt(data.matrix, start + 12), radius, object)) return;
      found.push({ object, model, matrix: matrixOf(object, data.matrix[start + 13]) });
    });
    return found;
  }

  private stand(index: number): void {
    const object = this.objects[index];
    const foothold = this.groundHeights.at(object.x, object.z);
    const base = object.fixed ? 0 : foothold?.height;
    this.radii[index] = this.model.bounds.radius * Math.max(...object.scale);
    this.tiles[index] = this.groundHeights.tileAt(object.x, object.z);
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
