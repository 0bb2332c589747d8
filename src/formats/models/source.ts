/** From dropped files to a glTF description with all its resources in memory. Nothing here can reach a network. */
import { GLB_BUFFER, type GLTF, type JSONDocument } from '@gltf-transform/core';
import { unzipSync } from 'fflate';
import { at, InputError } from '../../base/input-error.js';
import { isRecord } from '../../terrain/parameters/index.js';
import { baseName, type NamedFile, viewOf } from '../files.js';
import { isDescriptionName, presetOfDescription } from '../read/own-export.js';
import { checkBytes, isModelPart } from './limits.js';

const GLB_MAGIC = 0x46546c67;
const BIN_CHUNK = 0x004e4942;

const isHidden = (name: string) => baseName(name).startsWith('.');
const isModel = (name: string) => /\.(glb|gltf)$/i.test(name) && !isHidden(name);
const isZip = ({ name }: NamedFile) => /\.zip$/i.test(name);

/** Our own exports do not count: the models in them only come with the land. */
export function zipHoldsModel(bytes: Uint8Array): boolean {
  const names: string[] = [];
  try {
    const descriptions = unzipSync(bytes, {
      filter({ name, originalSize }) {
        names.push(name);
        if (!isDescriptionName(name)) return false;
        checkBytes(originalSize, 'its description takes');
        return true;
      },
    });
    return names.some(isModel) && !Object.values(descriptions).some(presetOfDescription);
  } catch {
    return false;
  }
}

function unzip({ name: zipName, bytes }: NamedFile): NamedFile[] {
  let total = 0;
  return at(zipName, () => {
    try {
      const members = unzipSync(bytes, {
        filter({ name, originalSize }) {
          const isWanted = isModelPart(name) && !isHidden(name);
          if (isWanted) checkBytes((total += originalSize), 'it unpacks to at least');
          return isWanted;
        },
      });
      return Object.entries(members).map(([name, member]) => ({ name, bytes: member }));
    } catch (error) {
      throw error instanceof InputError ? error : new InputError('the zip is damaged or cut off.');
    }
  });
}

/** The models among some files, and all the files, with zips opened. */
export function findModels(given: readonly NamedFile[]): { models: NamedFile[]; files: NamedFile[] } {
  const files = given.flatMap((file) => (isZip(file) ? unzip(file) : [file]));
  const models = files.filter(({ name }) => isModel(name));
  if (models.length > 0) return { models, files };
  throw new InputError(`${given.map(({ name }) => name).join(', ')}: there is no .glb or .gltf file.`);
}

function parseJson(bytes: Uint8Array): GLTF.IGLTF {
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new InputError('it is not a glTF model, or it is cut off.');
  }
  if (!isRecord(json) || !isRecord(json.asset)) throw new InputError('it is not a glTF model.');
  const version = String(json.asset.version);
  if (!version.startsWith('2')) throw new InputError(`it is glTF ${version}. Export it as glTF 2.0.`);
  return json as unknown as GLTF.IGLTF;
}

/** A copy of its own, since typed arrays need aligned memory. */
const aligned = (bytes: Uint8Array) => new Uint8Array(bytes);

function openContainer(bytes: Uint8Array): JSONDocument {
  const view = viewOf(bytes);
  const word = (offset: number) => (offset + 4 <= bytes.length ? view.getUint32(offset, true) : Infinity);
  if (word(0) !== GLB_MAGIC) return { json: parseJson(bytes), resources: {} };
  if (word(8) > bytes.length) throw new InputError(`it is cut off after ${bytes.length} bytes.`);
  if (word(4) !== 2) throw new InputError(`it is glTF ${word(4)}. Export it as glTF 2.0.`);
  const end = 20 + word(12);
  const json = parseJson(bytes.subarray(20, end));
  if (word(end + 4) !== BIN_CHUNK) return { json, resources: {} };
  return { json, resources: { [GLB_BUFFER]: aligned(bytes.subarray(end + 8, end + 8 + word(end))) } };
}

function decoded(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

function plainPath(path: string): string {
  const parts: string[] = [];
  for (const part of path.normalize().toLowerCase().split(/[\\/]/)) {
    if (part === '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

/** By its path from the model or, since dropped files have no folders, by its name alone. */
function findCompanion(uri: string, model: NamedFile, files: readonly NamedFile[]): NamedFile | undefined {
  const wanted = plainPath(`${model.name}/../${decoded(uri)}`);
  return (
    files.find(({ name }) => plainPath(name) === wanted) ??
    files.find(({ name }) => baseName(plainPath(name)) === baseName(wanted))
  );
}

/** The paths of the files that a model needs beside it, as it writes them. */
export function companionsOf(bytes: Uint8Array): string[] {
  const { buffers = [], images = [] } = openContainer(bytes).json;
  return [...buffers, ...images].flatMap(({ uri }) =>
    uri === undefined || isAddress(uri) ? [] : [decoded(uri)],
  );
}

const isAddress = (uri: string) => /^([a-z][a-z\d+.-]+:|\/\/)/i.test(uri);

export function openModel(model: NamedFile, files: readonly NamedFile[]): JSONDocument {
  checkBytes(model.bytes.length, 'it takes');
  const { json, resources } = openContainer(model.bytes);
  const kinds = [
    ['data file', json.buffers],
    ['texture', json.images],
  ] as const;
  for (const [kind, entries = []] of kinds) {
    for (const { uri } of entries) {
      if (uri === undefined || uri.startsWith('data:')) continue;
      const companion = findCompanion(uri, model, files);
      const shown = decoded(uri).slice(0, 200);
      if (companion) resources[uri] ??= aligned(companion.bytes);
      else if (isAddress(uri)) {
        throw new InputError(
          `its ${kind} is at ${shown}, and models may not load addresses. Add the file itself.`,
        );
      } else
        throw new InputError(`its ${kind} ${shown} is missing. Add it together with the model, or zip them.`);
    }
  }
  checkBytes(
    Object.values(resources).reduce((sum, { length }) => sum + length, 0),
    'its files take',
  );
  checkViews({ json, resources });
  return { json, resources };
}

/** The library would read past a short buffer without a word. */
function checkViews({ json: { buffers = [], bufferViews = [] }, resources }: JSONDocument): void {
  for (const { buffer, byteOffset = 0, byteLength, extensions } of bufferViews) {
    const { uri = GLB_BUFFER } = buffers[buffer];
    if (extensions?.EXT_meshopt_compression || uri.startsWith('data:')) continue;
    if (byteOffset + byteLength <= (resources[uri]?.length ?? 0)) continue;
    throw new InputError(
      `its ${uri === GLB_BUFFER ? 'binary data' : `data file ${decoded(uri)}`} is cut off.`,
    );
  }
}
