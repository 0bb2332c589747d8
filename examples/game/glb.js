/** Reads the shapes and base colours of a GLB. A real game would use its engine's loader. */
import { decodePicture } from './gl.js';

const SIZES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 };

function matrixOf({
  matrix,
  translation = [0, 0, 0],
  rotation: [x, y, z, w] = [0, 0, 0, 1],
  scale = [1, 1, 1],
}) {
  if (matrix) return new DOMMatrix(matrix);
  const degrees = (360 / Math.PI) * Math.atan2(Math.hypot(x, y, z), w);
  return new DOMMatrix()
    .translate(...translation)
    .rotateAxisAngle(x, y, z, degrees)
    .scale(...scale);
}

/** Gives a part for each primitive. Its accessors have the `bytes` of their buffer view. */
export async function readGlb(blob) {
  const file = await blob.arrayBuffer();
  const jsonLength = new DataView(file).getUint32(12, true);
  const gltf = JSON.parse(new TextDecoder().decode(new Uint8Array(file, 20, jsonLength)));
  const bytesOf = (view) => {
    const { byteOffset = 0, byteLength } = gltf.bufferViews[view];
    return new Uint8Array(file, 28 + jsonLength + byteOffset, byteLength);
  };
  const accessorOf = (index) => {
    const accessor = gltf.accessors[index];
    if (accessor?.bufferView === undefined) return undefined;
    const { byteStride = 0 } = gltf.bufferViews[accessor.bufferView];
    return {
      byteOffset: 0,
      ...accessor,
      byteStride,
      size: SIZES[accessor.type],
      bytes: bytesOf(accessor.bufferView),
    };
  };

  async function partOf({ attributes, indices, material, mode = 4 }, matrix) {
    const {
      pbrMetallicRoughness = {},
      alphaMode = 'OPAQUE',
      alphaCutoff = 0.5,
    } = gltf.materials?.[material] ?? {};
    const { baseColorFactor = [1, 1, 1, 1], baseColorTexture } = pbrMetallicRoughness;
    const texture = gltf.textures?.[baseColorTexture?.index];
    const image = gltf.images?.[texture?.source ?? texture?.extensions?.EXT_texture_webp?.source];
    return {
      mode,
      attributes: ['POSITION', 'TEXCOORD_0', 'COLOR_0'].map((name) => accessorOf(attributes[name])),
      indices: accessorOf(indices),
      matrix: matrix.toFloat32Array(),
      factor: baseColorFactor,
      cutoff: alphaMode === 'OPAQUE' ? 0 : alphaCutoff,
      picture: image && (await decodePicture(new Blob([bytesOf(image.bufferView)]))),
      sampler: gltf.samplers?.[texture?.sampler],
    };
  }

  function partsUnder(index, parent) {
    const node = gltf.nodes[index];
    const matrix = parent.multiply(matrixOf(node));
    return [
      ...(gltf.meshes[node.mesh]?.primitives.map((primitive) => partOf(primitive, matrix)) ?? []),
      ...(node.children?.flatMap((child) => partsUnder(child, matrix)) ?? []),
    ];
  }
  return Promise.all(gltf.scenes[gltf.scene ?? 0].nodes.flatMap((node) => partsUnder(node, new DOMMatrix())));
}
