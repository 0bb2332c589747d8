/** Each engine's axes. In all of them east stays east and the land is never mirrored. */
import type { Quaternion, EngineVector } from '../export-scene.js';
import { rounded } from '../files.js';

export interface Axes {
  readonly description: string;
  /** From metres east, up and south of the origin. */
  readonly position: (position: EngineVector) => EngineVector;
  readonly rotation: (rotation: Quaternion) => Quaternion;
  /** For a model as the engine's glTF importer delivers it, where that differs from `rotation`. */
  readonly modelRotation?: (rotation: Quaternion) => Quaternion;
  readonly scale: (scale: EngineVector) => EngineVector;
}

const same = <T>(value: T): T => value;

export const GLTF_AXES: Axes = {
  description: 'metres; X east, Y up, Z south; right-handed',
  position: same,
  rotation: same,
  scale: same,
};

export const UNITY_AXES: Axes = {
  description: 'metres; X east, Y up, Z north; left-handed',
  position: ([x, y, z]) => [x, y, -z],
  rotation: ([x, y, z, w]) => [-x, -y, z, w],
  // Unity's glTF importers mirror X where we mirror Z, which leaves a model half a turn round.
  modelRotation: ([x, y, z, w]) => [-z, w, -x, y],
  scale: same,
};

export const UNREAL_AXES: Axes = {
  description: 'centimetres; X east, Y south, Z up; left-handed',
  position: ([x, y, z]) => [100 * x, 100 * z, 100 * y],
  rotation: ([x, y, z, w]) => [-x, -z, -y, w],
  scale: ([x, y, z]) => [x, z, y],
};

export const roundedAll = (numbers: readonly number[], decimals = 4): number[] =>
  numbers.map((value) => rounded(value, decimals));

/** "X 1, Y 2, Z 3", as an inspector shows it. */
export const spelled = (vector: readonly number[]): string =>
  roundedAll(vector, 6)
    .map((value, axis) => `${'XYZ'[axis]} ${value}`)
    .join(', ');
