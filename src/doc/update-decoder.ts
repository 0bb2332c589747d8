import { readVarUint8Array } from 'lib0/decoding';
import * as Y from 'yjs';

/** Reads each edit as a view of the update. Yjs's own copies take most of the time that a long history needs to load. */
class ViewDecoder extends Y.UpdateDecoderV1 {
  override readBuf(): Uint8Array {
    return readVarUint8Array(this.restDecoder);
  }
}

export const decodeUpdate = (update: Uint8Array): ReturnType<typeof Y.decodeUpdate> =>
  Y.decodeUpdateV2(update, ViewDecoder);

/** The document keeps views of `update`, so nobody may change it afterwards. */
export const applyUpdate = (ydoc: Y.Doc, update: Uint8Array, origin: unknown): void =>
  Y.applyUpdateV2(ydoc, update, origin, ViewDecoder);
