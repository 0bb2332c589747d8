/** All the objects of one model, as the arrays that their instances are drawn from. */
import { type Triple, tripleAt } from '../../base/vectors.js';
import { isShape } from '../../objects/models.js';
import type { WorldObject } from '../../objects/types.js';
import { hash } from '../../terrain/presets/noise.js';
import type { Lens } from '../camera/lens.js';
import { linearColor } from '../color.js';
import type { Casters } from './casters.js';
import { Chosen } from './chosen.js';
import type { GroundHeights } from './ground-heights.js';
import { allocate, type InstanceKind, STRIDES } from './instances.js';
import type { Carriage, ModelMeshes } from './meshes.js';
import { matrixOf, type Model, type Standing } from './placement.js';
import { type SphereTest, TileIndex } from './tile-index.js';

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
/** With more changes than this since the last frame, all objects are chosen anew. */
const MAX_TOUCHED = 200;

export class Batch {
  /** Those that cast a shadow with the model's full form, and with its far form. */
  readonly casters: readonly Casters[];
  /** The objects in view that have blended parts, with how far each lies in front of the eye. */
  blended: { batch: Batch; index: number; depth: number }[] = [];
  /** By index. One that is removed leaves a gap for the next, so no other moves. */
  private objects: (WorldObject | undefined)[] = [];
  private gaps: number[] = [];
  private readonly indices = new Map<string, number>();
  private tiles = new TileIndex();
  private data = allocate(0);
  private readonly radii: number[] = [];
  private readonly pixels: number[] = [];
  /** Each lists the objects in their full form, and then those in their far form. */
  private readonly drawn = [new Chosen(), new Chosen()];
  private readonly casting = [new Chosen(), new Chosen()];
  private readonly patches = new Chosen();
  /** The objects that changed since the last frame. */
  private touched: Set<number> | 'all' = 'all';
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
    this.casters = forms.map((parts, form) => ({
      parts,
      textureOf: meshes.textureOf,
      data,
      chosen: this.casting[form],
      pixels,
      version,
    }));
  }

  get all(): WorldObject[] {
    return this.objects.filter((object) => object !== undefined);
  }

  add(object: WorldObject, accent: Accent | undefined): void {
    const index = this.gaps.pop() ?? this.objects.length;
    if (STRIDES.matrix * index >= this.data.matrix.length) {
      const larger = allocate(index);
      for (const kind of Object.keys(STRIDES) as InstanceKind[]) larger[kind].set(this.data[kind]);
      [this.data, this.touched] = [larger, 'all'];
    }
    this.objects[index] = object;
    this.pixels[index] = 0;
    this.radii[index] = this.model.bounds.radius * Math.max(...object.scale);
    this.indices.set(object.id, index);
    this.tiles.add(index, this.groundHeights.tileAt(object.x, object.z));
    this.stand(index);
    this.color(index, accent);
  }

  remove(id: string): void {
    const index = this.indices.get(id);
    if (index === undefined) return;
    this.indices.delete(id);
    this.tiles.remove(index);
    this.objects[index] = undefined;
    this.gaps.push(index);
    this.data.matrix.set(HIDDEN, STRIDES.matrix * index);
    this.touch(index);
  }

  clear(): void {
    [this.objects, this.gaps, this.tiles, this.touched] = [[], [], new TileIndex(), 'all'];
    this.indices.clear();
    this.meshes.carriage = undefined;
  }

  /**
   * Draws all the objects as one rigid body, away from where they stood, at a cost that does not depend on their number.
   * Until `clear` they keep their detail and their order, ride no ground and stay out of the shadow maps.
   */
  carry(carriage: Carriage): void {
    if (!this.meshes.carriage) this.touched = 'all';
    this.meshes.carriage = carriage;
  }

  /** Asks again for the accent of the object with this id, or with none of every object. */
  recolor(accents: Accents, id?: string): void {
    for (const index of id === undefined ? this.indices.values() : [this.indices.get(id) ?? []].flat())
      this.color(index, accents(this.objects[index]!));
  }

  /** Puts the objects on these tiles back on the ground. Says whether there were any. */
  ride(tiles: ReadonlySet<number>): boolean {
    if (this.meshes.carriage) return false;
    const { version } = this;
    for (const tile of tiles) for (const index of this.tiles.on(tile)) this.stand(index);
    return this.version !== version;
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
    const { data, version, meshes, touched, drawn, patches } = this;
    const isSameView = wanted.every((value, index) => value === this.preparedFor[index]);
    if (isSameView && touched !== 'all' && touched.size === 0) return false;
    [this.touched, this.preparedFor, this.blended] = [new Set(), wanted, []];
    const lists = [...drawn, ...this.casting, patches];
    if (isSameView && touched !== 'all' && !meshes.hasBlended) {
      for (const list of lists) for (const index of touched) list.remove(index);
      const kept = lists.map(({ indices }) => indices.length);
      if (lens) for (const index of touched) this.choose(index, index + 1, lens, side, reach);
      lists.forEach((list, which) => {
        for (let slot = kept[which]; slot < list.indices.length; slot++) list.patch(slot);
      });
    } else {
      for (const list of lists) list.restart(data.matrix.length / STRIDES.matrix);
      if (lens) this.choose(0, this.objects.length, lens, side, reach);
    }
    meshes.near.show(data, drawn[0]);
    meshes.far.show(data, drawn[1]);
    meshes.patches.show(data, patches);
    for (const casters of this.casters) Object.assign(casters, { data, version });
    return true;
  }

  /** Draws the blended parts of each run of objects in its turn among all blended things, lowest turn first. */
  showBlended(runs: readonly { turn: number; chosen: readonly number[] }[]): void {
    for (const instances of this.meshes.blended.slice(runs.length)) instances.show(this.data, new Chosen());
    runs.forEach(({ turn, chosen }, run) => {
      const instances = this.meshes.blendedRun(run);
      instances.show(this.data, Chosen.of(chosen));
      for (const mesh of instances.meshes) mesh.alphaIndex = turn;
    });
  }

  /** Adds each object from `first` up to `end` to the lists that it belongs in. */
  private choose(first: number, end: number, lens: Lens, side?: BatchSide, reach?: ShadowReach): void {
    const { drawn, casting, patches } = this;
    const { eye, right, up, forward, focalLength } = lens;
    const [wide, high] = [lens.width / 2 / focalLength, lens.height / 2 / focalLength];
    const { matrix } = this.data;
    const isCarried = this.meshes.carriage !== undefined;
    for (let index = first; index < end; index++) {
      const start = STRIDES.matrix * index + 12;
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
      const away = isCarried ? Math.hypot(x, y, z) : depth;
      const pixels = (this.pixels[index] = (radius * focalLength) / Math.max(away, 1e-3));
      const form = this.model.far && pixels < LEAST_PIXELS.near ? 1 : 0;
      if (reach && !isCarried && pixels >= LEAST_PIXELS.shadow) {
        const margin = radius * (1 + reach.stretch) + SHADOW_SLACK;
        // The last cascade is a box around the end of the view, so it holds more than the reach.
        if (outside <= margin && depth <= 1.5 * reach.distance + margin) casting[form].add(index);
      }
      // Twice the radius takes in a patch too.
      if ((outside > 2 * radius && !isCarried) || pixels < LEAST_PIXELS.drawn) continue;
      drawn[form].add(index);
      if (!reach && pixels >= LEAST_PIXELS.patch) patches.add(index);
      if (this.meshes.hasBlended) this.blended.push({ batch: this, index, depth });
    }
  }

  /** The objects that show, and whose bounding sphere passes both tests. `isNear` must pass any sphere around such a one. */
  find(
    test: (centre: Triple, radius: number, object: WorldObject) => boolean,
    isNear: SphereTest,
  ): Standing[] {
    const { model, data } = this;
    const found: Standing[] = [];
    for (const index of this.tiles.near(isNear)) {
      const [object, radius, start] = [this.objects[index]!, this.radii[index], STRIDES.matrix * index];
      const centre = tripleAt(data.matrix, start + 12);
      if (data.matrix[start + 15] === 0 || !isNear(centre, radius) || !test(centre, radius, object)) continue;
      found.push({ object, model, matrix: matrixOf(object, centre[1]) });
    }
    return found;
  }

  private touch(index: number): void {
    if (this.touched !== 'all' && this.touched.add(index).size > MAX_TOUCHED) this.touched = 'all';
  }

  private stand(index: number): void {
    const object = this.objects[index]!;
    const foothold = this.groundHeights.at(object.x, object.z);
    const base = object.fixed ? 0 : foothold?.height;
    if (base !== undefined)
      this.tiles.cover(index, [object.x, base + object.height, object.z], this.radii[index]);
    this.data.matrix.set(
      base === undefined ? HIDDEN : matrixOf(object, base + object.height),
      STRIDES.matrix * index,
    );
    this.data.ground.set(
      foothold ? [foothold.height, foothold.east, foothold.south, 1] : [0, 0, 0, 0],
      STRIDES.ground * index,
    );
    this.touch(index);
    this.version++;
  }

  private color(index: number, [accent, strength]: Accent = ['#000000', 0]): void {
    const { color, scattered, model, x, z } = this.objects[index]!;
    const vary = (aspect: number) =>
      scattered && !isShape(model) ? (VARIETY * hash(10 * x, 10 * z, aspect)) / 2 ** 31 : 0;
    const [[red, green, blue], shade] = [linearColor(color), 1 + vary(0)];
    this.data.tint.set(
      [red * shade * (1 + 0.6 * vary(1)), green * shade, blue * shade],
      STRIDES.tint * index,
    );
    this.data.accent.set([...linearColor(accent), strength], STRIDES.accent * index);
    this.touch(index);
  }
}
