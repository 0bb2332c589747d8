/** Tells a heightmap's format from its bytes, and loads the reader for it. */
import { clamp } from '../../base/clamp.js';
import { at, atAsync, InputError } from '../../base/input-error.js';
import { baseName, extensionOf, type NamedFile, noProgress, type Progress } from '../files.js';
import { bearingOnHeights, heightmapsAmong, isSeldomHeights, picturesAmong } from './choose.js';
import { decodeAnyPicture, PLAIN_DECODERS } from './decode-picture.js';
import { readEsriAscii, isEsriAscii } from './esri-ascii.js';
import { checkFileSize, checkReadOptions, type Heightmap, type ReadOptions } from './heightmap.js';
import { isHgt, readHgt } from './hgt.js';
import { isArchive, kindOfFile, promisesHeader, refuseKnownFormat } from './kinds.js';
import { atTrueScale } from './map/index.js';
import {
  DESCRIPTION_NAME,
  parseExportDescription,
  isDescriptionName,
  presetOfDescription,
  readOwnExport,
} from './own-export.js';
import { readOwnSurface } from './own-surface.js';
import { heightsOfPicture, type Picture } from './picture.js';
import { readRaw } from './raw.js';
import { type FindSidecar, isSidecarName, sidecarsAmong } from './sidecars.js';
import { readTable } from './table.js';
import { asText } from './text.js';
import { listed, readTileSet } from './tiles/join.js';

/** The extensions of files that are expected to have no header. */
const HEADERLESS = /^(|raw|r8|r16|r32|f32|bin|dat|data|bytes|bil|bip|bsq|flt|\d+)$/;

const notRead = ({ name }: NamedFile) =>
  `.${extensionOf(name)} files are not read. Convert it to a 16-bit PNG or a GeoTIFF.`;

/** Any file may be a RAW that was given another name. If it is none, the name says what to do. */
function readUnknown(file: NamedFile, options: ReadOptions): Heightmap {
  try {
    return readRaw(file, options);
  } catch (error) {
    const extension = extensionOf(file.name);
    if (!(error instanceof InputError) || HEADERLESS.test(extension) || options.sampleType) throw error;
    throw new InputError(`${notRead(file)} If it is a RAW, pass --format raw.`);
  }
}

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
  return readUnknown(file, options);
}

const readOne = async (file: NamedFile, options: ReadOptions, progress: Progress, sidecar: FindSidecar) =>
  atTrueScale(await decodeOne(file, options, progress, sidecar), sidecar, options);

/** The files, with each archive replaced by those of its members that are wanted. */
async function unpack(files: readonly NamedFile[], choose: (paths: string[]) => string[]) {
  if (!files.some(({ bytes }) => isArchive(kindOfFile(bytes)))) return files;
  const { Unpacker } = await import('./archive.js');
  return new Unpacker(choose).unpackAll(files);
}

/** Files that hold no heightmap may hold the heights in a format that is not read: the largest of them. */
async function refuseLargestMember(given: readonly NamedFile[]): Promise<void> {
  const members = await unpack(given, (paths) => paths);
  const largest = members.toSorted((a, b) => b.bytes.length - a.bytes.length).at(0);
  if (!largest) return;
  const refuse = () => {
    refuseKnownFormat(largest);
    const isPassedOver = !given.includes(largest) && bearingOnHeights([largest.name]).length === 0;
    if (isPassedOver && extensionOf(largest.name)) throw new InputError(notRead(largest));
  };
  // The caller names a file that was given alone.
  if (given.length === 1 && largest === given[0]) refuse();
  else at(largest.name, refuse);
}

/** One file, or the tiles of one set. */
async function readChosen(
  chosen: readonly NamedFile[],
  files: readonly NamedFile[],
  options: ReadOptions,
  progress: Progress,
): Promise<Heightmap> {
  if (chosen.length === 0) {
    throw new InputError(
      files.length > 0 && files.every(({ name }) => isSidecarName(name))
        ? 'A side file only describes a heightmap. Bring the file of the same name that holds the heights.'
        : 'There is no heightmap in it. Bring a 16-bit PNG or a GeoTIFF.',
    );
  }
  const sidecarsOf = sidecarsAmong(files);
  if (chosen.length === 1) return readOne(chosen[0], options, progress, sidecarsOf(chosen[0]));
  const read = (file: NamedFile, known?: ReadOptions) =>
    readOne(file, { ...options, ...known }, noProgress, sidecarsOf(file));
  const several = `There are ${chosen.length} heightmaps (${listed(chosen.map(({ name }) => name))})`;
  const joined = await atAsync(`${several}, which cannot be joined`, () =>
    readTileSet(chosen, read, progress),
  );
  if (joined) return joined;
  throw new InputError(`${several}. Import one of them at a time, or name tiles like land_x0_y1.png.`);
}

/** Reads one heightmap from a file, its tiles or an export of ours, any of which may be in archives. */
export async function readHeightmap(
  given: readonly NamedFile[],
  options: ReadOptions = {},
  progress: Progress = noProgress,
): Promise<Heightmap> {
  checkReadOptions(options);
  checkFileSize(given.reduce((sum, { bytes }) => sum + bytes.length, 0));
  const files = options.format === 'raw' ? given : await unpack(given, bearingOnHeights);
  const described =
    files.find(({ name }) => baseName(name) === DESCRIPTION_NAME) ??
    files.find(({ name }) => isDescriptionName(name));
  const description = described && parseExportDescription(described.bytes);
  if (description) {
    const heights = await readOwnExport(description, files, (file, known) =>
      readOne(file, known, progress, () => undefined),
    );
    const { surface, notes } = await readOwnSurface(description, files, heights);
    return { ...heights, surface, notes: [...heights.notes, ...notes] };
  }
  const preset = described && presetOfDescription(described.bytes);
  if (preset) {
    throw new InputError(
      `This is Terrajam's "${preset}" export, which holds no heightmap. ` +
        'Open the world file instead, or import an export for Unity, Unreal, Terrain3D or HTerrain.',
    );
  }

  const { chosen, rivals } = heightmapsAmong(files);
  const heightmap = await readChosen(chosen, files, options, progress).catch(async (error: unknown) => {
    if (chosen.every(({ name }) => isSeldomHeights(name))) await refuseLargestMember(given);
    throw error;
  });
  if (rivals.length === 0) return heightmap;
  const note = `Left out ${listed(rivals.map(({ name }) => baseName(name)))}, whose names do not say heights.`;
  return { ...heightmap, notes: [...heightmap.notes, note] };
}

/** The splat maps in an archive, in the order of their names. Any other file stands for itself. */
export async function unpackPictures(file: NamedFile): Promise<NamedFile[]> {
  const pictures = picturesAmong(await unpack([file], bearingOnHeights));
  if (pictures.length === 0) throw new InputError('There is no picture in it.');
  return pictures;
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
