/** What one model may cost. The limits are checked on its description, before anything is unpacked. */
import type { GLTF } from '@gltf-transform/core';
import { InputError } from '../../base/input-error.js';

const MB = 1024 * 1024;
/** Of the files, and of the GLB that is made of them. */
export const MAX_MODEL_BYTES = 64 * MB;
export const MAX_KIT_BYTES = 512 * MB;
export const MAX_KIT_MODELS = 1000;
export const MAX_MODEL_TRIANGLES = 500_000;
export const MAX_TEXTURE_SIDE = 8192;
const MAX_NODES = 20_000;
const MAX_NODE_DEPTH = 256;
const COMPONENTS: Record<string, number> = {
  SCALAR: 1,
  VEC2: 2,
  VEC3: 3,
  VEC4: 4,
  MAT2: 4,
  MAT3: 9,
  MAT4: 16,
};

export function checkBytes(bytes: number, what: string, limit = MAX_MODEL_BYTES): void {
  if (!(bytes <= limit)) {
    throw new InputError(`${what} ${Math.ceil(bytes / MB)} MB, which is past the limit of ${limit / MB} MB.`);
  }
}

export function checkTriangles(count: number): void {
  if (count <= MAX_MODEL_TRIANGLES) return;
  const [shown, limit] = [count, MAX_MODEL_TRIANGLES].map((value) => value.toLocaleString('en'));
  throw new InputError(`it has ${shown} triangles, which is past the limit of ${limit}. Simplify it first.`);
}

function checkHierarchy(nodes: readonly GLTF.INode[]): void {
  if (nodes.length > MAX_NODES)
    throw new InputError(`it has ${nodes.length} nodes, past the limit of ${MAX_NODES}.`);
  const parents = new Map(
    nodes.flatMap(({ children = [] }, parent) => children.map((child) => [child, parent])),
  );
  for (const start of parents.keys()) {
    let depth = 0;
    for (let node = parents.get(start); node !== undefined; node = parents.get(node)) {
      if (++depth > MAX_NODE_DEPTH)
        throw new InputError(`its nodes form a loop, or nest more than ${MAX_NODE_DEPTH} deep.`);
    }
  }
}

export function checkDescription({ accessors = [], bufferViews = [], nodes = [] }: GLTF.IGLTF): void {
  const sum = (sizes: number[]) => sizes.reduce((total, size) => total + Math.abs(size), 0);
  const packed = bufferViews.map(
    ({ extensions }) =>
      extensions?.EXT_meshopt_compression as { count: number; byteStride: number } | undefined,
  );
  checkBytes(
    sum(accessors.map(({ count, type }) => 4 * count * (COMPONENTS[type] ?? 1))),
    'its meshes unpack to',
    4 * MAX_MODEL_BYTES,
  );
  checkBytes(
    sum(packed.map((view) => (view ? view.count * view.byteStride : 0))),
    'its meshes unpack to',
    4 * MAX_MODEL_BYTES,
  );
  checkHierarchy(nodes);
}

/** The files that a model can be or need. */
export const isModelPart = (name: string): boolean => /\.(glb|gltf|bin|png|jpe?g|webp|ktx2)$/i.test(name);

/** The files of a folder that a kit needs, before any is read. Zips count only where there is no model beside them. */
export function kitFilesAmong<F extends { readonly name: string; readonly size: number }>(
  files: readonly F[],
): F[] {
  const count = files.filter(({ name }) => /\.(glb|gltf)$/i.test(name)).length;
  const needed = files.filter(({ name }) => (count > 0 ? isModelPart(name) : /\.zip$/i.test(name)));
  if (needed.length === 0) throw new InputError('The folder has no .glb or .gltf file.');
  if (count > MAX_KIT_MODELS)
    throw new InputError(
      `The folder has ${count} models, which is past the limit of ${MAX_KIT_MODELS}. Add a part of it.`,
    );
  checkBytes(
    needed.reduce((sum, { size }) => sum + size, 0),
    "The folder's models and pictures take",
    MAX_KIT_BYTES,
  );
  return needed;
}
