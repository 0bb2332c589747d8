/** Opens a binary or ASCII FBX with Babylon.js's parsers, within the limits of a model. */
import { parseAsciiFBX } from '@babylonjs/loaders/FBX/parsers/fbxAsciiParser.js';
import { parseBinaryFBX } from '@babylonjs/loaders/FBX/parsers/fbxBinaryParser.js';
import {
  type FBXDocument,
  type FBXNode,
  findChildByName,
  findDocumentNode,
  getNodeArray,
} from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import { fromBase64 } from '../../base/base64.js';
import { decodeText } from '../../base/decode-text.js';
import { InputError } from '../../base/input-error.js';
import { viewOf } from '../files.js';
import { joinedBytes } from '../long-json.js';
import { checkBytes, checkTriangles, MAX_MODEL_BYTES } from './limits.js';

const BINARY_MAGIC = 'Kaydara FBX Binary';
const FIRST_RECORD = 27;
/** By a property's type code: the bytes of a number, and of an array's element. */
const NUMBER_BYTES: Partial<Record<string, number>> = { C: 1, Z: 1, Y: 2, I: 4, F: 4, D: 8, L: 8 };
const ELEMENT_BYTES: Partial<Record<string, number>> = { b: 1, c: 1, i: 4, f: 4, d: 8, l: 8 };

/** What a binary file's arrays unpack to. The parser would inflate them all, whatever their size. */
function unpackedBytes(bytes: Uint8Array): number {
  const view = viewOf(bytes);
  const word = (offset: number) => {
    if (offset + 4 > bytes.length) throw new InputError(`it is cut off after ${bytes.length} bytes.`);
    return view.getUint32(offset, true);
  };
  // The rare big-endian file is left to the parser.
  if (bytes[22] !== 0) return 0;
  const field = word(23) >= 7500 ? 8 : 4;
  let [offset, total, end] = [FIRST_RECORD, 0, FIRST_RECORD];
  // A record's children follow its properties, so one pass meets them all. An empty one at the top ends the file.
  while (offset < end || word(offset) !== 0) {
    end = Math.max(end, word(offset));
    const count = word(offset + field);
    offset += 3 * field + 1 + (bytes.at(offset + 3 * field) ?? 0);
    for (let property = 0; property < count; property++) {
      const type = String.fromCharCode(word(offset++) & 0xff);
      const element = ELEMENT_BYTES[type];
      if (element) total += element * word(offset);
      offset += NUMBER_BYTES[type] ?? (element ? 12 + word(offset + 8) : 4 + word(offset));
    }
  }
  return total;
}

/** The parser would never return from a brace that closes nothing. */
function checkBraces(text: string): void {
  let depth = 0;
  for (const [token] of text.matchAll(/"[^"]*"?|;[^\n]*|[{}]/g)) {
    if (token === '{') depth++;
    if (token === '}' && --depth < 0) throw new InputError('it is damaged (a brace closes nothing).');
  }
  if (depth > 0) throw new InputError('it is cut off.');
}

function parse(bytes: Uint8Array): FBXDocument {
  if (String.fromCharCode(...bytes.subarray(0, BINARY_MAGIC.length)) === BINARY_MAGIC) {
    checkBytes(unpackedBytes(bytes), 'its meshes unpack to', 4 * MAX_MODEL_BYTES);
    return parseBinaryFBX(new Uint8Array(bytes).buffer);
  }
  const text = decodeText(bytes);
  if (!/^[ \t]*(; FBX|FBXHeaderExtension:|Objects:)/m.test(text))
    throw new InputError('it is not an FBX model.');
  checkBraces(text);
  // The parser takes a backslash for an escape, which the format does not have.
  return parseAsciiFBX(text.replaceAll('\\', '\\\\'));
}

function trianglesIn(object: FBXNode): number {
  const corners = getNodeArray(findChildByName(object, 'PolygonVertexIndex')) ?? [];
  let triangles = 0;
  // A polygon's last corner is negative.
  for (const corner of corners) triangles += corner < 0 ? -1 : 1;
  return triangles;
}

/** Gives each picture its bytes. ASCII files hold them as base64, and a picture that is used twice has them once. */
function unpackPictures(pictures: readonly FBXNode[]): void {
  const byPath = new Map<unknown, FBXNode>();
  const pathOf = (picture: FBXNode) => findChildByName(picture, 'RelativeFilename')?.properties.at(0)?.value;
  for (const picture of pictures) {
    const content = findChildByName(picture, 'Content');
    if (!content) continue;
    // Each piece of a long text is padded by itself.
    const pieces = content.properties.flatMap(({ value }) =>
      typeof value === 'string' ? [fromBase64(value)] : [],
    );
    if (pieces.length > 0) content.properties = [{ type: 'raw', value: joinedBytes(pieces) }];
    const bytes = content.properties.at(0)?.value;
    if (bytes instanceof Uint8Array && bytes.length > 0) byPath.set(pathOf(picture), content);
  }
  for (const picture of pictures) {
    const content = pathOf(picture) && byPath.get(pathOf(picture));
    if (content) picture.children.push(content);
  }
}

/** The file's records, without the animations and tangents, which are not kept and are slow to interpret. */
export function openFbx(bytes: Uint8Array): FBXDocument {
  const tree = parse(bytes);
  tree.nodes = tree.nodes.filter(({ name }) => name !== 'Takes');
  const objects = findDocumentNode(tree, 'Objects');
  if (!objects) return tree;
  checkTriangles(objects.children.reduce((sum, object) => sum + trianglesIn(object), 0));
  objects.children = objects.children.filter(({ name }) => !name.startsWith('Animation'));
  for (const object of objects.children)
    object.children = object.children.filter(({ name }) => !/^LayerElement(Tangent|Binormal)$/.test(name));
  unpackPictures(objects.children.filter(({ name }) => name === 'Video'));
  return tree;
}
