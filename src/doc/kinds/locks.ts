/** Locks: named areas that edits leave alone. A lock only tells writers which mask to record; see doc/masking.ts. */
import { entryOf } from '../../base/collections.js';
import { InputError } from '../../base/input-error.js';
import { plural } from '../../base/plural.js';
import { boundsAt, MAX_OBJECT_NAME_LENGTH, spot } from '../../objects/parameters.js';
import {
  type Area,
  areaFields,
  boundsOfArea,
  checkArea,
  MAX_FEATHER,
  outline,
} from '../../terrain/area/index.js';
import { boolean, length, optional, text, type Values } from '../../terrain/parameters/index.js';
import { defineTool } from '../../terrain/tool.js';
import type { Edit } from '../log/edit.js';
import { editsInForce, type LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';
import { authorsOf } from './authors.js';

/** How many locks a writer lets stand at once. */
export const MAX_LOCKS = 256;

const parameters = {
  id: optional(text('Any text by which later edits can change or lift it.', { min: 1, max: 64 })),
  name: optional(text('What it is called.', { max: MAX_OBJECT_NAME_LENGTH })),
  outline: optional(outline('Its edge: [[x, z], …]. A new outline also replaces its parts.')),
  feather: optional(
    length('How far outside its edge edits are still held back.', { min: 0, max: MAX_FEATHER }),
  ),
  parts: areaFields.parts,
  delete: optional(boolean('Lifts it.')),
  near: optional(spot('Where a change without `outline` is listed in review.')),
};
export type LockValues = Values<typeof parameters>;

export const lock = defineTool({
  name: 'lock',
  description:
    'Locks an area against brushes, stamps, roads and object edits, or changes or lifts the lock with this id.',
  parameters,
  check({ id, outline, parts }) {
    if (id === undefined && !outline)
      throw new InputError('give an outline to make a new one, or the id of the one to change.');
    checkArea({ outline, parts, feather: 0 });
  },
  place: ({ outline, parts, near }, { cell }) =>
    outline ? boundsOfArea({ outline, parts, feather: 0 }) : near && boundsAt(near, cell),
});

export interface Lock {
  readonly id: string;
  readonly name: string;
  /** Who locked it. */
  readonly author: string;
  /** It is never unbounded. */
  readonly area: Area;
}

/** Applies one lock edit to the standing locks. The last edit wins, field by field. */
export function changeLocks(locks: Map<string, Lock>, id: string, values: LockValues, author: string): void {
  const before = locks.get(id);
  const { name = before?.name ?? 'Lock', feather = before?.area.feather ?? 0 } = values;
  const { outline = before?.area.outline, parts = values.outline ? undefined : before?.area.parts } = values;
  if (values.delete) locks.delete(id);
  else if (outline)
    locks.set(id, { id, name, author: before?.author ?? author, area: { outline, feather, parts } });
}

const latest = new WeakMap<EditLog, { edits: readonly Edit[]; locks: readonly Lock[] }>();

/** The standing locks, oldest first. It is the same array until they change. */
export function locksOf(log: EditLog, filter?: LogFilter): readonly Lock[] {
  const edits = editsInForce(log, lock, filter);
  const known = latest.get(log);
  if (known?.edits.length === edits.length && edits.every((edit, index) => edit === known.edits[index]))
    return known.locks;
  const standing = new Map<string, Lock>();
  for (const edit of edits) changeLocks(standing, edit.values.id ?? edit.id, edit.values, edit.author);
  const locks = [...standing.values()];
  if (!filter) latest.set(log, { edits, locks });
  return locks;
}

/** "“Arena”, locked by Ada" */
export function lockWords(log: EditLog, { name, author }: Pick<Lock, 'name' | 'author'>): string {
  const locker = authorsOf(log).find(({ id }) => id === author)?.name;
  return locker ? `“${name}”, locked by ${locker}` : `the locked area “${name}”`;
}

/** A sentence for each lock that held back some of these edits. */
export function lockWarnings(log: EditLog, edits: readonly Edit[]): string[] {
  const strokesByLock = new Map<string, Set<string>>();
  for (const { mask, stroke } of edits)
    for (const { lock: id } of mask?.outside ?? [])
      if (id !== undefined) entryOf(strokesByLock, id, () => new Set()).add(stroke);
  if (strokesByLock.size === 0) return [];
  // The same script may have lifted a lock again.
  const ever = new Map<string, Lock>();
  for (const edit of editsInForce(log, lock))
    if (!edit.values.delete) changeLocks(ever, edit.values.id ?? edit.id, edit.values, edit.author);
  return [...strokesByLock].map(([id, { size }]) => {
    const words = lockWords(log, ever.get(id) ?? { name: id, author: '' });
    return `${plural(size, 'edit')} reached into ${words}, and changed nothing there.`;
  });
}
