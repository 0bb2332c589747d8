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

export function checkTriangles(count: number, hedge: '' | 'at least ' = ''): void {
  if (count <= MAX_MODEL_TRIANGLES) return;
  const [shown, limit] = [count, MAX_MODEL_TRIANGLES].map((value) => value.toLocaleString('en'));
  throw new InputError(
    `it has ${hedge}${shown} triangles, which is past the limit of ${limit}. Simplify it first.`,
  );
}

export function checkNodeCount(count: number): void {
  if (count > MAX_NODES) throw new InputError(`it has ${count} nodes, past the limit of ${MAX_NODES}.`);
}

function checkHierarchy(nodes: readonly GLTF.INode[]): void {
  checkNodeCount(nodes.length);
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
