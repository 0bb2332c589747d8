/** Finds commands by the words that people know them by. */
import { stemmer } from 'stemmer';

/** Each word finds the others of its line. Plurals and other regular forms need no entry. */
const SYNONYMS = [
  'erode erosion weather',
  'steep slope cliff incline gradient walkable',
  'water river sea lake ocean stream',
  'road path trail track street',
  'forest tree plant vegetation foliage',
  'paint texture material splat',
  'mountain hill peak volcano',
  'lower dig carve',
  'smooth blur soften',
  'flatten plateau flat',
  'noise rough bumpy',
  'hole cave tunnel',
  'ruler measure distance',
  'marker spawn waypoint',
  'sun light sky',
  'symmetry mirror',
  'delete remove erase',
].map((line) => line.split(' '));

/** While a word is being typed, this many letters of it find its synonyms. */
const MIN_PREFIX = 3;

const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];

/** The stems of a word and of its synonyms. */
function stemsLike(word: string): Set<string> {
  const stem = stemmer(word);
  const isMeant = (other: string) =>
    stemmer(other) === stem || (word.length >= MIN_PREFIX && other.startsWith(word));
  return new Set([word, ...SYNONYMS.filter((line) => line.some(isMeant)).flat()].map(stemmer));
}

/**
 * The entries that hold every word of `query`, or another form or a synonym of it. Best first: a label counts for more
 * than keywords, and within each the word as it was typed counts for more than one like it.
 */
export function search<T extends { readonly label: string; readonly keywords?: string }>(
  entries: readonly T[],
  query: string,
): T[] {
  const wanted = query.trim().toLowerCase();
  const terms = wanted.split(/\s+/).map((word) => ({ word, stems: stemsLike(word) }));
  const holds = (text: string) => terms.every(({ word }) => text.includes(word));
  function resembles(text: string): boolean {
    const own = wordsOf(text).map(stemmer);
    return terms.every(({ word, stems }) => text.includes(word) || own.some((stem) => stems.has(stem)));
  }
  function rankOf(entry: T): number {
    const label = entry.label.toLowerCase();
    const all = `${label} ${entry.keywords?.toLowerCase() ?? ''}`;
    // prettier-ignore
    return [label === wanted, label.startsWith(wanted), holds(label), resembles(label), holds(all), resembles(all)].indexOf(true);
  }
  return entries
    .map((entry) => ({ entry, rank: rankOf(entry) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ entry }) => entry);
}
