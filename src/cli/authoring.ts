import { MAX_NAME_LENGTH } from '../doc/authors.js';
import { authorIdOfName } from '../doc/ids.js';
import type { WorldDoc } from '../doc/world-doc.js';
import { InputError } from '../terrain/input-error.js';

/** Makes the named author the one who edits `doc`. They keep their colour if they have one. */
export function editAs(doc: WorldDoc, givenName: string): void {
  const name = givenName.trim().normalize();
  if (name.length === 0 || name.length > MAX_NAME_LENGTH) {
    throw new InputError(
      `--as: a name has 1 to ${MAX_NAME_LENGTH} characters, and this one has ${name.length}.`,
    );
  }
  doc.author = authorIdOfName(name);
  const isKnown = doc.authors().some(({ id }) => id === doc.author);
  doc.setProfile({ name, color: isKnown ? undefined : doc.freeColor() });
}
