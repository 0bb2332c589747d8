/** From dropped files to a glTF description with all its resources in memory. Nothing here can reach a network. */
import { GLB_BUFFER, type GLTF, type JSONDocument } from '@gltf-transform/core';
import { unzipSync } from 'fflate';
import { at, atAsync, InputError } from '../../base/input-error.js';
import { isRecord } from '../../terrain/parameters/index.js';
import { isTarName, type NamedFile, viewOf } from '../files.js';
import { isDescriptionName, presetOfDescription } from '../read/own-export.js';
import type { FindCompanion } from './companions.js';
import { checkBytes } from './limits.js';
import {
  areModelFiles,
  isArchiveName,
  modelsAmong,
  neededAmong,
  NO_MODEL,
  refuseOtherFormats,
} from './names.js';

const GLB_MAGIC = 0x46546c67;
const BIN_CHUNK = 0x004e4942;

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
    return areModelFiles(names) && !Object.values(descriptions).some(presetOfDescription);
  } catch {
    return false;
  }
}

/** The members that `choose` keeps of the paths in a `.tar` or a `.tar.gz`. */
async function untar(file: NamedFile, choose: (paths: string[]) => string[]): Promise<NamedFile[]> {
  const { Unpacker } = await import('../read/archive.js');
  return atAsync(file.name, () => new Unpacker(choose).unpack(file));
}

export async function archiveHoldsModel(file: NamedFile): Promise<boolean> {
  if (!isTarName(file.name)) return zipHoldsModel(file.bytes);
  let names: string[] = [];
  const descriptions = await untar(file, (paths) => (names = paths).filter(isDescriptionName)).catch(
    () => [],
  );
  return areModelFiles(names) && !descriptions.some(({ bytes }) => presetOfDescription(bytes));
}

function unzip({ name: zipName, bytes }: NamedFile): NamedFile[] {
  let total = 0;
  return at(zipName, () => {
    try {
      const listed: { name: string }[] = [];
      unzipSync(bytes, { filter: ({ name }) => (listed.push({ name }), false) });
      const needed = new Set(neededAmong(listed).map(({ name }) => name));
      const members = unzipSync(bytes, {
        filter({ name, originalSize }) {
          const isWanted = needed.has(name);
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

/** The models among some files, and all the files, with archives opened. */
export async function findModels(
  given: readonly NamedFile[],
): Promise<{ models: NamedFile[]; files: NamedFile[] }> {
  refuseOtherFormats(given.map(({ name }) => name));
  const needed = (paths: string[]) => neededAmong(paths.map((name) => ({ name }))).map(({ name }) => name);
  const lists: NamedFile[][] = [];
  for (const file of given) {
    if (isTarName(file.name)) lists.push(await untar(file, needed));
    else lists.push(isArchiveName(file.name) ? unzip(file) : [file]);
  }
  const files = lists.flat();
  const models = modelsAmong(files);
  if (models.length > 0) return { models, files };
  throw new InputError(`${given.map(({ name }) => name).join(', ')}: there is ${NO_MODEL}.`);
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

const isAddress = (uri: string) => /^([a-z][a-z\d+.-]+:|\/\/)/i.test(uri);

export async function openGltf(model: NamedFile, find: FindCompanion): Promise<JSONDocument> {
  checkBytes(model.bytes.length, 'it takes');
  const { json, resources } = openContainer(model.bytes);
  const kinds = [
    ['data file', json.buffers],
    ['texture', json.images],
  ] as const;
  for (const [kind, entries = []] of kinds) {
    for (const { uri } of entries) {
      if (uri === undefined || uri.startsWith('data:')) continue;
      const companion = (await find(decoded(uri), model.name)) ?? (await find(uri, model.name));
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
