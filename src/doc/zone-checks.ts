/** Checks new edits of zones, paths and roads against what they change. */
import { at, inEdit } from '../base/input-error.js';
import type { Spot } from '../objects/parameters.js';
import { checkPieceCount, type Repeater, repeaterOfPath } from '../objects/zones/rows.js';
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
} from '../objects/zones/tools.js';
import type { Path, RoadDetails, Zone } from '../objects/zones/types.js';
import { isVersionOf } from '../terrain/tool.js';
import { road, type Spline } from '../terrain/tools/paths.js';
import { curveNamed } from './log/amendments.js';
import type { EditContent } from './log/content.js';
import type { EditLog } from './log/log.js';
import { splinesOf } from './state/curves.js';
import { pathsOf, repeaterOfRoad, roadDetailsOf, zonesOf } from './state/zones.js';

const UNSIGNED = { id: '', author: '' };

/** Checks the road that a `road-details` names, as an amendment's is checked. Any other edit passes as it is. */
export function withDetailedRoadChecked(content: EditContent, log: EditLog): EditContent {
  if (!isVersionOf(content.kind, roadDetailsTool)) return content;
  const values = content.values as RoadDetailsValues;
  const stroke = at(`${roadDetailsTool.name}: road`, () => curveNamed(values.road, [road], log));
  return { ...content, values: { ...values, road: stroke } };
}

/** What the log holds, as the edits so far leave it. The log is read on first use. */
class Overlay<T> {
  private readonly changed = new Map<string, T | undefined>();
  private base: ReadonlyMap<string, T> | undefined;

  constructor(private readonly read: () => ReadonlyMap<string, T>) {}

  get(id: string | undefined): T | undefined {
    if (id === undefined) return undefined;
    return this.changed.has(id) ? this.changed.get(id) : (this.base ??= this.read()).get(id);
  }

  set(id: string | undefined, value: T | undefined): void {
    if (id !== undefined) this.changed.set(id, value);
  }
}

/**
 * Takes a series of new edits, each of which sees what the ones before it did. It refuses one that asks for too many
 * pieces. A change gets a `near`, so that review finds it and so that it cannot bring back what a teammate has deleted,
 * unless it has both a name and a shape and can stand alone.
 */
export class ZoneChecks {
  private readonly zones = new Overlay<Zone>(() => zonesOf(this.log));
  private readonly paths = new Overlay<Path>(() => pathsOf(this.log));
  private readonly details = new Overlay<RoadDetails>(() => roadDetailsOf(this.log));
  private readonly roads = new Overlay<Spline>(
    () => new Map(splinesOf(this.log, road).map(({ stroke, values }) => [stroke, values])),
  );

  constructor(private readonly log: EditLog) {}

  next(content: EditContent): EditContent {
    const near = inEdit(content.kind.name, () => this.take(content));
    if (!near) return content;
    const values = { near: pathTool.parameters.near.parse(near, this.cell), ...(content.values as object) };
    return { ...content, values };
  }

  private get cell(): number {
    return this.log.requireCreation().cell;
  }

  /** Gives the `near` that the edit should have. */
  private take({ kind, values }: EditContent): Spot | undefined {
    if (isVersionOf(kind, zoneTool)) return this.takeZone(values as ZoneValues);
    if (isVersionOf(kind, pathTool)) return this.takePath(values as PathValues);
    if (isVersionOf(kind, roadDetailsTool)) return this.takeDetails(values as RoadDetailsValues);
    if (isVersionOf(kind, road)) this.takeRoad(values as Spline);
    return undefined;
  }

  private takeZone(values: ZoneValues): Spot | undefined {
    const before = this.zones.get(values.id);
    this.zones.set(values.id, zoneAfter(before, values, UNSIGNED, this.cell));
    return values.outline && values.name !== undefined ? undefined : before?.outline[0];
  }

  private takePath(values: PathValues): Spot | undefined {
    const before = this.paths.get(values.id);
    const after = pathAfter(before, values, UNSIGNED);
    if (after) checkPieceCount(repeaterOfPath(after), before && repeaterOfPath(before));
    this.paths.set(values.id, after);
    return values.points && values.name !== undefined ? undefined : before?.points[0];
  }

  private takeDetails(values: RoadDetailsValues): Spot | undefined {
    this.changeRoad(values.road, () =>
      this.details.set(values.road, roadDetailsAfter(this.details.get(values.road), values, UNSIGNED)),
    );
    const start = this.roads.get(values.road)?.points[0];
    return start && [start.x * this.cell, start.z * this.cell];
  }

  private takeRoad(values: Spline): void {
    const { amends, removed } = values;
    if (amends) this.changeRoad(amends, () => this.roads.set(amends, removed ? undefined : values));
  }

  private changeRoad(stroke: string, change: () => void): void {
    const repeater = (): Repeater | undefined => {
      const details = this.details.get(stroke);
      const spline = details && this.roads.get(stroke);
      return spline && repeaterOfRoad(details, spline, this.cell);
    };
    const before = repeater();
    change();
    const after = repeater();
    if (after) checkPieceCount(after, before);
  }
}
