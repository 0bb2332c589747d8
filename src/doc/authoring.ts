import { InputError } from '../base/input-error.js';
import { MAX_NAME_LENGTH, profile } from './kinds/authors.js';
import { authorIdOfName } from './log/ids.js';
import type { WorldDoc } from './world-doc.js';

export function checkedName(givenName: string): string {
  const name = givenName.trim().normalize();
  if (name.length > 0 && name.length <= MAX_NAME_LENGTH) return name;
  throw new InputError(
    `An author's name has 1 to ${MAX_NAME_LENGTH} characters, and this one has ${name.length}.`,
  );
}

/** Makes the named author the one who edits `doc`. They keep their colour if they have one. */
export function editAs(doc: WorldDoc, givenName: string): void {
  const name = checkedName(givenName);
  doc.author = authorIdOfName(name);
  const hasColor = doc.log
    .ofKind(profile)
    .some(({ author, values }) => author === doc.author && values.color);
  doc.setProfile({ name, color: hasColor ? undefined : doc.freeColor() });
}
