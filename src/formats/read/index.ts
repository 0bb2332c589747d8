/** Tells a heightmap's format from its bytes, and loads the reader for it. */
import { clamp } from '../../base/clamp.js';
import { InputError } from '../../base/input-error.js';
import { baseName, extensionOf, type NamedFile, noProgress, type Progress } from '../files.js';
import { decodeAnyPicture, PLAIN_DECODERS } from './decode-picture.js';
import { readEsriAscii, isEsriAscii } from './esri-ascii.js';
import { checkFileSize, checkReadOptions, type Heightmap, type ReadOptions } from './heightmap.js';
import { isHgt, readHgt } from './hgt.js';
import { kindOfFile, promisesHeader, refuseKnownFormat } from './kinds.js';
import { atTrueScale } from './map/index.js';
import {
  DESCRIPTION_NAME,
  parseExportDescription,
  isDescriptionName,
  presetOfDescription,
  readOwnExport,
} from './own-export.js';
import { heightsOfPicture, type Picture } from './picture.js';
import { readRaw } from './raw.js';
import { type FindSidecar, isSidecarName, sidecarsOf } from './sidecars.js';
import { readTable } from './table.js';
import { asText } from './text.js';

async function decodeOne(
  file: NamedFile,
  options: ReadOptions,
  progress: Progress,
  sidecar: FindSidecar,
): Promise<Heightmap> {
  const { name, bytes } = file;
  if (bytes.length === 0) throw new InputError('The file is empty.');
  if (options.format === 'raw') return readRaw(file, options);
  const kind = kindOfFile(bytes, name);
  const decode = kind && PLAIN_DECODERS[kind];
  if (decode) return heightsOfPicture(await decode(bytes), options);
  switch (kind) {
    case 'png':
      return (await import('./png.js')).readPng(bytes, options, progress);
    case 'jpeg':
      return (await import('./jpeg.js')).readJpeg(bytes, options);
    case 'tiff':
      return (await import('./tiff.js')).readTiff(bytes, options, progress, sidecar);
    case 'exr':
      return (await import('./exr.js')).readExr(bytes, options);
    case 'terragen':
      return (await import('./terragen.js')).readTerragen(bytes);
    case 'tar':
    case 'zip':
    case 'gzip':
      throw new InputError('This is an archive within an archive. Unpack it first.');
  }
  refuseKnownFormat(file);
  if (options.size) return readRaw(file, options);
  const hdr = options.format ? undefined : sidecar('hdr');
  if (hdr && !/^(asc|xyz|csv|txt)$/.test(extensionOf(name)))
    return (await import('./bil.js')).readBil(file, hdr, options);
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
  if (promisesHeader(name)) {
    throw new InputError(
      `The file is damaged: it does not begin as a .${extensionOf(name)} does. If it is a RAW, pass --format raw.`,
    );
  }
  return readRaw(file, options);
}

const readOne = async (file: NamedFile, options: ReadOptions, progress: Progress, sidecar: FindSidecar) =>
  atTrueScale(await decodeOne(file, options, progress, sidecar), sidecar, options);

async function unpack(file: NamedFile, options: ReadOptions): Promise<NamedFile[]> {
  checkFileSize(file.bytes.length);
  const kind = options.format === 'raw' ? undefined : kindOfFile(file.bytes);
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
  return readOne(file, options, progress, sidecarsOf(file, files));
}

/** The pixels of a splat map. Real numbers from 0 to 1 become 16-bit ones. */
export async function readPicture(file: NamedFile): Promise<Picture> {
  const picture = { format: 'picture', ...(await decodeAnyPicture(file)) };
  const { data, fullScale } = picture;
  if (data instanceof Uint8Array || data instanceof Uint16Array) return { ...picture, data };
  const codes = new Uint16Array(data.length).map((_, i) =>
    Math.round(clamp(data[i] / fullScale, 0, 1) * 65_535),
  );
  return { ...picture, data: codes, fullScale: 65_535 };
}
