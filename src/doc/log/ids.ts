import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js';

export const WORLD_ID_BYTES = 16;
/** The size of a replica's id and of an author's. */
export const SHORT_ID_BYTES = 8;

export const randomWorldId = (): string => bytesToHex(randomBytes(WORLD_ID_BYTES));
export const randomAuthorId = (): string => bytesToHex(randomBytes(SHORT_ID_BYTES));
export const randomReplicaId = randomAuthorId;
export const randomDraftId = randomAuthorId;

/** The author of an edit that the app makes by itself. It is not listed among a world's authors. */
export const NOBODY = '0'.repeat(2 * SHORT_ID_BYTES);

/** On the command line the same name is the same author. */
export const authorIdOfName = (name: string): string =>
  bytesToHex(sha256(utf8ToBytes(name.trim().normalize())).subarray(0, SHORT_ID_BYTES));

export const isWorldId = (text: string): boolean => /^[0-9a-f]{32}$/.test(text);
export const isAuthorId = (text: string): boolean => /^[0-9a-f]{16}$/.test(text);
