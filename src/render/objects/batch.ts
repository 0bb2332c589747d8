/** All the objects of one model, as the arrays that their instances are drawn from. */
import { type Triple, tripleAt } from '../../base/vectors.js';
import { isShape } from '../../objects/models.js';
import type { WorldObject } from '../../objects/types.js';
import { hash } from '../../terrain/presets/noise.js';
import type { Lens } from '../camera/lens.js';
import { linearColor } from '../color.js';
import type { Casters } from './casters.js';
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

/** Which objects cast real shadows. */
export interface ShadowReach {
  /** Metres from the eye. */
  readonly distance: number;
  /** A shadow's length against its object's height. */
  readonly stretch: number;
}

const HIDDEN = new Array<number>(16).fill(0);
/** How much lighter or darker one tree is than the next. */
const VARIETY = 0.22;
/** An object's reach in pixels, under which it takes its simple form, loses its patch or its shadow, and is left out. */
const LEAST_PIXELS = { near: 20, patch: 4, shadow: 1.5, drawn: 0.4 };
/** Metres that a shadow may reach beyond its length on level ground, as it does down a slope. */
const SHADOW_SLACK = 12;

export class Batch {
  /** Those that cast a shadow with the model's full form, and with its far form. */
  readonly casters: readonly Casters[];
  /** The objects in view that have blended parts, with how far each lies in front of the eye. */
  blended: { batch: Batch; index: number; depth: number }[] = [];
  private objects: readonly WorldObject[] = [];
  private data = allocate(0);
  /** The tile that each object stands on. */
  private tiles: number[] = [];
  private radii: number[] = [];
  private readonly pixels: number[] = [];
  private isDirty = false;
  /** Grows whenever an object moves. */
  private version = 0;
  private preparedFor: readonly unknown[] = [];

  constructor(
    readonly model: Model,
    readonly meshes: ModelMeshes,
    private readonly groundHeights: GroundHeights,
  ) {
    const { data, pixels, version } = this;
    const forms = model.shadow > 0 ? [model.parts, ...(model.far ? [[model.far]] : [])] : [];
    this.casters = forms.map((parts) => ({
      parts,
      textureOf: meshes.textureOf,
      data,
      chosen: [],
      pixels,
      version,
    }));
  }

  /** Rewrites only the instances whose object is another one, unless the accents are new. */
  set(objects: readonly WorldObject[], accents: Accents, hasNewAccents: boolean): void {
    let before = this.objects;
    if (STRIDES.matrix * objects.length > this.data.matrix.length)
      [this.data, before] = [allocate(objects.length), []];
    this.isDirty ||= objects.length !== before.length;
    this.objects = objects;
    this.tiles.length = this.radii.length = this.pixels.length = objects.length;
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
    return this.meshes.all.every(({ isReady }) => isReady);
  }

  /**
   * Chooses the instances that this lens sees, and how finely each is drawn. Without a lens it chooses none. An object is
   * on the side of its origin. Says whether the choice may have changed.
   */
  prepare(lens: Lens | undefined, side?: BatchSide, reach?: ShadowReach): boolean {
    const wanted = [lens, side, reach?.distance, reach?.stretch];
    if (!this.isDirty && wanted.every((value, index) => value === this.preparedFor[index])) return false;
    [this.isDirty, this.preparedFor, this.blended] = [false, wanted, []];
    const { data, version, meshes } = this;
    const { drawn, patches, casting } = this.choose(lens, side, reach);
    meshes.near.show(data, drawn[0]);
    meshes.far.show(data, drawn[1]);
    meshes.patches.show(data, patches);
    this.casters.forEach((casters, form) => Object.assign(casters, { data, version, chosen: casting[form] }));
    return true;
  }

  /** Draws the blended parts of each run of objects in its turn among all blended things, lowest turn first. */
  showBlended(runs: readonly { turn: number; chosen: readonly number[] }[]): void {
    for (const instances of this.meshes.blended.slice(runs.length)) instances.show(this.data, []);
    runs.forEach(({ turn, chosen }, run) => {
      const instances = this.meshes.blendedRun(run);
      instances.show(this.data, chosen);
      for (const mesh of instances.meshes) mesh.alphaIndex = turn;
    });
  }

  /** `drawn` and `casting` list the objects in their full form, and then those in their far form. */
  private choose(lens: Lens | undefined, side?: BatchSide, reach?: ShadowReach) {
    const [drawn, casting]: number[][][] = [0, 1].map(() => [[], []]);
    const patches: number[] = [];
    if (!lens) return { drawn, patches, casting };
    const { eye, right, up, forward, focalLength } = lens;
    const [wide, high] = [lens.width / 2 / focalLength, lens.height / 2 / focalLength];
    const { matrix } = this.data;
    for (let index = 0, start = 12; index < this.radii.length; index++, start += STRIDES.matrix) {
      if (matrix[start + 3] === 0) continue;
      const x = matrix[start] - eye.x;
      const y = matrix[start + 1] - eye.y;
      const z = matrix[start + 2] - eye.z;
      const radius = this.radii[index];
      const depth = x * forward.x + y * forward.y + z * forward.z;
      const across = x * right.x + z * right.z;
      if (side && side.isLeft !== across < (2 * side.split - 1) * wide * depth) continue;
      // The object is at least this many metres outside the view.
      const outside = Math.max(
        (Math.abs(across) - wide * depth) / (1 + wide),
        (Math.abs(x * up.x + y * up.y + z * up.z) - high * depth) / (1 + high),
      );
      const pixels = (this.pixels[index] = (radius * focalLength) / Math.max(depth, 1e-3));
      const form = this.model.far && pixels < LEAST_PIXELS.near ? 1 : 0;
      if (reach && pixels >= LEAST_PIXELS.shadow) {
        const margin = radius * (1 + reach.stretch) + SHADOW_SLACK;
        // The last cascade is a box around the end of the view, so it holds more than the reach.
        if (outside <= margin && depth <= 1.5 * reach.distance + margin) casting[form].push(index);
      }
      // Twice the radius takes in a patch too.
      if (outside > 2 * radius || pixels < LEAST_PIXELS.drawn) continue;
      drawn[form].push(index);
      if (!reach && pixels >= LEAST_PIXELS.patch) patches.push(index);
      if (this.meshes.hasBlended) this.blended.push({ batch: this, index, depth });
    }
    return { drawn, patches, casting };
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
    this.version++;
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
