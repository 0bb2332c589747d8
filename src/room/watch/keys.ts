/** The keys of a watch link. They are all derived from the edit link, one way, so every editor has the same ones. */
import { ed25519 } from '@noble/curves/ed25519.js';
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { InputError } from '../../base/input-error.js';
import { createSha256 } from '../../base/native.js';
import { type RoomLink, watchedWorldId, type WatchLink } from '../link.js';
import { RoomKey } from '../net/seal.js';

export const SIGNATURE_BYTES = 64;

/** What is signed. The purpose keeps a signature that was made for one use from passing in another. */
const digestOf = (purpose: string, bytes: Uint8Array): Uint8Array =>
  createSha256()
    .update(utf8ToBytes(`terrajam ${purpose}\0`))
    .update(bytes)
    .digest();

/** Whether the holder of the edit link signed these bytes for this purpose. It never throws. */
export function isSignedBy(
  publicKey: string,
  purpose: string,
  bytes: Uint8Array,
  signature: Uint8Array,
): boolean {
  try {
    return ed25519.verify(signature, digestOf(purpose, bytes), hexToBytes(publicKey), { zip215: false });
  } catch {
    return false;
  }
}

/** What a watcher can do: find the watch room, unseal what passes through it, and check who it came from. */
export class WatchKeys {
  /** The watch room's topic and seal. Every watcher has it, so a seal alone proves nothing. */
  readonly room: RoomKey;

  constructor(readonly link: WatchLink) {
    this.room = new RoomKey({ worldId: link.worldId, secret: link.watchSecret });
  }

  /** The content of a parcel. Throws unless an editor made it for this purpose, and it is unchanged. */
  openParcel(purpose: string, parcel: Uint8Array): Uint8Array {
    const signed = this.room.open(parcel);
    const content = signed.subarray(SIGNATURE_BYTES);
    if (!isSignedBy(this.link.publicKey, purpose, content, signed.subarray(0, SIGNATURE_BYTES))) {
      throw new InputError('A parcel is not signed by an editor.');
    }
    return content;
  }
}

/** What an editor can do besides: sign. Plain JavaScript, since plain http has no `crypto.subtle`. */
export class EditorKeys extends WatchKeys {
  private readonly signingKey: Uint8Array;

  constructor({ worldId, secret, signaling }: RoomLink) {
    const derive = (purpose: string, length: number) =>
      hkdf(sha256, hexToBytes(secret), hexToBytes(worldId), utf8ToBytes(purpose), length);
    const signingKey = derive('terrajam signing key', 32);
    const watchSecret = bytesToHex(derive('terrajam watch secret', 16));
    const publicKey = bytesToHex(ed25519.getPublicKey(signingKey));
    const watchedId = watchedWorldId(watchSecret, publicKey);
    super({ worldId: watchedId, watchSecret, publicKey, ...(signaling && { signaling }) });
    this.signingKey = signingKey;
  }

  sign(purpose: string, bytes: Uint8Array): Uint8Array {
    return ed25519.sign(digestOf(purpose, bytes), this.signingKey);
  }

  /** Signs the content, and seals it for watchers. */
  makeParcel(purpose: string, content: Uint8Array): Uint8Array<ArrayBuffer> {
    return this.room.seal(concatBytes(this.sign(purpose, content), content));
  }
}

export const watchLinkOf = (link: RoomLink): WatchLink => new EditorKeys(link).link;
