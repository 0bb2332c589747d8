import Encoding from 'encoding-japanese';

/** The library's names and the platform's, in the order of trying. Its UNICODE takes each byte for a character. */
const LABELS = { UTF16LE: 'utf-16le', UTF16BE: 'utf-16be', UTF8: 'utf-8', UNICODE: 'windows-1252' };
type Name = keyof typeof LABELS;

/** Text as editors, shells and spreadsheets save it: UTF-8 or UTF-16, with or without a byte-order mark, or Latin-1. */
export function decodeText(bytes: Uint8Array): string {
  if (bytes.length === 0) return '';
  const name = Encoding.detect(bytes, Object.keys(LABELS)) as Name;
  // Unless it streams, Node 20 turns Windows' quotes, dashes and euro sign into control characters.
  return new TextDecoder(LABELS[name]).decode(bytes, { stream: name === 'UNICODE' });
}
