/** What the zone, path and road tools share: the picked zone or path, and the edit that is shown but not yet committed. */
import { InputError } from '../../base/input-error.js';
import { Signal } from '../../base/signal.js';
import type { EditContent } from '../../doc/log/content.js';
import type { LogFilter } from '../../doc/log/filter.js';
import { splinesOf } from '../../doc/state/curves.js';
import { pathsOf, repeaterOfRoad, repeatersOf, roadDetailsOf, zonesOf } from '../../doc/state/zones.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import type { Spot } from '../../objects/parameters.js';
import { NO_MODEL, type Repeater, repeaterOfPath } from '../../objects/zones/rows.js';
import {
  pathAfter,
  pathTool,
  roadDetailsAfter,
  roadDetailsTool,
  zoneAfter,
  zoneTool,
} from '../../objects/zones/tools.js';
import { cornersOf, type RoadDetails, type ZoneOrPath } from '../../objects/zones/types.js';
import { type EditJson, isVersionOf, type Tool } from '../../terrain/tool.js';
import { road } from '../../terrain/tools/paths.js';

export type ZoneKind = ZoneOrPath['kind'];

export interface ZonePick {
  readonly kind: ZoneKind;
  readonly id: string;
  /** The index of the picked corner or point, if one is. */
  readonly point?: number;
}

const NAMES = { zone: 'Zone', path: 'Path' };

export const shapeField = (kind: ZoneKind, corners: readonly Spot[]): object =>
  kind === 'zone' ? { outline: corners } : { points: corners };

/** The edit that changes some of its fields, and leaves the rest to whoever else is changing it. */
export const zoneChangeOf = (drawn: ZoneOrPath, fields: object): EditJson => ({
  ...{ tool: drawn.kind, id: drawn.id, near: cornersOf(drawn)[0] },
  ...fields,
});

export class ZoneEditor {
  /** The pick or the pending edit changed. */
  readonly changed = new Signal();
  private chosen: ZonePick | undefined;
  private pending: EditContent | undefined;

  constructor(readonly doc: WorldDoc) {}

  /** As committed. Undo, or a teammate, may take it away. */
  get picked(): ZoneOrPath | undefined {
    return this.chosen && this.byId(this.chosen.kind).get(this.chosen.id);
  }

  get pickedPoint(): number | undefined {
    const [{ picked }, point] = [this, this.chosen?.point];
    return picked && point !== undefined && point < cornersOf(picked).length ? point : undefined;
  }

  /** The picked one, with the pending edit. */
  get shownPick(): ZoneOrPath | undefined {
    const { picked } = this;
    return picked && this.withPending(picked);
  }

  byId(kind: ZoneKind, filter?: LogFilter): ReadonlyMap<string, ZoneOrPath> {
    return (kind === 'zone' ? zonesOf : pathsOf)(this.doc.log, filter);
  }

  pick(pick: ZonePick | undefined): void {
    [this.chosen, this.pending] = [pick, undefined];
    this.changed.emit();
  }

  /** The zones and then the paths. Without a filter they have the pending edit. */
  shown(filter?: LogFilter): ZoneOrPath[] {
    const all = [...this.byId('zone', filter).values(), ...this.byId('path', filter).values()];
    return filter || !this.pending ? all : all.map((drawn) => this.withPending(drawn));
  }

  /** With the pending edit. A road that nobody has described has empty details. */
  roadDetails(stroke: string): RoadDetails {
    const pending = this.pendingOf(roadDetailsTool);
    const values = pending?.road === stroke ? pending : roadDetailsTool.codec.parse({ road: stroke }, 1);
    const by = { id: stroke, author: this.doc.author };
    return roadDetailsAfter(roadDetailsOf(this.doc.log).get(stroke), values, by);
  }

  /** The paths and roads that repeat a model. Without a filter they have the pending edit. */
  repeaters(filter?: LogFilter): Repeater[] {
    const all = repeatersOf(this.doc.log, filter);
    const tried = filter ? undefined : this.triedRepeater();
    if (!tried) return all;
    const others = all.filter(({ kind, id }) => kind !== tried.kind || id !== tried.id);
    return tried.repeat.model === NO_MODEL ? others : [...others, tried];
  }

  /** Shows an edit without committing it. Says whether it would be accepted; if not, nothing is shown. */
  try(edit: EditJson | undefined): boolean {
    const before = this.pending;
    this.pending = undefined;
    try {
      this.pending = edit && this.doc.parse(edit);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    if (this.pending !== before) this.changed.emit();
    return this.pending !== undefined;
  }

  /** One undo step. Gives the edit's id, or throws an InputError. Either way the pending edit is dropped. */
  commit(edit: EditJson): string {
    try {
      return this.doc.commit([this.doc.parse(edit)])[0].id;
    } finally {
      this.try(undefined);
    }
  }

  /** Makes one with the first free name, and gives its id. */
  add(kind: ZoneKind, fields: object): string {
    const taken = new Set(Array.from(this.byId(kind).values(), ({ name }) => name));
    let number = 1;
    while (taken.has(`${NAMES[kind]} ${number}`)) number++;
    return this.commit({ tool: kind, name: `${NAMES[kind]} ${number}`, ...fields });
  }

  /** Changes fields of the picked one. */
  change(fields: object): void {
    const { picked } = this;
    if (picked) this.commit(zoneChangeOf(picked, fields));
  }

  delete(): void {
    this.change({ delete: true });
    this.pick(undefined);
  }

  /** The point before it becomes the picked one. Throws an InputError if too few would be left. */
  removePoint(): void {
    const { picked, pickedPoint } = this;
    if (!picked || pickedPoint === undefined) return;
    const { kind, id } = picked;
    const [corners, least] = [cornersOf(picked).toSpliced(pickedPoint, 1), kind === 'zone' ? 3 : 2];
    if (corners.length < least)
      throw new InputError(`A ${kind} needs at least ${least} points. Remove the whole ${kind} instead.`);
    this.change(shapeField(kind, corners));
    this.pick({ kind, id, point: Math.max(0, pickedPoint - 1) });
  }

  private pendingOf<V>(tool: Tool<V>): V | undefined {
    return isVersionOf(this.pending?.kind, tool) ? (this.pending!.values as V) : undefined;
  }

  private withPending(drawn: ZoneOrPath): ZoneOrPath {
    const [zone, path] = [this.pendingOf(zoneTool), this.pendingOf(pathTool)];
    if (drawn.kind === 'zone' && zone?.id === drawn.id)
      return zoneAfter(drawn, zone, drawn, this.doc.log.requireCreation().cell) ?? drawn;
    return (drawn.kind === 'path' && path?.id === drawn.id && pathAfter(drawn, path, drawn)) || drawn;
  }

  private triedRepeater(): Repeater | undefined {
    const [{ log }, { shownPick }, details] = [this.doc, this, this.pendingOf(roadDetailsTool)];
    if (!details) return this.pending && shownPick?.kind === 'path' ? repeaterOfPath(shownPick) : undefined;
    const spline = splinesOf(log, road).find(({ stroke }) => stroke === details.road);
    return (
      spline && repeaterOfRoad(this.roadDetails(details.road), spline.values, log.requireCreation().cell)
    );
  }
}
