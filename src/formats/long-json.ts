/** JSON with lists of hundreds of thousands of entries, which exist a few at a time while they are written. */
import { batchesOf } from '../base/collections.js';

const ENTRIES_AT_ONCE = 1000;

/** A list whose entries are made when it is written. */
export class LongList {
  constructor(readonly entries: () => Iterable<unknown>) {}

  static mapping<T>(items: readonly T[], entryOf: (item: T) => unknown): LongList {
    return new LongList(function* () {
      for (const item of items) yield entryOf(item);
    });
  }

  toJSON(): unknown[] {
    return [...this.entries()];
  }
}

/** The text of `JSON.stringify(record, null, indent)`, in pieces. Only a field of the record itself is cut up. */
function* jsonTexts(record: object, indent: number): Generator<string> {
  const [line, deeper] = indent > 0 ? ['\n', `\n${' '.repeat(indent)}`] : ['', ''];
  const fieldText = (name: string, value: unknown) =>
    JSON.stringify({ [name]: value }, null, indent).slice(1, -1 - line.length);
  let start = '{';
  for (const [name, value] of Object.entries(record)) {
    if (value === undefined) continue;
    yield start;
    start = ',';
    if (!(value instanceof LongList)) {
      yield fieldText(name, value);
      continue;
    }
    const opening = fieldText(name, []).slice(0, -1);
    yield opening;
    let isEmpty = true;
    for (const batch of batchesOf(value.entries(), ENTRIES_AT_ONCE)) {
      yield (isEmpty ? '' : ',') + fieldText(name, batch).slice(opening.length, -1 - deeper.length);
      isEmpty = false;
    }
    yield isEmpty ? ']' : `${deeper}]`;
  }
  yield start === '{' ? '{}' : `${line}}`;
}

/** The same as UTF-8. */
export const jsonPieces = (record: object, indent = 0): Uint8Array[] =>
  Array.from(jsonTexts(record, indent), (text) => new TextEncoder().encode(text));

export function joinedBytes(pieces: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  pieces.reduce((offset, piece) => (bytes.set(piece, offset), offset + piece.length), 0);
  return bytes;
}
