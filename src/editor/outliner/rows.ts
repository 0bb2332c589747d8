/** The outliner's tree, as the flat list that is drawn: the team's groups, and then a section for each kind. */
import { entryOf } from '../../base/collections.js';
import { MEMBER_KINDS, type MemberKind } from '../../doc/kinds/groups.js';
import { sentenceCase } from '../wording.js';
import type { Entry, Listing } from './entries.js';

export interface Heading {
  readonly key: string;
  /** A section holds the things of one kind that are in no group. */
  readonly kind: 'group' | 'section';
  /** A group's id, or a section's kind. */
  readonly id: string;
  readonly label: string;
  /** Those that the search finds. */
  readonly members: readonly Entry[];
  readonly isOpen: boolean;
}

export type Row = Heading | Entry;

export const isHeading = (row: Row): row is Heading => 'members' in row;
export const entriesIn = (row: Row): readonly Entry[] => (isHeading(row) ? row.members : [row]);

/** Without case or accents. */
const plain = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

const searched = new WeakMap<Entry, string>();

function textOf(entry: Entry): string {
  const text = searched.get(entry) ?? plain(`${entry.label}\n${entry.detail}\n${entry.kind}`);
  searched.set(entry, text);
  return text;
}

/**
 * A search keeps the entries that have each of its words, in their own text or their group's name, and those whose id
 * it is. Sections begin open and groups closed, and during a search all do open; `toggled` has the keys of the others.
 */
export function rowsOf(
  { entries, names, groupOf }: Listing,
  query: string,
  toggled: ReadonlySet<string>,
): Row[] {
  const words = plain(query).split(/\s+/).filter(Boolean);
  const groupTexts = new Map(Array.from(names, ([id, name]) => [id, plain(name)]));
  const byGroup = new Map<string, Entry[]>();
  const byKind = new Map<MemberKind, Entry[]>();
  for (const entry of entries) {
    const group = groupOf.get(entry.key);
    const has = (word: string) => textOf(entry).includes(word) || groupTexts.get(group ?? '')?.includes(word);
    if (!words.every(has) && entry.id !== query.trim()) continue;
    (group === undefined ? entryOf(byKind, entry.kind, () => []) : entryOf(byGroup, group, () => [])).push(
      entry,
    );
  }
  const under = (kind: Heading['kind'], id: string, label: string, members: Entry[] = []): Row[] => {
    const key = `${kind}:${id}`;
    const isOpen = (kind === 'section' || words.length > 0) !== toggled.has(key);
    return members.length === 0
      ? []
      : [{ key, kind, id, label, members, isOpen }, ...(isOpen ? members : [])];
  };
  return [
    ...[...names].flatMap(([id, name]) => under('group', id, name, byGroup.get(id))),
    ...MEMBER_KINDS.flatMap((kind) => under('section', kind, `${sentenceCase(kind)}s`, byKind.get(kind))),
  ];
}
