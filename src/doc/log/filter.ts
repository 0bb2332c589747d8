/** Private variations on a log, with which review shows the past and previews a revert. */
import type { Tool } from '../../terrain/tool.js';
import { compareEdits, type Edit, type ValidEdit } from './edit.js';
import type { EditLog } from './log.js';
import { Force, retract } from './retraction.js';
import { isWithin, type Vector } from './seen.js';

/** With no field it stands for the world itself, with the draft that the log has in view. */
export interface LogFilter {
  /** Only these edits exist. */
  readonly within?: Vector;
  /** Only the first so many edits in order exist. */
  readonly first?: number;
  /** These strokes count as retracted. Withholding a retraction brings back what it named. */
  readonly withheld?: readonly string[];
  /** The draft in view does not count. */
  readonly team?: boolean;
}

/** The edits that pass a filter, in order, and which of them are in force. */
export interface FilteredLog {
  readonly edits: readonly Edit[];
  readonly force: Force;
}

const isEmpty = ({ within, first, withheld }: LogFilter) => !within && first === undefined && !withheld;

function existing<E extends Edit>(edits: readonly E[], log: EditLog, { within, first }: LogFilter): E[] {
  const end = first === undefined ? undefined : log.edits.at(first);
  return edits.filter((edit) => (!end || compareEdits(edit, end) < 0) && (!within || isWithin(edit, within)));
}

export function forceUnder(log: EditLog, filter: LogFilter): Force {
  if (isEmpty(filter)) return filter.team ? log.teamForce : log.force;
  const draft = filter.team ? undefined : log.draft;
  return new Force(existing(log.ofKind(retract), log, filter), filter.withheld, draft);
}

export function filterLog(log: EditLog, filter: LogFilter = {}): FilteredLog {
  if (isEmpty(filter)) return { edits: log.edits, force: forceUnder(log, filter) };
  const edits = existing(log.edits.slice(0, filter.first), log, { within: filter.within });
  return { edits, force: forceUnder(log, filter) };
}

/** One tool's valid edits that are in force, in order. Every reader of a log's state starts here. */
export function editsInForce<V>(log: EditLog, kind: Tool<V>, filter: LogFilter = {}): ValidEdit<V>[] {
  const force = forceUnder(log, filter);
  return existing(log.ofKind(kind), log, filter).filter((edit) => force.has(edit));
}
