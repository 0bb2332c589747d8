/** What grouping, naming a forest and adding a kit are called, in undo and in review. */
import { plural } from '../../base/plural.js';
import { group, nameForest } from '../../doc/kinds/groups.js';
import { addModel } from '../../doc/kinds/kit.js';
import type { Edit } from '../../doc/log/edit.js';
import type { EditLog } from '../../doc/log/log.js';

/** A phrase that can follow "the", or undefined if the stroke is of another kind. */
export function outlinerWords(log: EditLog, pieces: readonly Edit[]): string | undefined {
  const [first] = pieces;
  if (first.is(addModel)) return `import of ${plural(pieces.length, 'model')} into the palette`;
  if (first.is(nameForest)) return `renaming of a forest${first.values.name && ` to “${first.values.name}”`}`;
  if (!first.is(group)) return undefined;
  const edits = pieces.filter((piece) => piece.is(group)).map(({ values }) => values);
  const { id = first.id, name } = first.values;
  const earlier = log.ofKind(group).filter((edit) => (edit.values.id ?? edit.id) === id);
  const before = earlier.slice(0, earlier.indexOf(first)).findLast(({ values }) => values.name)?.values.name;
  const count = (field: 'add' | 'remove') =>
    edits.reduce((sum, values) => sum + (values[field]?.length ?? 0), 0);
  const called = `“${name ?? before ?? id}”`;
  const groups = new Set(edits.map((values) => values.id)).size;
  if (edits.some((values) => values.delete))
    return `ungrouping of ${groups > 1 ? plural(groups, 'group') : called}`;
  if (count('add') > 0)
    return `grouping of ${plural(count('add'), 'thing')} ${before ? 'into' : 'as'} ${called}`;
  if (count('remove') > 0) return `ungrouping of ${plural(count('remove'), 'thing')}`;
  return before ? `renaming of the group “${before}” to ${called}` : `group ${called}`;
}
