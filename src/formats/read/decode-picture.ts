/** The pixels of a picture in any format that is read. Each decoder loads when it is first needed. */
import { InputError } from '../../base/input-error.js';
import { extensionOf, type NamedFile } from '../files.js';
import { type FileKind, isArchive, kindOfFile, promisesHeader, refuseKnownFormat } from './kinds.js';
import type { Picture, PictureSamples } from './picture.js';

/** The formats that hold pixels and nothing else that bears on heights. */
export const PLAIN_DECODERS: Partial<Record<FileKind, (bytes: Uint8Array) => Promise<Picture>>> = {
  tga: async (bytes) => (await import('./tga.js')).decodeTga(bytes),
  bmp: async (bytes) => (await import('./bmp.js')).decodeBmp(bytes),
  webp: async (bytes) => (await import('./webp.js')).decodeWebp(bytes),
  netpbm: async (bytes) => (await import('./netpbm.js')).decodeNetpbm(bytes),
};

/** The name matters only for a TGA, which has no signature. */
export async function decodeAnyPicture({ name, bytes }: NamedFile): Promise<PictureSamples> {
  if (bytes.length === 0) throw new InputError('The file is empty.');
  const kind = kindOfFile(bytes, name);
  if (kind === 'png') return (await import('./png.js')).decodePng(bytes);
  if (kind === 'jpeg') return (await import('./jpeg.js')).decodeJpeg(bytes);
  if (kind === 'tiff') return (await import('./tiff.js')).decodeTiff(bytes);
  if (kind === 'exr') return (await import('./exr.js')).decodeExrPicture(bytes);
  const decode = kind && PLAIN_DECODERS[kind];
  if (decode) return decode(bytes);
  if (isArchive(kind)) throw new InputError('This is an archive. Unpack it first.');
  refuseKnownFormat({ name, bytes });
  if (!kind && promisesHeader(name))
    throw new InputError(`The file is damaged: it does not begin as a .${extensionOf(name)} does.`);
  throw new InputError(
    'This is not a kind of picture that can be read. Save it as a PNG, JPEG, TIFF, EXR, TGA, BMP, WebP or PGM.',
  );
}
