/** How the team orders a level: groups of things, and names for forests. Neither changes the land or an export. */
import { batchesOf, entryOf } from '../../base/collections.js';
import { InputError } from '../../base/input-error.js';
import { MAX_OBJECT_NAME_LENGTH } from '../../objects/parameters.js';
import { boolean, list, optional, strokeId, text } from '../../terrain/parameters/index.js';
import { defineTool, type EditJson } from '../../terrain/tool.js';
import { editsInForce, type LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';

/** What a group can hold. A member is one of these, a colon and an id. */
export const MEMBER_KINDS = [
  'marker',
  'zone',
  'path',
  'road',
  'river',
  'lake',
  'lock',
  'forest',
  'object',
] as const;
export type MemberKind = (typeof MEMBER_KINDS)[number];

/** The most that one edit names. A larger group takes several. */
const MAX_MEMBERS = 4000;

function members(description: string) {
  const test = new RegExp(`^(${MEMBER_KINDS.join('|')}):.{1,64}$`, 's');
  const name = `a kind, a colon and an id, like "object:well". The kinds are ${MEMBER_KINDS.join(', ')}`;
  return optional(list(description, text('', { max: 71, pattern: { test, name } }), { max: MAX_MEMBERS }));
}

export const group = defineTool({
  name: 'group',
  description: 'Groups things in the outliner, or changes or dissolves the group with this id.',
  role: 'setting',
  parameters: {
    id: optional(text('Any text by which later edits can change it.', { min: 1, max: 64 })),
    name: optional(
      text('What it is called. A new group needs one.', { min: 1, max: MAX_OBJECT_NAME_LENGTH }),
    ),
    add: members('What joins it, like "object:well" or "zone:gate". Each leaves any other group.'),
    remove: members('What leaves it.'),
    delete: optional(boolean('Dissolves it. Its members stay in the world.')),
  },
  check({ id, name }) {
    if (id === undefined && name === undefined)
      throw new InputError('give a name to make a new one, or the id of the one to change.');
  },
});

export interface Groups {
  /** By id, oldest first. */
  readonly names: ReadonlyMap<string, string>;
  /** Each member's group. A member need not exist: an undo may bring it back. */
  readonly groupOf: ReadonlyMap<string, string>;
}

/** The last edit in force wins, for the name and for each member. */
export function groupsOf(log: EditLog, filter?: LogFilter): Groups {
  const [names, groupOf] = [new Map<string, string>(), new Map<string, string>()];
  for (const edit of editsInForce(log, group, filter)) {
    const { id = edit.id, name = names.get(id), add = [], remove = [], delete: isDissolved } = edit.values;
    if (name === undefined) continue;
    names.set(id, name);
    for (const member of add) groupOf.set(member, id);
    for (const member of isDissolved ? groupOf.keys() : remove)
      if (groupOf.get(member) === id) groupOf.delete(member);
    if (isDissolved) names.delete(id);
  }
  return { names, groupOf };
}

export const membershipEdits = (id: string, field: 'add' | 'remove', keys: readonly string[]): EditJson[] =>
  Array.from(batchesOf(keys, MAX_MEMBERS), (batch) => ({ tool: group.name, id, [field]: batch }));

/** The edits that keep things in their groups when the key by which a group knows them changes. */
export function regrouping(log: EditLog, changes: readonly { was: string; now: string }[]): EditJson[] {
  if (changes.length === 0) return [];
  const { groupOf } = groupsOf(log);
  const joining = new Map<string, string[]>();
  for (const { was, now } of changes) {
    const id = groupOf.get(was);
    if (id !== undefined && !groupOf.has(now)) entryOf(joining, id, () => []).push(now);
  }
  return [...joining].flatMap(([id, keys]) => membershipEdits(id, 'add', keys));
}

export const nameForest = defineTool({
  name: 'name-forest',
  description: 'Names a forest in the outliner.',
  role: 'setting',
  parameters: {
    forest: strokeId('The stroke that first planted it.'),
    name: text('What it is called. With none it is called after its models.', {
      max: MAX_OBJECT_NAME_LENGTH,
    }),
  },
});

export const forestNamesOf = (log: EditLog, filter?: LogFilter): ReadonlyMap<string, string> =>
  new Map(editsInForce(log, nameForest, filter).map(({ values }) => [values.forest, values.name]));
