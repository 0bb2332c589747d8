/**
 * Writes Godot's binary resource files. Godot packs these into an exported game and never imports them, so a running
 * game can load one as soon as it is written. Each is a plain `Resource` with a dictionary as its metadata.
 */
import {
  createEncoder,
  type Encoder,
  length,
  toUint8Array,
  writeUint32,
  writeUint8Array,
} from 'lib0/encoding';
import { bytesOf, type NamedFile } from '../../files.js';
import { fileHashOf } from '../memo.js';

/** Floats that Godot reads as a packed array of `Vector2`, `Vector3` or `Color`. */
export class Vectors {
  constructor(
    readonly size: 2 | 3 | 4,
    readonly floats: ArrayLike<number>,
  ) {}
}

/** Godot's triangles face the other way than ours. */
export const clockwise = (indices: Uint32Array): Uint32Array => indices.toReversed();

type Packed = Uint8Array | Uint32Array | Float32Array | Vectors;
type Variant = undefined | boolean | number | string | Packed | readonly Variant[] | Dictionary;
export interface Dictionary {
  readonly [key: string]: Variant;
}

/** One piece of a level. Its `stamp` is in the file and in `terrain.json`, which tells a reader that they belong together. */
export interface LevelPart extends NamedFile {
  readonly stamp: string;
}

const TAGS = {
  nil: 1,
  bool: 2,
  string: 5,
  dictionary: 26,
  array: 30,
  bytes: 31,
  ints: 32,
  floats: 33,
  double: 41,
};
const VECTOR_TAGS = { 2: 37, 3: 35, 4: 36 };
const MAGIC = new TextEncoder().encode('RSRC');
const FORMAT_VERSION = 5;
const RESERVED_WORDS = 11;

function writeWords(encoder: Encoder, ...words: number[]): void {
  for (const word of words) writeUint32(encoder, word);
}

function writeText(encoder: Encoder, text: string): void {
  const bytes = new TextEncoder().encode(`${text}\0`);
  writeWords(encoder, bytes.length);
  writeUint8Array(encoder, bytes);
}

function writePacked(encoder: Encoder, tag: number, count: number, array: ArrayBufferView): void {
  writeWords(encoder, tag, count);
  writeUint8Array(encoder, bytesOf(array));
  writeUint8Array(encoder, new Uint8Array(-array.byteLength & 3));
}

function writeVariant(encoder: Encoder, value: Variant): void {
  if (value === undefined) writeWords(encoder, TAGS.nil);
  else if (typeof value === 'boolean') writeWords(encoder, TAGS.bool, Number(value));
  else if (value instanceof Uint8Array) writePacked(encoder, TAGS.bytes, value.length, value);
  else if (value instanceof Uint32Array) writePacked(encoder, TAGS.ints, value.length, value);
  else if (value instanceof Float32Array) writePacked(encoder, TAGS.floats, value.length, value);
  else if (value instanceof Vectors) {
    const { size, floats } = value;
    writePacked(encoder, VECTOR_TAGS[size], floats.length / size, new Float32Array(floats));
  } else if (typeof value === 'number') {
    writeWords(encoder, TAGS.double);
    writeUint8Array(encoder, bytesOf(Float64Array.of(value)));
  } else if (typeof value === 'string') {
    writeWords(encoder, TAGS.string);
    writeText(encoder, value);
  } else if (Array.isArray(value)) {
    writeWords(encoder, TAGS.array, value.length);
    for (const entry of value as readonly Variant[]) writeVariant(encoder, entry);
  } else {
    const entries = Object.entries(value).filter(([, entry]) => entry !== undefined);
    writeWords(encoder, TAGS.dictionary, entries.length);
    for (const entry of entries.flat()) writeVariant(encoder, entry);
  }
}

function writeHeader(encoder: Encoder, properties: readonly string[]): void {
  writeUint8Array(encoder, MAGIC);
  // It is little-endian, has 32-bit reals, and is from Godot 4.0.
  writeWords(encoder, 0, 0, 4, 0, FORMAT_VERSION);
  writeText(encoder, 'Resource');
  // There is no import data and no flag. Nor is there a UID, which two copies in one project would share.
  writeWords(encoder, 0, 0, 0, 0, 0, ...Array<number>(RESERVED_WORDS).fill(0));
  writeWords(encoder, properties.length);
  for (const name of properties) writeText(encoder, name);
  // It refers to no other file, and holds one resource, which starts after its own 64-bit offset.
  writeWords(encoder, 0, 1);
  writeText(encoder, 'local://1');
  writeWords(encoder, length(encoder) + 8, 0);
  writeText(encoder, 'Resource');
  writeWords(encoder, properties.length);
}

/** `kind` tells `engines/godot/scripts/level.gd` what to build from the data. */
export function levelPart(name: string, kind: string, data: Dictionary): LevelPart {
  const [body, file] = [createEncoder(), createEncoder()];
  writeVariant(body, { kind, ...data });
  const encoded = toUint8Array(body);
  const stamp = fileHashOf(encoded);
  writeHeader(file, ['metadata/stamp', 'metadata/data']);
  writeWords(file, 0);
  writeVariant(file, stamp);
  writeWords(file, 1);
  writeUint8Array(file, encoded);
  writeUint8Array(file, MAGIC);
  return { name, bytes: toUint8Array(file), stamp };
}
