/** Tells a heightmap's format from its bytes, and loads the reader for it. */
import { InputError } from '../../base/input-error.js';
import { baseName, extensionOf, type NamedFile, noProgress, type Progress } from '../files.js';
import { readEsriAscii, isEsriAscii } from './esri-ascii.js';
import { checkFileSize, checkReadOptions, type Heightmap, type ReadOptions } from './heightmap.js';
import { isHgt, readHgt } from './hgt.js';
import {
  DESCRIPTION_NAME,
  parseExportDescription,
  isDescriptionName,
  presetOfDescription,
  readOwnExport,
} from './own-export.js';
import type { Picture } from './picture.js';
import { readRaw } from './raw.js';
import { type FindSidecar, isSidecarName, sidecarsOf } from './sidecars.js';
import { readTable } from './table.js';
import { asText } from './text.js';

/* eslint-disable no-control-regex */
const SIGNATURES = {
  png: /^\x89PNG/,
  jpeg: /^\xff\xd8\xff([\xc0-\xfe][\0-\x08]|[\xe0-\xef\xfe].{2}[ -~]{3})/s,
  tiff: /^(II[*+]\0|MM\0[*+])/,
  exr: /^v\/1\x01/,
  zip: /^PK\x03\x04/,
  gzip: /^\x1f\x8b\x08/,
};

const NOT_READ = {
  'a GIF picture': /^GIF8[79]a/,
  'a WebP picture': /^RIFF.{4}WEBP/s,
  'a BMP picture': /^BM.{4}\0{4}/s,
  'a HEIC or AVIF photograph, or a video': /^\0{3}.ftyp/s,
  'a Photoshop file': /^8BPS/,
  'a PDF document': /^%PDF/,
  'a Terrajam world file': /^TERRAJAM\0/,
  'a 3D model': /^glTF/,
  'a LAS point cloud': /^LASF/,
  'a NetCDF or HDF file': /^(CDF[\x01\x02]|\x89HDF)/,
  'a 7z or RAR archive': /^(7z\xbc\xaf|Rar!)/,
  'a web page or XML': /^\s*<(!doctype|html|\?xml)/i,
  'a Git LFS pointer, not the file itself': /^version https:\/\/git-lfs/,
};
/* eslint-enable no-control-regex */

function matching<Name extends string>(
  signatures: Record<Name, RegExp>,
  bytes: Uint8Array,
): Name | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 32));
  return (Object.keys(signatures) as Name[]).find((name) => signatures[name].test(head));
}

/** The format that a file's first bytes show: one that is read, or a phrase such as "a GIF picture". */
export const kindOfFile = (bytes: Uint8Array) => matching(SIGNATURES, bytes) ?? matching(NOT_READ, bytes);

async function readOne(
  file: NamedFile,
  options: ReadOptions,
  progress: Progress,
  _sidecar: FindSidecar,
): Promise<Heightmap> {
  const { name, bytes } = file;
  if (bytes.length === 0) throw new InputError('The file is empty.');
  if (options.format === 'raw') return readRaw(file, options);
  switch (matching(SIGNATURES, bytes)) {
    case 'png':
      return (await import('./png.js')).readPng(bytes, options, progress);
    case 'jpeg':
      return (await import('./jpeg.js')).readJpeg(bytes, options);
    case 'tiff':
      return (await import('./tiff.js')).readTiff(bytes, options, progress);
    case 'exr':
      return (await import('./exr.js')).readExr(bytes, options);
    case 'zip':
    case 'gzip':
      throw new InputError('This is an archive within an archive. Unpack it first.');
  }
  const other = matching(NOT_READ, bytes);
  if (other)
    throw new InputError(
      `This is ${other}. Heights are read from PNG, TIFF, EXR, JPEG, RAW, HGT and text grids.`,
    );
  if (options.size) return readRaw(file, options);
  if (!options.format && isHgt(file)) return readHgt(file, options);
  const text = asText(bytes);
  if (text !== undefined) {
    try {
      return isEsriAscii(text) ? readEsriAscii(text, options, progress) : readTable(text, options);
    } catch (error) {
      // The bytes of an 8-bit RAW can all be letters.
      if (!/^(raw|r8|r16|r32)$/.test(extensionOf(name))) throw error;
    }
  }
  if (/^(png|jpe?g|tiff?|exr|zip)$/.test(extensionOf(name))) {
    throw new InputError(
      `The file is damaged: it does not begin as a .${extensionOf(name)} does. If it is a RAW, pass --format raw.`,
    );
  }
  return readRaw(file, options);
}

async function unpack(file: NamedFile, options: ReadOptions): Promise<NamedFile[]> {
  checkFileSize(file.bytes.length);
  const kind = options.format === 'raw' ? undefined : matching(SIGNATURES, file.bytes);
  if (kind === 'gzip') return [await (await import('./archive.js')).gunzip(file)];
  return kind === 'zip' ? (await import('./archive.js')).unzip(file.bytes) : [file];
}

/** Downloads come with previews and read-me files, which give way to a format made for heights. */
function theHeightmapAmong(files: readonly NamedFile[]): NamedFile {
  const ranks = [/\.(tiff?|dem|hgt|exr|raw|r16|r32|bil|flt|asc|xyz)$/i, /\.(png|csv)$/i, /(?<!\.json)$/];
  const best =
    ranks.map((rank) => files.filter(({ name }) => rank.test(name))).find(({ length }) => length > 0) ?? [];
  if (best.length === 1) return best[0];
  if (best.length === 0) throw new InputError('There is no heightmap in it.');
  const names = best.slice(0, 6).map(({ name }) => name);
  throw new InputError(
    `There are ${best.length} heightmaps (${names.join(', ')}). Import one of them at a time.`,
  );
}

/** Reads one heightmap: a file, an archive that holds one, or an export of ours with its `terrain.json`. */
export async function readHeightmap(
  given: readonly NamedFile[],
  options: ReadOptions = {},
  progress: Progress = noProgress,
): Promise<Heightmap> {
  checkReadOptions(options);
  const files = (await Promise.all(given.map((file) => unpack(file, options)))).flat();
  const described =
    files.find(({ name }) => baseName(name) === DESCRIPTION_NAME) ??
    files.find(({ name }) => isDescriptionName(name));
  const description = described && parseExportDescription(described.bytes);
  if (description)
    return readOwnExport(description, files, (file, known) =>
      readOne(file, known, progress, () => undefined),
    );
  const preset = described && presetOfDescription(described.bytes);
  if (preset) {
    throw new InputError(
      `This is Terrajam's "${preset}" export, which holds no heightmap. ` +
        'Open the world file instead, or import an export for Unity, Unreal, Terrain3D or HTerrain.',
    );
  }

  const file = theHeightmapAmong(files.filter(({ name }) => files.length === 1 || !isSidecarName(name)));
  const heightmap = await readOne(file, options, progress, sidecarsOf(file, files));
  const { values } = heightmap;
  if (options.nodata !== undefined) {
    for (let i = 0; i < values.length; i++) if (values[i] === Math.fround(options.nodata)) values[i] = NaN;
  }
  return heightmap;
}

/** The pixels of a splat map. */
export async function readPicture({ bytes }: NamedFile): Promise<Picture> {
  const kind = matching(SIGNATURES, bytes);
  if (kind === 'png') return (await import('./png.js')).decodePng(bytes);
  if (kind === 'jpeg') return (await import('./jpeg.js')).decodeJpeg(bytes);
  throw new InputError('A splat map must be a PNG or a JPEG.');
}
