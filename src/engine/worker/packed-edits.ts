import { Edit } from '../../doc/log/edit.js';

/** Many edits in two buffers, which pass to a Worker without a copy. */
export interface PackedEdits {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly ends: Uint32Array<ArrayBuffer>;
}

export function packEdits(edits: readonly Edit[]): PackedEdits {
  let end = 0;
  const ends = Uint32Array.from(edits, ({ bytes }) => (end += bytes.length));
  const bytes = new Uint8Array(end);
  edits.forEach((edit, index) => bytes.set(edit.bytes, ends[index] - edit.bytes.length));
  return { bytes, ends };
}

export const unpackEdits = ({ bytes, ends }: PackedEdits): Edit[] =>
  Array.from(ends, (end, index) => new Edit(bytes.subarray(index > 0 ? ends[index - 1] : 0, end)));
