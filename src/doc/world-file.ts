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
const MEBIBYTE = 1024 * 1024;

/** What a file may inflate to in all, so that a small one cannot take a reader's memory. */
const mostInflated = (fileBytes: number): number => Math.max(128 * MEBIBYTE, 100 * fileBytes);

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

const packedLoosely = (bytes: Uint8Array): Uint8Array => packed(bytes, deflateSync(bytes, { level: 0 }));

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
  const update = Y.encodeStateAsUpdateV2(doc.ydoc);
  const assets = doc.assets.all().sort((a, b) => (a.hash < b.hash ? -1 : 1));
  const fileOf = (packDocument: typeof packedAsset, packAsset: typeof packedAsset) => {
    const head = encode((encoder) => {
      writeUint8Array(encoder, MAGIC);
      writeVarUint(encoder, WORLD_FILE_VERSION);
      writeUint8Array(encoder, hexToBytes(doc.id));
      writeUint8Array(encoder, packDocument(update));
      writeVarUint(encoder, assets.length);
      for (const { hash } of assets) writeUint8Array(encoder, hexToBytes(hash));
    });
    return concatBytes(head, checksumOf(head), ...assets.map(({ bytes }) => packAsset(bytes)));
  };
  const file = fileOf(packed, packedAsset);
  const inflated = assets.reduce((sum, { bytes }) => sum + bytes.length, update.length);
  // A world that packs so well that readers would refuse it is stored unpacked.
  return inflated <= mostInflated(file.length) ? file : fileOf(packedLoosely, packedLoosely);
}

interface Section {
  /** Its inflated size. */
  readonly size: number;
  readonly deflated: Uint8Array;
}

function readSection(decoder: Decoder, limit: number): Section {
  const size = readVarUint(decoder);
  const deflated = readBytes(decoder, readVarUint(decoder));
  if (size > limit || size > BEST_RATIO * deflated.length) throw new RangeError('A size is wrong.');
  return { size, deflated };
}

function inflate({ size, deflated }: Section): Uint8Array {
  if (size === 0) return new Uint8Array();
  if (!nodeZlib) return inflateSync(deflated, { out: new Uint8Array(size) });
  // One chunk that holds it all is never copied.
  const whole = nodeZlib.inflateRawSync(deflated, { maxOutputLength: size, chunkSize: size + 64 });
  return new Uint8Array(whole.buffer, whole.byteOffset, whole.length);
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

  decoder.pos = MAGIC.length;
  const version = inPart('its header', () => readVarUint(decoder));
  if (version !== WORLD_FILE_VERSION) {
    throw new InputError(
      `The world file has format ${version}, and this Terrajam reads format ${WORLD_FILE_VERSION}. Update Terrajam.`,
    );
  }
  const id = inPart('its header', () => bytesToHex(readBytes(decoder, WORLD_ID_BYTES)));
  const document = inPart('its edits', () => readSection(decoder, MAX_DOCUMENT_BYTES));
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
  if (new Set(hashes).size < hashes.length)
    throw new InputError('The world file is damaged: it lists an asset more than once.');
  const partOf = (hash: string) => `asset ${hash.slice(0, 12)}`;
  const sections = hashes.map((hash) => inPart(partOf(hash), () => readSection(decoder, MAX_ASSET_BYTES)));
  if (decoder.pos < bytes.length)
    throw new InputError(`The world file is damaged: it goes on past its end, at byte ${decoder.pos}.`);
  const inflated = sections.reduce((sum, { size }) => sum + size, document.size);
  if (inflated > mostInflated(bytes.length)) {
    const [size, limit] = [inflated, mostInflated(bytes.length)].map((count) => Math.ceil(count / MEBIBYTE));
    throw new InputError(
      `The world file would unpack to ${size} MiB, past the limit of ${limit} MiB for a file of its size.`,
    );
  }

  const unpack = (part: string, section: Section, hash?: string) => {
    try {
      const contents = inflate(section);
      if (hash === undefined || assetHash(contents) === hash) return contents;
    } catch {
      // A broken stream gets the same message as a wrong hash.
    }
    throw new InputError(`The world file is damaged in ${part}.`);
  };
  const update = unpack('its edits', document);
  return {
    id,
    update,
    assets: hashes.map((hash, i) => ({ hash, bytes: unpack(partOf(hash), sections[i], hash) })),
  };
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
