/** The small files that lie beside a heightmap and describe it: its header, its world file and its projection. */
import { extensionOf, type NamedFile } from '../files.js';

/** A world file's extension is that of its picture with a w, in full or by its first and last letter. */
export const WORLD_FILES = 'tfw tifw tiffw pgw pngw jgw jpgw jpegw bpw bmpw blw bilw flw wld'.split(' ');

const SIDECAR = new RegExp(`\\.(hdr|prj|msk|aux\\.xml|${WORLD_FILES.join('|')})$`, 'i');

export const isSidecarName = (name: string): boolean => SIDECAR.test(name);

const stemOfSidecar = (name: string) => name.replace(SIDECAR, '').toLowerCase();

/** `dem.bil` may have a `dem.bil.hdr` or a `dem.hdr`, in any letter case. */
const sidecarStems = (path: string) =>
  [path, path.replace(/\.[^./]+$/, '')].map((stem) => stem.toLowerCase());

/** Whether `name` is a sidecar of the file at `path`. */
export const isSidecarOf = (path: string, name: string): boolean =>
  isSidecarName(name) && sidecarStems(path).includes(stemOfSidecar(name));

/** ENVI gives its samples any of these extensions, or none, so only a header beside them tells what they are. */
const BARE_SAMPLES = /^(|img|dat|bin|envi)$/;

/** Those of the paths that are bare samples with a `.hdr`. */
export function rastersWithHeader(paths: readonly string[]): Set<string> {
  const described = new Set(paths.filter((path) => extensionOf(path) === 'hdr').map(stemOfSidecar));
  const isRaster = (path: string) =>
    BARE_SAMPLES.test(extensionOf(path)) && sidecarStems(path).some((stem) => described.has(stem));
  return new Set(paths.filter(isRaster));
}

/** Gives one file's sidecar that has the first of these extensions, which are in lower case and have no dot. */
export type FindSidecar = (...extensions: string[]) => NamedFile | undefined;

/** Gives each file's sidecars among the files that came together: in a folder, an archive or one choice. */
export function sidecarsAmong(files: readonly NamedFile[]): (file: NamedFile) => FindSidecar {
  const sidecars = files.filter(({ name }) => isSidecarName(name));
  const byKey = new Map(
    sidecars.map((file) => [`${stemOfSidecar(file.name)}\0${extensionOf(file.name)}`, file]),
  );
  return ({ name }) =>
    (...extensions) =>
      extensions
        .flatMap((extension) => sidecarStems(name).map((stem) => byKey.get(`${stem}\0${extension}`)))
        .find(Boolean);
}
