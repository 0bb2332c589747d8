import type { Tool } from '../../terrain/tool.js';
import type { Spline } from '../../terrain/tools/paths.js';
import { editsInForce, type LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';

/** A road or river, with the values of its last amendment. */
export interface StandingSpline<V extends Spline> {
  /** The stroke that made it, which an amendment names. */
  readonly stroke: string;
  readonly values: V;
}

/** The roads, or the rivers, that are on the land now. Oldest first. */
export function splinesOf<V extends Spline>(
  log: EditLog,
  tool: Tool<V>,
  filter?: LogFilter,
): StandingSpline<V>[] {
  const standing = new Map<string, V>();
  for (const edit of editsInForce(log, tool, filter)) {
    const { values } = edit;
    if (values.amends === undefined) standing.set(edit.stroke, values);
    else if (standing.has(values.amends)) standing.set(values.amends, values);
  }
  return [...standing].filter(([, { removed }]) => !removed).map(([stroke, values]) => ({ stroke, values }));
}
