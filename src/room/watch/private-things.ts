/** The histories of the things that can be private: markers, zones, paths and the details of roads. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { entryOf } from '../../base/collections.js';
import { THING_HASH_BYTES } from '../../doc/kinds/withheld.js';
import type { Edit, ValidEdit } from '../../doc/log/edit.js';
import type { EditLog } from '../../doc/log/log.js';
import type { Registry } from '../../doc/log/registry.js';

/** What one edit says about a thing. */
export interface ThingEdit {
  readonly edit: ValidEdit;
  readonly id: string;
  /** Names the thing without giving away its id, which a script may have made telling. */
  readonly hash: string;
  readonly isPrivate: boolean | undefined;
  readonly places: boolean;
  readonly deletes: boolean;
}

/** The tools whose things can be private. Each names its things by `id`, or else by the `road` that they describe. */
export const toolsWithPrivacy = ({ tools }: Registry) =>
  tools.filter(({ codec }) => codec.info.fields?.private);

const read = new WeakMap<Edit, ThingEdit>();

/** Only an edit that says enough to place a thing is valid without an id. */
function places({ kind, values }: ValidEdit): boolean {
  try {
    kind.check?.({ ...(values as object), id: undefined });
    return true;
  } catch {
    return false;
  }
}

function readThingEdit(edit: ValidEdit): ThingEdit {
  const values = edit.values as { id?: string; road?: string; private?: boolean; delete?: boolean };
  const id = values.id ?? values.road ?? edit.id;
  const hash = bytesToHex(sha256(utf8ToBytes(`${edit.tool} ${id}`)).subarray(0, THING_HASH_BYTES));
  const thingEdit = {
    edit,
    id,
    hash,
    isPrivate: values.private,
    places: places(edit),
    deletes: values.delete === true,
  };
  read.set(edit, thingEdit);
  return thingEdit;
}

/** The edits of each thing that can be private, in order, by the thing's hash. */
export function thingHistories(log: EditLog): Map<string, ThingEdit[]> {
  const histories = new Map<string, ThingEdit[]>();
  for (const edit of toolsWithPrivacy(log.registry).flatMap((tool) => log.ofKind(tool))) {
    const thingEdit = read.get(edit) ?? readThingEdit(edit);
    entryOf(histories, thingEdit.hash, () => []).push(thingEdit);
  }
  return histories;
}

/** How these edits leave the thing. */
export function stateAfter(history: readonly ThingEdit[]): 'absent' | 'private' | 'public' {
  const sinceDeleted = history.slice(history.findLastIndex(({ deletes }) => deletes) + 1);
  const placed = sinceDeleted.findIndex(({ places }) => places);
  if (placed < 0) return 'absent';
  const last = sinceDeleted.slice(placed).findLast(({ isPrivate }) => isPrivate !== undefined);
  return last?.isPrivate ? 'private' : 'public';
}
