/** What stands on the land, as plain data. Metres; x east, y up, z south. */
import type { Triple } from '../base/vectors.js';

export type Quaternion = readonly [x: number, y: number, z: number, w: number];
export type PropertyValue = string | number | boolean;

export interface Pose {
  readonly x: number;
  readonly z: number;
  /** Above the ground, or above height 0 if `fixed`. */
  readonly height: number;
  readonly fixed: boolean;
  /** Degrees clockwise, seen from above. */
  readonly turn: number;
  /** Degrees about the thing's own x axis, then about its z axis. */
  readonly tilt: readonly [x: number, z: number];
}

interface Placed extends Pose {
  readonly id: string;
  readonly name: string;
  /** Who placed it or changed it last. */
  readonly author: string;
}

export interface WorldObject extends Placed {
  readonly kind: 'object';
  /** A built-in model's name, or the hash of a GLB asset. */
  readonly model: string;
  readonly scale: Triple;
  /** Multiplies the model's colours. */
  readonly color: string;
  /** Whether it stops a walker. */
  readonly solid: boolean;
  /** Planted by the scatter brush, and not changed since. */
  readonly scattered: boolean;
}

export interface Marker extends Placed {
  readonly kind: 'marker';
  readonly properties: Readonly<Record<string, PropertyValue>>;
  /** Left out of the feed for games. */
  readonly private: boolean;
}

export type Thing = WorldObject | Marker;

/** Counter-clockwise triangles. */
export interface PlainMesh {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** Linear RGB. */
  readonly colors: Float32Array;
  readonly indices: Uint32Array;
}

/** RGBA bytes, top row first. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

export interface PartMap<Texture> {
  readonly texture: Texture;
  readonly uvs: Float32Array;
}

/** The triangles of a model that are drawn alike, in the model's own space. */
export interface ModelPart<Texture = Pixels> extends PlainMesh {
  readonly uvs?: Float32Array;
  readonly texture?: Texture;
  /** Texels of less alpha are left out. */
  readonly cutoff?: number;
  /** Each vertex's opacity, which the texture's multiplies. Only a blended part has them. */
  readonly alphas?: Float32Array;
  readonly normalMap?: PartMap<Texture>;
  readonly normalScale?: number;
  /** The light that it gives off, in linear RGB, which `emissiveMap` multiplies. */
  readonly emission?: Triple;
  readonly emissiveMap?: PartMap<Texture>;
}

export const UNTINTED = '#ffffff';
export const UPRIGHT = [0, 0] as const;
