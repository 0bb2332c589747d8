/** The zones and paths of a log, and the names, properties and repeated models of its roads. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { keepUnchanged } from '../../base/unchanged.js';
import { NO_MODEL, type Repeater, repeaterOfPath } from '../../objects/zones/rows.js';
import {
  pathAfter,
  pathTool,
  type PathValues,
  roadDetailsAfter,
  roadDetailsTool,
  type RoadDetailsValues,
  zoneAfter,
  zoneTool,
  type ZoneValues,
} from '../../objects/zones/tools.js';
import type { Described, Path, RoadDetails, Zone } from '../../objects/zones/types.js';
import type { Tool } from '../../terrain/tool.js';
import { courseOf, road, type Spline } from '../../terrain/tools/paths.js';
import { imagesOf } from '../../terrain/tools/strip.js';
import type { ValidEdit } from '../log/edit.js';
import { editsInForce, type LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';
import { splinesOf } from './curves.js';

interface Reading<V, T> {
  readonly edits: readonly ValidEdit<V>[];
  readonly byId: ReadonlyMap<string, T>;
}

const NOTHING: ReadonlyMap<string, never> = new Map<string, never>();

/** Makes a reader that decodes only the edits that are new. Whatever has not changed stays the same object. */
function readerOf<V, T>(
  tool: Tool<V>,
  idIn: (values: V) => string | undefined,
  after: (
    before: T | undefined,
    values: V,
    by: Pick<Described, 'id' | 'author'>,
    cell: number,
  ) => T | undefined,
) {
  const latest = new WeakMap<EditLog, Reading<V, T>>();
  return (log: EditLog, filter?: LogFilter): ReadonlyMap<string, T> => {
    const edits = editsInForce(log, tool, filter);
    const last = latest.get(log) ?? { edits: [], byId: NOTHING };
    const start = last.edits.every((edit, index) => edit === edits[index]) ? last : undefined;
    if (start?.edits.length === edits.length) return start.byId;
    const byId = new Map(start?.byId);
    for (const edit of edits.slice(start?.edits.length)) {
      const id = idIn(edit.values) ?? edit.id;
      const next = after(byId.get(id), edit.values, { id, author: edit.author }, log.creation?.cell ?? 1);
      if (next) byId.set(id, next);
      else byId.delete(id);
    }
    latest.set(log, { edits, byId: keepUnchanged(last.byId, byId) });
    return latest.get(log)!.byId;
  };
}

/** By id, oldest first, in metres. It is the same map until it changes. */
export const zonesOf = readerOf<ZoneValues, Zone>(zoneTool, ({ id }) => id, zoneAfter);

/** By id, oldest first, in metres. It is the same map until it changes. */
export const pathsOf = readerOf<PathValues, Path>(pathTool, ({ id }) => id, pathAfter);

/** By the stroke that made the road, whether or not that road still stands. */
export const roadDetailsOf = readerOf<RoadDetailsValues, RoadDetails>(
  roadDetailsTool,
  (values) => values.road,
  roadDetailsAfter,
);

export function repeaterOfRoad(
  { id, author, name, repeat }: RoadDetails,
  spline: Spline,
  cell: number,
): Repeater {
  const tracks = imagesOf(courseOf(spline), spline.mirror).map((course) => ({
    points: course.map(({ x, z }) => ({ x: x * cell, z: z * cell })),
    ...{ closed: false, hasCorners: false, halfWidth: (spline.width * cell) / 2 },
  }));
  return { kind: 'road', id, author, name, repeat, tracks };
}

/** The roads on the land that have details. */
function detailedRoadsOf(log: EditLog, filter?: LogFilter): { details: RoadDetails; spline: Spline }[] {
  const byRoad = roadDetailsOf(log, filter);
  return (byRoad.size > 0 ? splinesOf(log, road, filter) : []).flatMap(({ stroke, values }) => {
    const details = byRoad.get(stroke);
    return details ? { details, spline: values } : [];
  });
}

/** The paths and the roads that repeat a model. */
export function repeatersOf(log: EditLog, filter?: LogFilter): Repeater[] {
  const paths = [...pathsOf(log, filter).values()].filter(({ repeat }) => repeat.model !== NO_MODEL);
  const roads = detailedRoadsOf(log, filter).filter(({ details }) => details.repeat.model !== NO_MODEL);
  return [
    ...paths.map(repeaterOfPath),
    ...roads.map(({ details, spline }) => repeaterOfRoad(details, spline, log.requireCreation().cell)),
  ];
}

/** Mixes what they say, not ids or authors, into a fingerprint. A world without any keeps its own. */
export function fingerprintWithZones(fingerprint: string, log: EditLog): string {
  const sorted = (fields: object) => Object.entries(fields).sort(([a], [b]) => (a < b ? -1 : 1));
  const lineOf = (described: Described & { readonly repeat?: object }, ...more: unknown[]) => {
    const { name, properties, repeat = {} } = described;
    return JSON.stringify([name, described.private, sorted(properties), sorted(repeat), ...more]);
  };
  const lines = [
    ...[...zonesOf(log).values()].map((zone) => lineOf(zone, zone.kind, zone.outline, zone.height)),
    ...[...pathsOf(log).values()].map((path) => lineOf(path, path.kind, path.points, path.closed)),
    ...detailedRoadsOf(log).map(({ details, spline }) =>
      lineOf(details, road.name, spline.width, ...spline.points.map(({ x, z }) => [x, z])),
    ),
  ];
  if (lines.length === 0) return fingerprint;
  return bytesToHex(sha256(utf8ToBytes([fingerprint, ...lines.sort()].join('\n'))));
}
