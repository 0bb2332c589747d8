/**
 * A watcher may have been given a thing before it was made private, and a log never shrinks. So the watcher deletes the
 * thing in its own copy, by an edit that goes nowhere else, and takes that back if the thing becomes public again.
 */
import { withheld } from '../../doc/kinds/withheld.js';
import { contentOf, type EditContent } from '../../doc/log/content.js';
import type { Edit } from '../../doc/log/edit.js';
import { NOBODY } from '../../doc/log/ids.js';
import { retract } from '../../doc/log/retraction.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { stateAfter, type ThingEdit, thingHistories } from './private-things.js';
import { editByNobody } from './watchable.js';

const isOwn = ({ edit }: ThingEdit) => edit.author === NOBODY;

/** The edits that take a thing away. A road's details cannot be deleted, so they are emptied. */
function removalOf(history: readonly ThingEdit[]): EditContent[] {
  const [{ edit, id }] = history;
  const { kind } = edit;
  if (kind.codec.info.fields?.delete) return [contentOf(kind, { id, delete: true }, 1)];
  const emptied = history.flatMap(({ edit: { values } }) => {
    const { properties } = values as { properties?: object };
    return properties
      ? { properties: Object.fromEntries(Object.keys(properties).map((key) => [key, null])) }
      : [];
  });
  return [{ name: '', model: 'none' }, ...emptied].map((fields) =>
    contentOf(kind, { road: id, ...fields }, 1),
  );
}

export function putAwayPrivateThings(doc: WorldDoc): void {
  const { log, replica } = doc;
  const standIns = log.ofKind(withheld).filter(({ values }) => values.thing);
  if (standIns.length === 0) return;
  const histories = thingHistories(log);
  const heldIds = new Set([...histories.values()].flat().map(({ edit }) => edit.id));
  const thingsOf = (edits: typeof standIns) => new Set(edits.map(({ values }) => values.thing!));
  // Once a thing is public again, the edits themselves come after their stand-ins.
  const unexplained = thingsOf(
    standIns.filter((standIn) => log.isInForce(standIn) && !heldIds.has(standIn.id)),
  );

  const entries: Uint8Array[] = [];
  const writeAfter = ({ stampMs, counter, time }: Edit, content: EditContent) => {
    const sequence = log.countOf(replica) + entries.length;
    const place = {
      replica,
      sequence,
      strokeNumber: sequence,
      piece: 0,
      stampMs,
      counter: counter + 1n,
      time,
    };
    entries.push(editByNobody(place, content));
  };
  for (const hash of thingsOf(standIns)) {
    const inForce = (histories.get(hash) ?? []).filter(({ edit }) => log.isInForce(edit));
    const given = inForce.filter((entry) => !isOwn(entry));
    const last = inForce.at(-1);
    if (!last) continue;
    if (unexplained.has(hash) || stateAfter(given) === 'private') {
      if (!last.deletes && !isOwn(last))
        for (const content of removalOf(given)) writeAfter(last.edit, content);
    } else if (inForce.some(isOwn)) {
      const strokes = inForce.filter(isOwn).map(({ edit }) => edit.stroke);
      writeAfter(last.edit, contentOf(retract, { reason: 'cancel', strokes }, 1));
    }
  }
  doc.recover(entries);
}
