/**
 * Gives new edits the mask that they are made under. Every writer passes through here. An edit gets a mask only where a
 * lock or a selection really limits it, so any other stays readable by releases that know no masks.
 */
import { EditError } from '../base/input-error.js';
import { type Batch, objectBatch, rowsOfBatch } from '../objects/batch.js';
import { markerTool, objectTool, type SharedValues } from '../objects/tools.js';
import { roadDetailsTool, type RoadDetailsValues } from '../objects/zones/tools.js';
import {
  type Area,
  areaOf,
  boundsOfArea,
  boundsOfCorners,
  type Exclusion,
  keyOfArea,
  type Mask,
  shapeOf,
} from '../terrain/area/index.js';
import { type Bounds, grow, overlaps } from '../terrain/space.js';
import { isVersionOf } from '../terrain/tool.js';
import { removeBlock } from '../terrain/tools/blocks.js';
import { layAgain } from './kinds/lay-again.js';
import {
  changeLocks,
  lock,
  type Lock,
  locksOf,
  type LockValues,
  lockWords,
  MAX_LOCKS,
} from './kinds/locks.js';
import { Lines, runsThrough } from './lines.js';
import { areasOf, type EditContent } from './log/content.js';
import type { EditLog } from './log/log.js';
import { type LandPlan, planLand } from './state/land-plan.js';
import { sceneryOf } from './state/objects.js';

type Place = readonly [x: number, z: number];

const reaches = new WeakMap<Area, (rectangle: Bounds) => boolean>();

/** Tells whether a bounded area, with its feather, may have a weight in a rectangle. */
function reachOf(area: Area): (rectangle: Bounds) => boolean {
  let reach = reaches.get(area);
  if (!reach) {
    const [bounds, shape] = [boundsOfArea(area), shapeOf(area)];
    reach = (rectangle) =>
      !!bounds && overlaps(bounds, rectangle) && shape.touches(grow(rectangle, area.feather));
    reaches.set(area, reach);
  }
  return reach;
}

const excludes = (mask: Mask | undefined, { area }: Lock): boolean =>
  mask?.outside?.some((exclusion) => keyOfArea(exclusion) === keyOfArea(area)) ?? false;

/** Confines an edit to a selection, unless it lies wholly in it, or is about an area or a single thing of its own. */
export function confinedTo(area: Area | undefined, content: EditContent, log: EditLog): EditContent {
  const { kind, values, mask } = content;
  const isExempt = !kind.maskable || 'outline' in kind.parameters || 'id' in kind.parameters;
  if (!area || isExempt || mask?.inside || kind.amends?.(values) !== undefined) return content;
  const rest = shapeOf({ ...area, invert: !area.invert });
  const isLimited = areasOf(content, log.requireCreation()).some((rectangle) => rest.touches(rectangle));
  return isLimited ? { ...content, mask: { ...mask, inside: areaOf(area) } } : content;
}

/** Whether a prepared edit's mask leaves it nothing to change. A curve can still be moved, so it always counts. */
export function isMaskedAway(content: EditContent, log: EditLog): boolean {
  const { kind, mask } = content;
  if (!mask || kind.amends) return false;
  const { inside, outside = [] } = mask;
  if (isVersionOf(kind, objectTool) || isVersionOf(kind, markerTool))
    return outside.some(({ lock }) => lock !== undefined);
  const rests = outside.map((area) => shapeOf({ ...area, invert: !area.invert }));
  const isClosed = (rectangle: Bounds) =>
    (inside && !shapeOf(inside).touches(grow(rectangle, inside.feather))) ||
    rests.some((rest) => !rest.touches(rectangle));
  const rectangles = areasOf(content, log.requireCreation());
  return rectangles.length > 0 && rectangles.every(isClosed);
}

/** Masks a series of new edits by the locks. Each sees the locks and the things as the ones before it leave them. */
export class Masking {
  private readonly locks: Map<string, Lock>;
  /** Where the edits so far have put things, by kind and id. */
  private readonly placed = new Map<string, Place | undefined>();
  private readonly lines: Lines;
  private scenery: ReturnType<typeof sceneryOf> | undefined;
  private plan: LandPlan | undefined;

  constructor(
    private readonly log: EditLog,
    private readonly author: string,
  ) {
    this.locks = new Map(locksOf(log).map((standing) => [standing.id, standing]));
    this.lines = new Lines(log);
  }

  /** Masking an edit again changes nothing. Throws an InputError for one that a mask cannot keep out of a lock. */
  next(content: EditContent): EditContent {
    const { kind, values } = content;
    if (isVersionOf(kind, lock)) this.takeLock(values as LockValues);
    else if (isVersionOf(kind, removeBlock)) this.checkRemoval(content);
    else if (isVersionOf(kind, layAgain)) this.checkedCurve(kind.name, (values as { curve: string }).curve);
    else if (isVersionOf(kind, roadDetailsTool) && this.locks.size > 0)
      this.checkedCurve(kind.name, (values as RoadDetailsValues).road);
    else this.checkLines(content);
    if (!kind.maskable) return content;

    const amended = kind.amends?.(values);
    const curveMask = amended === undefined ? undefined : this.checkedCurve(kind.name, amended)?.mask;
    // A curve keeps its own limits when it is changed, but answers to the locks that stand now.
    const own = content.mask ?? {
      inside: curveMask?.inside,
      outside: curveMask?.outside?.filter((exclusion) => exclusion.lock === undefined),
    };
    const met = this.locksAgainst(content).filter((standing) => !excludes(own, standing));
    const outside: Exclusion[] = [
      ...(own.outside ?? []),
      ...met.map(({ id, area }) => ({ ...area, lock: id })),
    ];
    if (outside.length > 0) return { ...content, mask: { inside: own.inside, outside } };
    return own.inside ? { ...content, mask: { inside: own.inside } } : content;
  }

  private takeLock(values: LockValues): void {
    const { id = `new ${this.locks.size}`, outline } = values;
    if (!outline && !this.locks.has(id))
      throw new EditError(
        [lock.name, 'id'],
        `no lock with the id ${JSON.stringify(id)} stands in this world.`,
      );
    if (!values.delete && !this.locks.has(id) && this.locks.size >= MAX_LOCKS)
      throw new EditError(
        [lock.name],
        `the world has reached the limit of ${MAX_LOCKS} locks. Lift one first.`,
      );
    changeLocks(this.locks, id, values, this.author);
  }

  private locksOver(rectangles: readonly Bounds[]): Lock[] {
    return [...this.locks.values()].filter(({ area }) => rectangles.some(reachOf(area)));
  }

  private locksAgainst(content: EditContent): Lock[] {
    const { kind } = content;
    if (isVersionOf(kind, objectTool) || isVersionOf(kind, markerTool)) return this.locksOnThing(content);
    if (isVersionOf(kind, objectBatch)) {
      const rows = rowsOfBatch(content.values as Batch);
      return [...new Set(rows.flatMap((values) => this.locksOnThing({ kind: objectTool, values })))];
    }
    return this.locks.size > 0 ? this.locksOver(areasOf(content, this.log.requireCreation())) : [];
  }

  /** The locks that hold the place where a thing stands, or the place where the edit would put it. */
  private locksOnThing({ kind, values }: EditContent): Lock[] {
    const { id, at, delete: isDeleted } = values as SharedValues;
    const key = `${kind.name} ${id}`;
    let held: Lock[] = [];
    if (this.locks.size > 0) {
      const { cell } = this.log.requireCreation();
      const from =
        id === undefined
          ? undefined
          : this.placed.has(key)
            ? this.placed.get(key)
            : this.placeOf(kind.name, id);
      const spots = [from, at].flatMap((place) => (place ? { x: place[0] / cell, z: place[1] / cell } : []));
      held = this.locksOver(spots.map(({ x, z }) => ({ minX: x, minZ: z, maxX: x, maxZ: z }))).filter(
        ({ area }) => spots.some(({ x, z }) => shapeOf(area).contains(x, z)),
      );
    }
    if (held.length === 0 && (at || isDeleted)) this.placed.set(key, isDeleted ? undefined : at);
    return held;
  }

  private placeOf(tool: string, id: string): Place | undefined {
    const { objects, markers } = (this.scenery ??= sceneryOf(this.log));
    const thing = (tool === objectTool.name ? objects : markers).get(id);
    return thing && [thing.x, thing.z];
  }

  /** A zone, a path or a lake changes whole or not at all, so it needs no mask. */
  private checkLines(content: EditContent): void {
    for (const line of this.lines.next(content)) {
      const met = this.locksOver([boundsOfCorners(line)]).find(({ area }) =>
        runsThrough(line, shapeOf(area)),
      );
      const { name } = content.kind;
      if (met)
        throw new EditError(
          [name],
          `the ${name} reaches into ${lockWords(this.log, met)}. Lift the lock first.`,
        );
    }
  }

  private checkRemoval(content: EditContent): void {
    const met = this.locksOver(
      areasOf(content, this.log.requireCreation()).map((block) => grow(block, -1)),
    ).at(0);
    if (met)
      throw new EditError(
        [removeBlock.name],
        `the block holds ${lockWords(this.log, met)}. Lift the lock first.`,
      );
  }

  /**
   * The edit whose values a curve has now. Changing a curve takes its old course off the land, which no mask can
   * prevent, so that is refused where the old course was cut into a lock.
   */
  private checkedCurve(tool: string, stroke: string): EditContent | undefined {
    const creation = this.log.requireCreation();
    const { curves, amendments } = (this.plan ??= planLand(this.log, creation, () => true));
    const place = curves.get(stroke);
    const curve = place && (amendments.get(place) ?? place);
    if (!curve?.isValid()) return undefined;
    const met = this.locksOver(areasOf(curve, creation)).find((standing) => !excludes(curve.mask, standing));
    if (!met) return curve;
    throw new EditError(
      [tool],
      `the ${curve.tool} runs through ${lockWords(this.log, met)}. Lift the lock to change it.`,
    );
  }
}
