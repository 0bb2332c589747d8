/** The small files that lie beside a heightmap and describe it: its header, its world file and its projection. */
import { extensionOf, type NamedFile } from '../files.js';

/** A world file's extension is that of its picture with a w, in full or by its first and last letter. */
export const WORLD_FILES = 'tfw tifw tiffw pgw pngw jgw jpgw jpegw bpw bmpw blw bilw flw wld'.split(' ');

const SIDECAR = new RegExp(`\\.(hdr|prj|msk|aux\\.xml|${WORLD_FILES.join('|')})$`, 'i');

export const isSidecarName = (name: string): boolean => SIDECAR.test(name);

/** Whether `name` is a sidecar of the file at `path`: `dem.hdr` or `dem.bil.hdr` for `dem.bil`, in any case. */
export function isSidecarOf(path: string, name: string): boolean {
  const stem = name.replace(SIDECAR, '').toLowerCase();
  const file = path.toLowerCase();
  return isSidecarName(name) && (stem === file || stem === file.replace(/\.[^./]+$/, ''));
}

/** Gives one file's sidecar that has the first of these extensions, which are in lower case and have no dot. */
export type FindSidecar = (...extensions: string[]) => NamedFile | undefined;

/** `files` came with it: from its folder, its archive or the same choice. */
export const sidecarsOf =
  (file: NamedFile, files: readonly NamedFile[]): FindSidecar =>
  (...extensions) =>
    extensions.flatMap((extension) =>
      files.filter(({ name }) => extensionOf(name) === extension && isSidecarOf(file.name, name)),
    )[0];
