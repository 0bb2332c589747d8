import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { encode } from 'fast-png';

const folder = process.env.TERRAJAM_SAMPLES ?? '../shared/samples';
const index = `${folder}/expected.json`;
export const NO_SAMPLES = !existsSync(index) && `no sample files in ${folder}`;

/** Each sample's path comes first among its `paths`, then those of its companion files. */
export const SAMPLE_MODELS = Object.entries(NO_SAMPLES ? {} : JSON.parse(readFileSync(index, 'utf8')).files)
  .filter(([, { kind }]) => kind === 'model')
  .map(([name, { triangles, external_files: companions }]) => ({
    name,
    triangles,
    paths: [resolve(folder, name), ...companions.map((file) => resolve(folder, dirname(name), file))],
  }));

export const plainPng = (color: number[], side = 2) =>
  encode({
    width: side,
    height: side,
    channels: 3,
    data: Uint8Array.from({ length: 3 * side * side }, (_, at) => color[at % 3]),
  });

/** A red, level square of 8 m, one metre up, as a .gltf with a data file and a texture. `change` may spoil it. */
export function squareModel(change?: (json) => unknown) {
  const corners = [-4, 1, -4, -4, 1, 4, 4, 1, -4, 4, 1, 4];
  const data = new Uint8Array(Float32Array.from([...corners, 0, 0, 0, 1, 1, 0, 1, 1]).buffer);
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ mode: 5, attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'maps/Red%20paint.png' }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 4, type: 'VEC3', min: [-4, 1, -4], max: [4, 1, 4] },
      { bufferView: 1, componentType: 5126, count: 4, type: 'VEC2' },
    ],
    bufferViews: [
      { buffer: 0, byteLength: 48 },
      { buffer: 0, byteOffset: 48, byteLength: 32 },
    ],
    buffers: [{ uri: 'square.bin', byteLength: 80 }],
  };
  change?.(json);
  return [
    { name: 'square.gltf', bytes: new TextEncoder().encode(JSON.stringify(json)) },
    { name: 'square.bin', bytes: data },
    { name: 'red paint.png', bytes: plainPng([255, 0, 0]) },
  ];
}
