/** The `.terrajam` file: a world's document and assets. It holds no cache and no secret. */
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { deflateSync, inflateSync } from 'fflate';
import { createDecoder, type Decoder, readVarUint } from 'lib0/decoding';
import { encode, writeUint8Array, writeVarUint, writeVarUint8Array } from 'lib0/encoding';
import * as Y from 'yjs';
import { compareBytes, readBytes, readCount } from '../base/bytes.js';
import { InputError } from '../base/input-error.js';
import { createSha256, nodeZlib } from '../base/native.js';
import { type Asset, assetHash, MAX_ASSET_BYTES } from './assets.js';
import { WORLD_ID_BYTES } from './log/ids.js';
import { WorldDoc } from './world-doc.js';

export const WORLD_FILE_VERSION = 1;
export const MAX_DOCUMENT_BYTES = 1024 * 1024 * 1024;
/** The zero makes git treat the file as binary. */
const MAGIC = utf8ToBytes('TERRAJAM\0');
const CHECKSUM_BYTES = 16;
/** Deflate cannot shrink anything further than this. */
const BEST_RATIO = 1100;

export interface WorldFile {
  readonly id: string;
  /** The whole document, for `Y.applyUpdateV2`. */
  readonly update: Uint8Array;
  readonly assets: readonly Asset[];
}

const checksumOf = (bytes: Uint8Array): Uint8Array =>
  createSha256().update(bytes).digest().subarray(0, CHECKSUM_BYTES);

const packed = (bytes: Uint8Array, deflated: Uint8Array = deflateSync(bytes)): Uint8Array =>
  encode((encoder) => {
    writeVarUint(encoder, bytes.length);
    writeVarUint8Array(encoder, deflated);
  });

/** Whether the bytes are spread so evenly that deflating them would take long and gain little. */
function isDense(bytes: Uint8Array): boolean {
  const counts = new Uint32Array(256);
  const stride = 1 + 2 * (bytes.length >> 12);
  for (let at = 0; at < bytes.length; at += stride) counts[bytes[at]]++;
  const total = Math.ceil(bytes.length / stride);
  return counts.reduce((bits, count) => bits - (count && (count / total) * Math.log2(count / total)), 0) > 7;
}

function deflateAsset(bytes: Uint8Array): Uint8Array {
  const level = isDense(bytes) ? 0 : 3;
  return nodeZlib?.deflateRawSync(bytes, { level }) ?? deflateSync(bytes, { level });
}

/** A world that is saved again and again packs each asset once. */
const packedAssets = new WeakMap<Uint8Array, Uint8Array>();

function packedAsset(bytes: Uint8Array): Uint8Array {
  const result = packedAssets.get(bytes) ?? packed(bytes, deflateAsset(bytes));
  packedAssets.set(bytes, result);
  return result;
}

export function encodeWorldFile(doc: WorldDoc): Uint8Array {
  const assets = doc.assets.all().sort((a, b) => (a.hash < b.hash ? -1 : 1));
  const head = encode((encoder) => {
    writeUint8Array(encoder, MAGIC);
    writeVarUint(encoder, WORLD_FILE_VERSION);
    writeUint8Array(encoder, hexToBytes(doc.id));
    writeUint8Array(encoder, packed(Y.encodeStateAsUpdateV2(doc.ydoc)));
    writeVarUint(encoder, assets.length);
    for (const { hash } of assets) writeUint8Array(encoder, hexToBytes(hash));
  });
  return concatBytes(head, checksumOf(head), ...assets.map(({ bytes }) => packedAsset(bytes)));
}

/** Reads a packed section's sizes. The function that it returns inflates it. */
function readPacked(decoder: Decoder, limit: number): () => Uint8Array {
  const size = readVarUint(decoder);
  const deflated = readBytes(decoder, readVarUint(decoder));
  if (size > limit || size > BEST_RATIO * deflated.length) throw new RangeError('A size is wrong.');
  return () => (size === 0 ? new Uint8Array() : inflate(deflated, size));
}

function inflate(deflated: Uint8Array, size: number): Uint8Array {
  if (!nodeZlib) return inflateSync(deflated, { out: new Uint8Array(size) });
  return new Uint8Array(nodeZlib.inflateRawSync(deflated, { maxOutputLength: size }));
}

export const isWorldFile = (bytes: Uint8Array): boolean =>
  compareBytes(bytes.subarray(0, MAGIC.length), MAGIC) === 0;

/** Checks all of the file before it returns. Throws an InputError. */
export function decodeWorldFile(bytes: Uint8Array): WorldFile {
  if (bytes.length === 0) throw new InputError('The file is empty.');
  if (!isWorldFile(bytes)) throw new InputError('This is not a Terrajam world file.');
  const decoder = createDecoder(bytes);
  const inPart = <T>(part: string, read: () => T): T => {
    try {
      return read();
    } catch (error) {
      const isCut = error instanceof InputError || decoder.pos >= bytes.length;
      const problem = isCut ? `cut off or damaged: it ends after ${bytes.length} bytes, in` : 'damaged in';
      throw new InputError(`The world file is ${problem} ${part}.`);
    }
  };
  const require = (isValid: boolean) => {
    if (!isValid) throw new RangeError('A checksum is wrong.');
  };

  decoder.pos = MAGIC.length;
  const version = inPart('its header', () => readVarUint(decoder));
  if (version !== WORLD_FILE_VERSION) {
    throw new InputError(
      `The world file has format ${version}, and this Terrajam reads format ${WORLD_FILE_VERSION}. Update Terrajam.`,
    );
  }
  const id = inPart('its header', () => bytesToHex(readBytes(decoder, WORLD_ID_BYTES)));
  const inflateDocument = inPart('its edits', () => readPacked(decoder, MAX_DOCUMENT_BYTES));
  const hashes = inPart('its list of assets', () =>
    Array.from({ length: readCount(decoder) }, () => bytesToHex(readBytes(decoder, 32))),
  );
  const expected = checksumOf(bytes.subarray(0, decoder.pos));
  if (
    compareBytes(
      inPart('its checksum', () => readBytes(decoder, CHECKSUM_BYTES)),
      expected,
    ) !== 0
  ) {
    throw new InputError('The world file is damaged: its edits do not match their checksum.');
  }
  const update = inPart('its edits', inflateDocument);
  const assets = hashes.map((hash) =>
    inPart(`asset ${hash.slice(0, 12)}`, () => {
      const asset = readPacked(decoder, MAX_ASSET_BYTES)();
      require(assetHash(asset) === hash);
      return { hash, bytes: asset };
    }),
  );
  if (decoder.pos < bytes.length)
    throw new InputError(`The world file is damaged: it goes on past its end, at byte ${decoder.pos}.`);
  return { id, update, assets };
}

function absorb(doc: WorldDoc, { update, assets }: WorldFile): WorldDoc {
  try {
    Y.applyUpdateV2(doc.ydoc, update);
  } catch {
    throw new InputError('The world file is damaged: its edits cannot be read.');
  }
  for (const asset of assets) doc.assets.addChecked(asset);
  return doc;
}

export function openWorldFile(bytes: Uint8Array, author?: string): WorldDoc {
  const file = decodeWorldFile(bytes);
  return absorb(new WorldDoc(file.id, author), file);
}

/** Adds what a copy of the same world holds. Throws an InputError, and changes nothing, for any other file. */
export function mergeWorldFile(doc: WorldDoc, bytes: Uint8Array): void {
  const file = decodeWorldFile(bytes);
  if (file.id !== doc.id) {
    throw new InputError(
      `It holds a different world (${file.id.slice(0, 8)}, not ${doc.id.slice(0, 8)}). Only copies of one world merge.`,
    );
  }
  absorb(doc, file);
}
