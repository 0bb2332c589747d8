/** Where zones, paths and lakes lie, as far as a lock is concerned. */
import { entryOf } from '../base/collections.js';
import type { Spot } from '../objects/parameters.js';
import { pathTool, zoneTool } from '../objects/zones/tools.js';
import { cornersOf } from '../objects/zones/types.js';
import type { AreaShape } from '../terrain/area/index.js';
import { type Corner, edgesMeet } from '../terrain/area/outline.js';
import { isVersionOf } from '../terrain/tool.js';
import { lake, lakesOf } from './kinds/water.js';
import type { EditContent } from './log/content.js';
import type { EditLog } from './log/log.js';
import { pathsOf, zonesOf } from './state/zones.js';

/** A loop ends on its first point, and a lake's line is its one point. */
type Line = readonly Corner[];

/** In metres. */
interface Course {
  readonly spots: readonly Spot[];
  readonly closed: boolean;
}

/** The values of a `zone`, `path` or `lake` edit. Only an outline is in cells. */
interface Shaping {
  readonly id?: string;
  readonly delete?: boolean;
  readonly outline?: Line;
  readonly points?: readonly Spot[];
  readonly closed?: boolean;
  readonly at?: Spot;
}

export const runsThrough = (line: Line, shape: AreaShape): boolean =>
  shape.contains(line[0].x, line[0].z) ||
  line.slice(1).some((to, index) => shape.rim.some((edge) => edgesMeet(edge, { from: line[index], to })));

/** Follows a series of new edits, each of which sees what the ones before it did. */
export class Lines {
  /** By tool, and then by id. The log is read on first use. */
  private readonly courses = new Map<string, Map<string, Course>>();

  constructor(private readonly log: EditLog) {}

  /** The lines in cells of an edit's zone, path or lake, before and after it. Any other edit has none. */
  next({ kind, values }: EditContent): Line[] {
    if (![zoneTool, pathTool, lake].some((tool) => isVersionOf(kind, tool))) return [];
    const { cell } = this.log.requireCreation();
    const { id, outline, points, at, ...fields } = values as Shaping;
    const byId = entryOf(this.courses, kind.name, () => this.read(kind.name));
    const before = id === undefined ? undefined : byId.get(id);
    const spots =
      outline?.map(({ x, z }): Spot => [x * cell, z * cell]) ?? points ?? (at && [at]) ?? before?.spots;
    const closed = fields.closed ?? before?.closed ?? outline !== undefined;
    const after = spots && !fields.delete ? { spots, closed } : undefined;
    if (id !== undefined && after) byId.set(id, after);
    else if (id !== undefined) byId.delete(id);
    return [before, after]
      .filter((course) => course !== undefined)
      .map(({ spots, closed }) =>
        (closed ? [...spots, spots[0]] : spots).map(([x, z]) => ({ x: x / cell, z: z / cell })),
      );
  }

  private read(tool: string): Map<string, Course> {
    const { log } = this;
    if (tool === lake.name)
      return new Map(lakesOf(log).map(({ id, at }) => [id, { spots: [at], closed: false }]));
    const drawn = tool === zoneTool.name ? [...zonesOf(log).values()] : [...pathsOf(log).values()];
    return new Map(
      drawn.map((each) => [each.id, { spots: cornersOf(each), closed: each.kind === 'zone' || each.closed }]),
    );
  }
}
