/** The samples of a texture's picture, from any format that texture sites offer. */
import { InputError } from '../../base/input-error.js';
import type { NamedFile } from '../files.js';
import { decodeAnyPicture } from '../read/decode-picture.js';
import type { PictureSamples } from '../read/picture.js';

/** Runs `work`, and puts the file's name in front of the message of any InputError. */
export async function inFile<T>(name: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
  }
}

export const decodePicture = (file: NamedFile): Promise<PictureSamples> =>
  inFile(file.name, () => decodeAnyPicture(file));
