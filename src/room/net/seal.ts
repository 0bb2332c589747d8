import { xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import type { RoomLink } from '../link.js';

const NONCE_BYTES = 24;
const TAG_BYTES = 16;
const NONCES_PER_DRAW = 256;

/** A room's name and key, both derived from its link. Plain JavaScript, since plain http has no `crypto.subtle`. */
export class RoomKey {
  /** What the signaling server calls the room. */
  readonly topic: string;
  private readonly key: Uint8Array;
  private nonces = new Uint8Array(0);

  constructor({ worldId, secret }: RoomLink) {
    const derive = (purpose: string, length: number) =>
      hkdf(sha256, hexToBytes(secret), hexToBytes(worldId), utf8ToBytes(purpose), length);
    this.topic = bytesToHex(derive('terrajam topic', 16));
    this.key = derive('terrajam key', 32);
  }

  /** A random nonce, the ciphertext and its tag. */
  seal(plain: Uint8Array): Uint8Array<ArrayBuffer> {
    if (this.nonces.length === 0) this.nonces = randomBytes(NONCE_BYTES * NONCES_PER_DRAW);
    const sealed = new Uint8Array(NONCE_BYTES + plain.length + TAG_BYTES);
    sealed.set(this.nonces.subarray(0, NONCE_BYTES));
    this.nonces = this.nonces.subarray(NONCE_BYTES);
    this.cipherOf(sealed).encrypt(plain, sealed.subarray(NONCE_BYTES));
    return sealed;
  }

  /** Throws unless the bytes were sealed with this key and are unchanged. */
  open(sealed: Uint8Array): Uint8Array {
    return this.cipherOf(sealed).decrypt(sealed.subarray(NONCE_BYTES));
  }

  private cipherOf(sealed: Uint8Array) {
    return xchacha20poly1305(this.key, sealed.subarray(0, NONCE_BYTES));
  }
}
