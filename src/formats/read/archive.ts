/** Zip and gzip around a heightmap. */
import { unzipSync } from 'fflate';
import { baseName, type NamedFile, viewOf } from '../files.js';
import { checkFileSize, decoding } from './heightmap.js';
import { inflateAtMost } from './inflate.js';
import { isSidecarName } from './sidecars.js';

const WANTED =
  /(^|\/)(terrain|scenery)\.json$|\.(png|jpe?g|tiff?|dem|hgt|exr|raw|r8|r16|r32|f32|bil|flt|asc|xyz|csv|tsv|txt)$/i;

/** The members that may hold heights or describe them. */
export function unzip(bytes: Uint8Array): Promise<NamedFile[]> {
  return decoding('zip', () => {
    let total = 0;
    const members = unzipSync(bytes, {
      filter({ name, originalSize }) {
        const isWanted = (WANTED.test(name) || isSidecarName(name)) && !baseName(name).startsWith('.');
        if (isWanted) checkFileSize((total += originalSize));
        return isWanted;
      },
    });
    return Object.entries(members).map(([name, member]) => ({ name, bytes: member }));
  });
}

export function gunzip({ name, bytes }: NamedFile): Promise<NamedFile> {
  return decoding('gzip file', async () => {
    // A whole file ends with its inflated size; a cut-off one ends with anything.
    const claimed = viewOf(bytes).getUint32(bytes.length - 4, true);
    if (claimed > 1100 * bytes.length) throw new Error('it does not end with its size');
    checkFileSize(claimed);
    const inflated = new Uint8Array(claimed);
    const length = await inflateAtMost([bytes], 'gzip', claimed, (piece, at) => inflated.set(piece, at));
    if (length !== claimed) throw new Error('it does not end with its size');
    return { name: name.replace(/\.gz$/i, ''), bytes: inflated };
  });
}
