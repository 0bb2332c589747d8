/** The samples of a texture's picture, from any format that texture sites offer. */
import { InputError } from '../../base/input-error.js';
import { extensionOf, type NamedFile } from '../files.js';
import { kindOfFile } from '../read/index.js';
import type { PictureSamples } from '../read/picture.js';

const ADVICE = 'Textures are read from PNG, JPEG, TIFF and EXR.';

async function decode({ name, bytes }: NamedFile): Promise<PictureSamples> {
  if (bytes.length === 0) throw new InputError('The file is empty.');
  const kind = kindOfFile(bytes);
  if (kind === 'png') return (await import('../read/png.js')).decodePng(bytes);
  if (kind === 'jpeg') return (await import('../read/jpeg.js')).decodeJpeg(bytes);
  if (kind === 'tiff') return (await import('../read/tiff.js')).decodeTiff(bytes);
  if (kind === 'exr') return (await import('../read/exr.js')).decodeExrPicture(bytes);
  if (kind === 'zip' || kind === 'gzip') throw new InputError('This is an archive. Unpack it first.');
  if (kind) throw new InputError(`This is ${kind}. ${ADVICE}`);
  const extension = extensionOf(name);
  if (/^(png|jpe?g|tiff?|exr|zip)$/.test(extension))
    throw new InputError(`The file is damaged: it does not begin as a .${extension} does.`);
  throw new InputError(`This is not a kind of picture that can be read. ${ADVICE}`);
}

/** Runs `work`, and puts the file's name in front of the message of any InputError. */
export async function inFile<T>(name: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
  }
}

export const decodePicture = (file: NamedFile): Promise<PictureSamples> =>
  inFile(file.name, () => decode(file));
