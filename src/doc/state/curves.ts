import type { Mask } from '../../terrain/area/index.js';
import { overlaps } from '../../terrain/space.js';
import type { Tool } from '../../terrain/tool.js';
import { hole, paint } from '../../terrain/tools/paint.js';
import type { Spline } from '../../terrain/tools/paths.js';
import { addCurve } from '../kinds/add-curve.js';
import { editsInForce, type LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';
import { EditReach, isPlacedWork } from '../review/reach.js';
import { planLand } from './land-plan.js';

/** A road or river, with the values of its last amendment. */
export interface StandingSpline<V extends Spline> {
  /** The stroke that made it, which an amendment names. */
  readonly stroke: string;
  readonly values: V;
  readonly mask?: Mask | undefined;
}

/** The roads, or the rivers, that are on the land now. Oldest first. */
export function splinesOf<V extends Spline>(
  log: EditLog,
  tool: Tool<V>,
  filter?: LogFilter,
): StandingSpline<V>[] {
  const standing = new Map<string, StandingSpline<V>>();
  const begun = editsInForce(log, addCurve, filter).map(({ values }) => values);
  const added = new Set(begun.filter(({ kind }) => kind === tool.name).map(({ curve }) => curve));
  for (const edit of editsInForce(log, tool, filter)) {
    const { values, mask } = edit;
    const stroke = values.amends ?? edit.stroke;
    if (values.amends === undefined || standing.has(stroke) || added.has(stroke))
      standing.set(stroke, { stroke, values, ...(mask && { mask }) });
  }
  return [...standing.values()].filter(({ values }) => !values.removed);
}

/**
 * Whether ground along a curve was shaped after the curve's place in the order, so that the curve is not cut into it.
 * Curves of its own kind do not count, since roads are meant to join.
 */
export function isSculptedOver(log: EditLog, stroke: string): boolean {
  const creation = log.requireCreation();
  const { edits, amendments, curves } = planLand(log, creation, () => true);
  const place = curves.get(stroke);
  if (!place) return false;
  const [curve, ...later] = edits.slice(edits.lastIndexOf(place)).map((edit) => amendments.get(edit) ?? edit);
  if (!isPlacedWork(curve)) return false;
  const reach = new EditReach(creation);
  return later.some(
    (edit) =>
      ![curve.tool, paint.name, hole.name].includes(edit.tool) &&
      edit.footprint &&
      overlaps(edit.footprint, curve.footprint) &&
      isPlacedWork(edit) &&
      !(edit.values as Partial<Spline>).removed &&
      reach.meeting(curve, edit),
  );
}
