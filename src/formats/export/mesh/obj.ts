import { type Progress, rounded } from '../../files.js';
import type { ExportFrame } from '../frame.js';
import { errorsOf, type MeshOptions, thinnedChunks } from './chunks.js';

const lines = (prefix: string, values: Float32Array): string =>
  Array.from({ length: values.length / 3 }, (_, i) => {
    const [x, y, z] = values.subarray(3 * i);
    return `${prefix} ${rounded(x)} ${rounded(y)} ${rounded(z)}\n`;
  }).join('');

/** The land alone, with normals. Y is up. */
export async function terrainObj(
  frame: ExportFrame,
  options: MeshOptions,
  progress: Progress,
): Promise<Uint8Array> {
  const parts = ['o Terrain\n'];
  let first = 1;
  for await (const { meshes, fraction } of thinnedChunks(frame, [errorsOf(frame, options)[0]], options)) {
    progress(fraction, 'Thinning the mesh');
    const [{ positions, normals, indices }] = meshes;
    const corners = Array.from(indices, (index, at) => {
      const corner = `${first + index}//${first + index}`;
      return at % 3 === 0 ? `f ${corner}` : at % 3 === 1 ? ` ${corner}` : ` ${corner}\n`;
    });
    parts.push(lines('v', positions), lines('vn', normals), corners.join(''));
    first += positions.length / 3;
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}
