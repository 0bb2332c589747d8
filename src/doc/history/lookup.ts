import { InputError } from '../../terrain/input-error.js';
import { shown } from '../../terrain/parameters/index.js';

interface Named {
  readonly id: string;
  readonly name: string;
}

/** Finds an author or a version by id or by name. A name in another letter case does if no other fits. */
export function findNamed<T extends Named>(noun: string, known: readonly T[], nameOrId: string): T {
  const wanted = nameOrId.trim().normalize();
  const matches = [
    ({ id }: T) => id === wanted.toLowerCase(),
    ({ name }: T) => name.normalize() === wanted,
    ({ name }: T) => name.normalize().toLowerCase() === wanted.toLowerCase(),
  ]
    .map((isMatch) => known.filter(isMatch))
    .find((found) => found.length > 0);
  if (matches?.length === 1) return matches[0];

  const listed = (entries: readonly T[]) =>
    entries.map(({ id, name }) => `${JSON.stringify(name)} (id ${id})`).join(', ');
  if (matches)
    throw new InputError(`Several ${noun}s are called ${shown(wanted)}. Give an id: ${listed(matches)}.`);
  const others = known.length > 0 ? `The ${noun}s are ${listed(known)}.` : `This world has no ${noun}s yet.`;
  throw new InputError(`There is no ${noun} ${shown(wanted)}. ${others}`);
}
