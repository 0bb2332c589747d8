/**
 * A watcher's history comes in pages, each named by its SHA-256. Where a page ends depends only on its last edit, so
 * everyone cuts the same edits alike, a late edit changes one page, and a watcher can tell which pages it has.
 */
import { assetHash } from '../../doc/assets.js';
import type { Edit } from '../../doc/log/edit.js';
import { bytes, decode, encode, listCodec } from '../../base/codec.js';

/** A page has 2¹⁰ edits on average. */
const PAGE_BITS = 10;

const pageCodec = listCodec(bytes);

export const encodePage = (edits: readonly Edit[]): Uint8Array =>
  encode(
    pageCodec,
    edits.map((edit) => edit.bytes),
  );

export const decodePage = (page: Uint8Array): readonly Uint8Array[] => decode(pageCodec, page);

const endsPage = ({ stampMs, sequence }: Edit) =>
  Math.imul(stampMs ^ Math.imul(sequence, 0x85ebca6b), 0x9e3779b1) >>> (32 - PAGE_BITS) === 1;

/** By the page's first edit. */
const hashed = new WeakMap<Edit, { edits: readonly Edit[]; hash: string }>();

function hashOf(edits: readonly Edit[]): string {
  const known = hashed.get(edits[0]);
  if (known?.edits.length === edits.length && known.edits.every((edit, index) => edit === edits[index]))
    return known.hash;
  const hash = assetHash(encodePage(edits));
  hashed.set(edits[0], { edits, hash });
  return hash;
}

/** The pages of edits that are in order, by hash. Only a page that has changed is hashed again. */
export function pagesOf(edits: readonly Edit[]): Map<string, readonly Edit[]> {
  const pages = new Map<string, readonly Edit[]>();
  let start = 0;
  edits.forEach((edit, index) => {
    if (!endsPage(edit) && index < edits.length - 1) return;
    const page = edits.slice(start, (start = index + 1));
    pages.set(hashOf(page), page);
  });
  return pages;
}
