/** From the files that someone gave to the pictures that a world stores. */
import { unzipSync } from 'fflate';
import { at, atAsync, InputError } from '../../base/input-error.js';
import { srgbOfLinear } from '../srgb.js';
import type { Pixels } from '../../objects/types.js';
import {
  areRivals,
  MAX_LAYER_PICTURES,
  PICTURE_ROLES,
  pictureFor,
  type PictureRole,
} from '../../terrain/paint/pictures.js';
import { encodePng } from '../export/png.js';
import { baseName, isTarName, bytesOf, checkChoice, noProgress } from '../files.js';
import { checkFileSize, decoding } from '../read/heightmap.js';
import { withoutMetadata } from '../read/jpeg.js';
import { kindOfFile } from '../read/kinds.js';
import type { PictureSamples } from '../read/picture.js';
import { decodePicture } from './decode.js';
import { conventionOf, isGrey, looksLikeNormals } from './looks.js';
import { type NameReading, readNames } from './names.js';
import { averageOf, encodeOpaque, fitted, MAX_STORED_SIDE, squared } from './pixels.js';

export const NORMAL_CONVENTIONS = ['opengl', 'directx'] as const;
export type NormalConvention = (typeof NORMAL_CONVENTIONS)[number];

/** A file that is read only if it turns out to be needed. */
export interface TextureFile {
  readonly name: string;
  readonly size: number;
  read(): Uint8Array | Promise<Uint8Array>;
}

/** Each overrides what would be told from names and texels. */
export interface RoleOptions {
  /** By the file's name, without its folder. */
  readonly roles?: Readonly<Record<string, PictureRole>>;
  readonly normals?: NormalConvention;
}

export interface ReadPicture {
  readonly name: string;
  readonly role: PictureRole;
  readonly average: string;
  /** As it is stored. */
  readonly bytes: Uint8Array;
}

export interface TextureSet {
  readonly pictures: readonly ReadPicture[];
  readonly leftAside: readonly { readonly name: string; readonly reason: string }[];
  /** What was assumed beyond what the names say, in sentences. */
  readonly notes: readonly string[];
}

interface Candidate extends NameReading {
  readonly file: TextureFile;
}

/** Those that cannot be read are here too, so that a set of them is refused by name and not passed over. */
const PICTURE = /\.(png|jpe?g|tiff?|exr|tga|webp|bmp|p[gpn]m|gif|dds|ktx2?|avif|heic|hdr)$/i;
/** Of one map in several formats, the ones that every tool writes alike are preferred. */
const USUAL_PICTURE = /\.(png|jpe?g)$/i;
const HIDDEN = /^\.|^(thumbs\.db|desktop\.ini)$|^$/i;

async function load(file: TextureFile): Promise<Uint8Array> {
  at(file.name, () => checkFileSize(file.size));
  return file.read();
}

async function untar(file: TextureFile): Promise<TextureFile[]> {
  const [{ Unpacker }, bytes] = await Promise.all([import('../read/archive.js'), load(file)]);
  const members = await atAsync(file.name, () =>
    new Unpacker((paths) => paths.filter((path) => !/\.(zip|gz)$/i.test(path))).unpack({
      name: file.name,
      bytes,
    }),
  );
  return members.map((member) => ({
    name: baseName(member.name),
    size: member.bytes.length,
    read: () => member.bytes,
  }));
}

/** A zip's members, each of which is inflated when it is read. Any other file stands for itself. */
async function unpack(file: TextureFile): Promise<TextureFile[]> {
  if (isTarName(file.name)) return untar(file);
  if (!/\.zip$/i.test(file.name)) return [file];
  const bytes = await load(file);
  if (kindOfFile(bytes) !== 'zip') return [file];
  const unzip = (filter: (member: { name: string; originalSize: number }) => boolean) =>
    atAsync(file.name, () => decoding('zip', () => unzipSync(bytes, { filter })));
  const members: TextureFile[] = [];
  await unzip(({ name, originalSize: size }) => {
    const read = async () => (await unzip((member) => member.name === name))[name];
    members.push({ name: baseName(name), size, read });
    return false;
  });
  return members;
}

function candidatesOf(files: readonly TextureFile[], { roles = {} }: RoleOptions): Candidate[] {
  for (const [name, role] of Object.entries(roles)) {
    checkChoice(`The role of ${name}`, role, PICTURE_ROLES);
    if (!files.some((file) => file.name === name))
      throw new InputError(`A role is given for ${name}, which is not among the pictures.`);
    const rival = Object.keys(roles).find((other) => other !== name && areRivals(roles[other], role));
    if (rival) throw new InputError(`${name} and ${rival} are given roles for the same map. Keep one.`);
  }
  const readings = readNames(files.map(({ name }) => name));
  const candidates = files.map((file, i): Candidate => {
    const given = Object.hasOwn(roles, file.name) && { role: roles[file.name], rank: -1, stem: '' };
    return { ...(given || readings[i]), file };
  });
  const colors = candidates.filter(({ role }) => role === 'color');
  if (new Set(colors.map(({ stem }) => stem)).size > 1 && colors.every(({ rank }) => rank >= 0)) {
    const names = colors.slice(0, 4).map(({ file }) => file.name);
    throw new InputError(`These are several textures (${names.join(', ')}). Give a layer one at a time.`);
  }
  // Pictures without a role come last, so that they take only the maps that are left.
  const orderOf = ({ role, rank, file }: Candidate) =>
    (role ? 2 * rank : 100) + Number(!USUAL_PICTURE.test(file.name));
  return candidates.sort((a, b) => orderOf(a) - orderOf(b) || (a.file.name < b.file.name ? -1 : 1));
}

/** Why a picture is not even read, beside those that are taken already. */
function reasonToSkip({ role, other, stem }: Candidate, taken: readonly (Candidate & ReadPicture)[]) {
  if (other) return other;
  const rival = role && taken.find((picture) => areRivals(picture.role, role));
  if (rival) return `${rival.name} is used in its place`;
  // A download's preview has the texture's bare name.
  if (!role && `${pictureFor(taken, 'color')?.stem} `.startsWith(`${stem} `)) return 'a preview';
  return taken.length >= MAX_LAYER_PICTURES ? `a layer keeps ${MAX_LAYER_PICTURES} pictures` : undefined;
}

/** The role of a picture whose name gives none. A grey one is taken for the colour only if it is the last hope. */
function roleByLooks(pixels: Pixels, taken: readonly ReadPicture[], isLast: boolean): PictureRole {
  if (looksLikeNormals(pixels)) return pictureFor(taken, 'normal') ? 'unused' : 'normal';
  return pictureFor(taken, 'color') || (isGrey(pixels) && !isLast) ? 'unused' : 'color';
}

/** Floats hold colours as linear light, and heights in any unit. */
function inRange(samples: PictureSamples, role: PictureRole | undefined): PictureSamples {
  const { data } = samples;
  if (!(data instanceof Float32Array) || samples.fullScale !== 1) return samples;
  if (role === 'color') return { ...samples, data: data.map(srgbOfLinear) };
  if (role !== 'height') return samples;
  const low = data.reduce((least, value) => (value < least ? value : least), 0);
  const high = data.reduce((most, value) => (value > most ? value : most), 1);
  return { ...samples, data: data.map((value) => value - low), fullScale: high - low };
}

/** A JPEG that has the right size already is not encoded again, unless that makes it smaller. */
function storedForm(original: Uint8Array, samples: PictureSamples, pixels: Pixels): Uint8Array {
  const encoded = encodeOpaque(pixels);
  const fits =
    kindOfFile(original) === 'jpeg' && samples.width === pixels.width && samples.height === pixels.height;
  const kept = fits ? withoutMetadata(original) : encoded;
  return kept.length < encoded.length ? kept : encoded;
}

function sizeNotes(name: string, { width, height }: PictureSamples): string[] {
  return [
    ...(width === height
      ? []
      : [`${name} is ${width}×${height}, and was repeated or stretched to a square.`]),
    ...(Math.max(width, height) > MAX_STORED_SIDE
      ? [`${name} was reduced to ${MAX_STORED_SIDE} a side.`]
      : []),
  ];
}

/** Reads one layer's texture from pictures and zips. Throws an InputError that names the file at fault. */
export async function readTextureSet(
  given: readonly TextureFile[],
  options: RoleOptions = {},
  progress = noProgress,
): Promise<TextureSet> {
  checkChoice('normals', options.normals, NORMAL_CONVENTIONS);
  const files = (await Promise.all(given.map(unpack))).flat().filter(({ name }) => !HIDDEN.test(name));
  const isPicture = (file: TextureFile) =>
    PICTURE.test(file.name) ||
    Object.hasOwn(options.roles ?? {}, file.name) ||
    files.length === 1 ||
    (/\.zip$/i.test(file.name) && given.includes(file));
  const leftAside = files
    .filter((file) => !isPicture(file))
    .map(({ name }) => ({ name, reason: 'not a picture' }));
  const candidates = candidatesOf(files.filter(isPicture), options);
  const taken: (Candidate & ReadPicture)[] = [];
  const notes: string[] = [];

  for (const [index, candidate] of candidates.entries()) {
    const { name } = candidate.file;
    const reason = reasonToSkip(candidate, taken);
    if (reason) {
      leftAside.push({ name, reason });
      continue;
    }
    progress(index / candidates.length, `Reading ${name}`);
    const original = await load(candidate.file);
    const samples = await decodePicture({ name, bytes: original });
    const isLast = candidates.slice(index + 1).every(({ other }) => other);
    let role = candidate.role ?? roleByLooks(squared(samples, 64), taken, isLast);
    const pixels = squared(inRange(samples, role));
    if (!candidate.role) {
      const guess =
        role === 'unused'
          ? 'is kept, but not used'
          : `was taken for the ${role === 'color' ? 'colour' : role}`;
      notes.push(`The name of ${name} gives no role, so it ${guess}.`);
    }
    if (areRivals(role, 'normal') && options.normals) {
      role = options.normals === 'directx' ? 'normal-directx' : 'normal';
    } else if (role === 'normal' && (!candidate.role || candidate.lacksConvention)) {
      const seen = conventionOf(pixels);
      // Substance, which calls the colour a base colour, writes DirectX normals unless it is told otherwise.
      role = seen ?? (taken.some((other) => /base.?color/i.test(other.name)) ? 'normal-directx' : 'normal');
      const convention = role === 'normal' ? 'OpenGL' : 'DirectX';
      notes.push(
        `${name} does not say which way green points. ${seen ? `Its slopes fit ${convention}` : `${convention} was assumed`}.`,
      );
    }
    notes.push(...sizeNotes(name, samples));
    taken.push({
      ...candidate,
      name,
      role,
      average: averageOf(pixels),
      bytes: storedForm(original, samples, pixels),
    });
  }

  if (taken.length === 0) {
    const found = leftAside.slice(0, 6).map(({ name, reason }) => `${name} (${reason})`);
    const where = given.length === 1 && !files.includes(given[0]) ? `${given[0].name}: ` : '';
    throw new InputError(
      `${where}There is no colour, normal, roughness or height picture${found.length > 0 ? `, only ${found.join(', ')}` : ''}.`,
    );
  }
  const pictures = taken.map(({ name, role, average, bytes }) => ({ name, role, average, bytes }));
  return { pictures, leftAside, notes };
}

/** A colour map as it is stored. It keeps its shape, and its transparency if it has any. */
export async function readColorMap(file: TextureFile): Promise<Uint8Array> {
  const pixels = fitted(inRange(await decodePicture({ name: file.name, bytes: await load(file) }), 'color'));
  const isOpaque = pixels.data.every((value, at) => at % 4 < 3 || value === 255);
  return isOpaque ? encodeOpaque(pixels) : encodePng(pixels.width, pixels.height, bytesOf(pixels.data));
}
