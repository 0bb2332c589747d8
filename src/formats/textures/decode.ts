/** The samples of a texture's picture, from any format that texture sites offer. */
import { atAsync } from '../../base/input-error.js';
import type { NamedFile } from '../files.js';
import { decodeAnyPicture } from '../read/decode-picture.js';
import type { PictureSamples } from '../read/picture.js';

export const decodePicture = (file: NamedFile): Promise<PictureSamples> =>
  atAsync(file.name, () => decodeAnyPicture(file));
