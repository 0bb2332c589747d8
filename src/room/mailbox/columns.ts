/**
 * Lays edits out so that they deflate about a tenth better than one after another. That keeps a box, which holds a
 * world's edits for its editors and again for its watchers, within twice the size of the world file.
 */
import { concatBytes } from '@noble/hashes/utils.js';
import { bytes, decode, encode, listCodec, recordCodec, uint } from '../../base/codec.js';
import { InputError } from '../../base/input-error.js';
import { SHORT_ID_BYTES } from '../../doc/log/ids.js';

/** After the tool's name, this many bytes mean much the same in every edit, so each gets a column. */
const COLUMNS = 24;
const TOOL_NAME_AT = 2 * SHORT_ID_BYTES;

const layout = recordCodec({
  heads: listCodec(bytes),
  lengths: listCodec(uint),
  columns: bytes,
  tails: bytes,
});

/** Where the tool's name ends. Any other place would only pack worse. */
const headLengthOf = (edit: Uint8Array) => TOOL_NAME_AT + 1 + (edit[TOOL_NAME_AT] ?? 0);

export function toColumns(edits: readonly Uint8Array[]): Uint8Array {
  const heads = edits.map((edit) => edit.subarray(0, headLengthOf(edit)));
  const rests = edits.map((edit) => edit.subarray(headLengthOf(edit)));
  const columns = new Uint8Array(COLUMNS * edits.length);
  rests.forEach((rest, row) => {
    rest.subarray(0, COLUMNS).forEach((byte, column) => (columns[column * edits.length + row] = byte));
  });
  const tails = concatBytes(...rests.map((rest) => rest.subarray(COLUMNS)));
  return encode(layout, { heads, lengths: rests.map(({ length }) => length), columns, tails });
}

/** Throws if the parts do not fit together. */
export function fromColumns(encoded: Uint8Array): Uint8Array[] {
  const { heads, lengths, columns, tails } = decode(layout, encoded);
  const tailBytes = lengths.reduce((sum, length) => sum + Math.max(0, length - COLUMNS), 0);
  if (
    lengths.length !== heads.length ||
    columns.length !== COLUMNS * heads.length ||
    tails.length !== tailBytes
  ) {
    throw new InputError("A bundle's columns do not fit together.");
  }
  let tailAt = 0;
  return heads.map((head, row) => {
    const length = Math.min(COLUMNS, lengths[row]);
    const middle = Uint8Array.from({ length }, (_, column) => columns[column * heads.length + row]);
    return concatBytes(head, middle, tails.subarray(tailAt, (tailAt += lengths[row] - length)));
  });
}
