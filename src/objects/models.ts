import type { Triple } from '../base/vectors.js';
import type { PlainMesh } from './types.js';

/** The names and bounds of models. Edits store them, so a name stays for good. */

export const PLANTS = ['pine', 'oak', 'birch', 'palm', 'bush'] as const;
export const ROCKS = ['rock', 'boulder'] as const;
/** Those that a forest is made of. */
export const NATURAL_MODELS = [...PLANTS, ...ROCKS] as const;
/** One metre each way, standing on their origin, so their scale is their size. */
export const SHAPES = ['box', 'ramp', 'cylinder'] as const;
/** Those that `scatter` and the first `object` take. These are released, so the list cannot grow. */
export const BUILT_IN_MODELS = [...NATURAL_MODELS, ...SHAPES] as const;
/** Made to be repeated along a path or a road. */
export const ROW_MODELS = ['fence', 'wall', 'lamp'] as const;
export const PLACEABLE_MODELS = [...BUILT_IN_MODELS, ...ROW_MODELS] as const;
/** They stand upright between the pieces of a fence or a wall, and no edit names them. */
const POSTS = ['fence-post', 'wall-post'] as const;
const EVERY_BUILT_IN = [...PLACEABLE_MODELS, ...POSTS] as const;
export type BuiltInModel = (typeof EVERY_BUILT_IN)[number];

export const isBuiltIn = (model: string): model is BuiltInModel =>
  EVERY_BUILT_IN.some((name) => name === model);
export const postOf = (model: string): BuiltInModel | undefined =>
  POSTS.find((name) => name === `${model}-post`);
export const isPlant = (model: string): boolean => PLANTS.some((name) => name === model);
export const isShape = (model: string): boolean => SHAPES.some((name) => name === model);

const GLB_JSON_START = 20;

/** Throws if the bytes are no GLB. */
export function glbJsonOf(glb: Uint8Array): unknown {
  const length = new DataView(glb.buffer, glb.byteOffset, glb.byteLength).getUint32(12, true);
  return JSON.parse(new TextDecoder().decode(glb.subarray(GLB_JSON_START, GLB_JSON_START + length)));
}

/** A model's name for people. An imported one carries it as the name of its GLB's scene. */
export function modelName(model: string, glb: Uint8Array | undefined): string {
  if (isBuiltIn(model)) return model;
  try {
    if (!glb) return 'model';
    const name = (glbJsonOf(glb) as { scenes: { name?: unknown }[] }).scenes[0].name;
    return typeof name === 'string' && name ? name.slice(0, 60) : 'model';
  } catch {
    return 'model';
  }
}

export interface ModelBounds {
  readonly min: Triple;
  readonly max: Triple;
  /** How far the model can reach from its origin. */
  readonly radius: number;
}

export function boundsOfParts(parts: readonly Pick<PlainMesh, 'positions'>[]): ModelBounds {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const { positions } of parts) {
    for (let index = 0; index < positions.length; index++) {
      min[index % 3] = Math.min(min[index % 3], positions[index]);
      max[index % 3] = Math.max(max[index % 3], positions[index]);
    }
  }
  const reaches = min.map((low, axis) => Math.max(-low, max[axis]));
  return { min, max, radius: Math.sqrt(reaches.reduce((sum, reach) => sum + reach * reach, 0)) };
}
