import { bytesToHex } from '@noble/hashes/utils.js';
import { InputError } from '../base/input-error.js';
import { createSha256 } from '../base/native.js';
import { Signal } from '../base/signal.js';

export const MAX_ASSET_BYTES = 64 * 1024 * 1024;

/** An asset's name: the SHA-256 of its bytes, in lower-case hexadecimal. */
export const assetHash = (bytes: Uint8Array): string => bytesToHex(createSha256().update(bytes).digest());

export interface Asset {
  readonly hash: string;
  readonly bytes: Uint8Array;
}

/** A world's bulk bytes. Like the document it only grows, and nobody may change the bytes that it holds. */
export class AssetStore {
  readonly added = new Signal<Asset>();
  private readonly byHash = new Map<string, Uint8Array>();

  has(hash: string): boolean {
    return this.byHash.has(hash);
  }

  get(hash: string): Uint8Array | undefined {
    return this.byHash.get(hash);
  }

  all(): Asset[] {
    return Array.from(this.byHash, ([hash, bytes]) => ({ hash, bytes }));
  }

  /** Returns the asset's hash. Stores nothing, and throws, if that is not `expectedHash`. */
  add(bytes: Uint8Array, expectedHash?: string): string {
    if (bytes.length > MAX_ASSET_BYTES) {
      throw new InputError(`An asset of ${bytes.length} bytes is past the limit of ${MAX_ASSET_BYTES}.`);
    }
    const hash = assetHash(bytes);
    if (expectedHash !== undefined && hash !== expectedHash) {
      throw new InputError(`Asset ${expectedHash} is damaged: its bytes have another hash.`);
    }
    this.addChecked({ hash, bytes });
    return hash;
  }

  /** For an asset whose hash the caller has just computed. */
  addChecked(asset: Asset): void {
    if (this.byHash.has(asset.hash)) return;
    this.byHash.set(asset.hash, asset.bytes);
    this.added.emit(asset);
  }
}
