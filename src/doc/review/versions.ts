/** Named versions. One holds exactly the edits that its author had seen, so later arrivals never change it. */
import { InputError } from '../../base/input-error.js';
import { shown } from '../../terrain/parameters/index.js';
import { version } from '../kinds/remarks.js';
import type { LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';
import { isWithin, type Vector } from '../log/seen.js';
import { WorldDoc } from '../world-doc.js';

export interface Version {
  readonly id: string;
  readonly name: string;
  readonly author: string;
  readonly time: number;
  /** Worked out at each read. */
  readonly vector: Vector;
}

/** Oldest first. */
export function versionsOf(log: EditLog): Version[] {
  return log.ofKind(version).map((edit) => ({
    id: edit.stroke,
    name: edit.values.name,
    author: edit.author,
    time: edit.time,
    get vector() {
      return log.seen.vectorAt(edit);
    },
  }));
}

/** Throws an InputError that lists the known versions, or says that some of this one has yet to arrive. */
export function findVersion(log: EditLog, nameOrId: string): Version {
  const found = findNamed('version', versionsOf(log), nameOrId);
  const held = log.vector();
  if ([...found.vector].some(([replica, count]) => count > (held.get(replica) ?? 0)))
    throw new InputError(`Some edits of the version ${shown(found.name)} have not arrived yet.`);
  return found;
}

/** The named version that a filter shows, if it shows exactly one. */
export function versionOfFilter(
  log: EditLog,
  { within, first, withheld, team }: LogFilter = {},
): Version | undefined {
  if (!within || first !== undefined || withheld?.length || (log.draft && !team)) return undefined;
  return versionsOf(log).find(
    ({ vector }) =>
      vector.size === within.size && [...vector].every(([replica, count]) => within.get(replica) === count),
  );
}

export function nameVersion(doc: WorldDoc, givenName: string): void {
  const name = givenName.trim().normalize();
  if (versionsOf(doc.log).some((other) => other.name === name))
    throw new InputError(`There is already a version called ${shown(name)}. Choose another name.`);
  doc.commit([doc.content(version, { name })]);
}

/** A copy of the world as it was at a named version, for reading. */
export function docAtVersion(doc: WorldDoc, nameOrId: string): WorldDoc {
  const { vector } = findVersion(doc.log, nameOrId);
  const past = new WorldDoc(doc.id, doc.author, { registry: doc.log.registry });
  for (const asset of doc.assets.all()) past.assets.addChecked(asset);
  past.recover(doc.log.edits.filter((edit) => isWithin(edit, vector)).map(({ bytes }) => bytes));
  return past;
}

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
