/** Reads glTF with the library, which is given no way to fetch anything. */
import { type Document, ImageUtils, type JSONDocument, Logger, PlatformIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { InputError, messageOf } from '../../base/input-error.js';
import { checkDescription, MAX_TEXTURE_SIDE } from './limits.js';

export const DRACO = 'KHR_draco_mesh_compression';
export const MESHOPT = 'EXT_meshopt_compression';
export const SPECULAR_GLOSSINESS = 'KHR_materials_pbrSpecularGlossiness';
const PICTURE_TYPES = ['image/png', 'image/jpeg', 'image/webp'];

export class MemoryIO extends PlatformIO {
  constructor() {
    super();
    this.setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(ALL_EXTENSIONS);
  }

  protected readURI(): Promise<never> {
    return Promise.reject(new InputError('models may not load addresses.'));
  }

  protected resolve(_base: string, path: string): string {
    return path;
  }

  protected dirname(): string {
    return '';
  }
}

/** Runs `work`, and turns whatever it throws into an InputError that names the file. */
export async function naming<T>(name: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const cause = error instanceof InputError ? error.message : `it is damaged (${messageOf(error)}).`;
    throw new InputError(`${name}: ${cause}`);
  }
}

/** Undefined unless the bytes start like a picture of a kind that every browser can show. */
function headerOf(bytes: Uint8Array): { type: string; size: readonly number[] } | undefined {
  try {
    const type = ImageUtils.getMimeType(bytes) ?? '';
    const size = PICTURE_TYPES.includes(type) && ImageUtils.getSize(bytes, type);
    return size ? { type, size } : undefined;
  } catch {
    return undefined;
  }
}

export const isGltfPicture = (bytes: Uint8Array): boolean => headerOf(bytes) !== undefined;

export function checkPictureSize(size: readonly number[], what: string, maxSide = MAX_TEXTURE_SIDE): void {
  if (Math.max(...size) > maxSide)
    throw new InputError(`${what} is ${size.join('×')} pixels, past the limit of ${maxSide} a side.`);
}

/** Gives the picture's MIME type. Throws unless it is of a kind and size that every browser can show. */
export function checkPicture(bytes: Uint8Array, what: string, maxSide = MAX_TEXTURE_SIDE): string {
  const header = headerOf(bytes);
  if (!header) throw new InputError(`${what} is not a PNG, JPEG or WebP picture.`);
  checkPictureSize(header.size, what, maxSide);
  return header.type;
}

export async function readDocument(source: JSONDocument): Promise<Document> {
  checkDescription(source.json);
  const { extensionsUsed = [], extensionsRequired = [] } = source.json;
  const unknown = extensionsRequired.find(
    (name) => !ALL_EXTENSIONS.some(({ EXTENSION_NAME }) => EXTENSION_NAME === name),
  );
  if (unknown) throw new InputError(`it needs the extension ${unknown}. Export it without that.`);

  const io = new MemoryIO();
  if (extensionsUsed.includes(DRACO)) {
    const { default: draco } = await import('draco3dgltf');
    io.registerDependencies({ 'draco3d.decoder': await draco.createDecoderModule() });
  }
  if (extensionsUsed.includes(MESHOPT)) {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    io.registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
  }
  const document = await io.readJSON(source);
  for (const [index, texture] of document.getRoot().listTextures().entries()) {
    const what = `its texture ${texture.getURI() || texture.getName() || index + 1}`;
    texture.setMimeType(checkPicture(texture.getImage() ?? new Uint8Array(), what));
  }
  return document;
}
