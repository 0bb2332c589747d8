/** A world's objects by id. It never changes once made, and shares with its successors whatever they left alone. */
import { entryOf } from '../../base/collections.js';
import { ForkingMap } from '../../base/forking-map.js';
import type { WorldObject } from '../types.js';
import {
  EMPTY_PLOT,
  entryIn,
  objectIn,
  type Plot,
  PLOT_SIDE,
  type PlotPlace,
  shownStands,
  siteOfId,
  type Stand,
} from './plots.js';
import { byRank, type Entry, type Step } from './steps.js';

export interface PlacedPlot extends Plot {
  readonly place: PlotPlace;
  /** How many objects it holds. */
  readonly size: number;
}

/** Lets a reader get the very same objects again, for as long as their part of a forest is unchanged. */
export type ObjectMemory = WeakMap<Stand, readonly WorldObject[]>;

export interface Forest {
  readonly stands: readonly Stand[];
  /** Trees that were deleted by hand and then planted again, and those that came with an area. */
  readonly loose: readonly WorldObject[];
}

type ChangeVisitor = (was: WorldObject | undefined, now: WorldObject | undefined) => void;

/** Grows from north to south, and then from west to east. */
const rankOfSite = ({ column, row }: PlotPlace, slot: number): number =>
  (row + Math.floor(slot / PLOT_SIDE)) * 2 ** 23 + column + (slot % PLOT_SIDE);

/** A tree that came with an area names its forest itself. */
const forestSince = ({ row, edit }: Step): string | undefined => row?.forest ?? edit.stroke;

const objectsIn = (stand: Stand): WorldObject[] =>
  Array.from(stand.slots, (_, index) => objectIn(stand, index));

function comparePlots(before: Plot, now: Plot, visit: ChangeVisitor): void {
  const [oldStands, newStands] = [
    [before, now],
    [now, before],
  ].map(([own, other]) => {
    const bySlot = new Map<number, readonly [Stand, number]>();
    for (const stand of own.stands)
      if (!other.stands.includes(stand))
        stand.slots.forEach((slot, index) => bySlot.set(slot, [stand, index]));
    return bySlot;
  });
  const named = new Set([...before.named.keys(), ...now.named.keys()]);
  for (const slot of new Set([...oldStands.keys(), ...newStands.keys()])) {
    const [was, is] = [oldStands.get(slot), newStands.get(slot)];
    const isSame = was?.[0].planting === is?.[0].planting && was?.[0].since === is?.[0].since;
    if (!named.has(slot) && !isSame) visit(was && objectIn(...was), is && objectIn(...is));
  }
  for (const slot of named) {
    const [was, is] = [entryIn(before, slot)?.thing, entryIn(now, slot)?.thing];
    if (was !== is) visit(was, is);
  }
}

/**
 * Objects are listed in the order in which they came to stand. Those of a forest are made when they are asked for, so
 * two readings of one tree are equal and not identical: `changesSince` tells what differs.
 */
export class ObjectMap implements ReadonlyMap<string, WorldObject> {
  private byForest?: ReadonlyMap<string, Forest>;

  constructor(
    /** The objects whose id is not that of a site. */
    readonly singles = new ForkingMap<Entry<WorldObject>>(),
    readonly plots = new ForkingMap<PlacedPlot>(),
    readonly size = 0,
  ) {}

  get(id: string): WorldObject | undefined {
    return this.entryOf(id)?.thing;
  }

  has(id: string): boolean {
    return this.entryOf(id) !== undefined;
  }

  /** The stroke that first planted a scattered object. A forest stays the same when it is painted over, or moved with an area. */
  forestOf(id: string): string | undefined {
    const entry = this.entryOf(id);
    return entry?.thing.scattered ? forestSince(entry.since) : undefined;
  }

  /** The trees of each forest, by the stroke that first planted them, oldest first. */
  forests(): ReadonlyMap<string, Forest> {
    if (this.byForest) return this.byForest;
    const forests = new Map<string, { since: Step; stands: Stand[]; loose: WorldObject[] }>();
    const forestOf = (since: Step) =>
      entryOf(forests, forestSince(since) ?? '', () => ({ since, stands: [], loose: [] }));
    for (const plot of this.plots.values()) {
      for (const stand of shownStands(plot)) forestOf(stand.since).stands.push(stand);
      for (const entry of plot.named.values())
        if (entry?.thing.scattered) forestOf(entry.since).loose.push(entry.thing);
    }
    for (const { thing, since } of this.singles.values())
      if (thing.scattered) forestOf(since).loose.push(thing);
    return (this.byForest = new Map([...forests].sort(([, a], [, b]) => byRank(a.since, b.since))));
  }

  treesOf(forest: string): WorldObject[] {
    const { stands = [], loose = [] } = this.forests().get(forest) ?? {};
    return [...stands.flatMap(objectsIn), ...loose];
  }

  /** The objects that are not scattered, in order. It costs nothing for the size of the forests. */
  placed(): WorldObject[] {
    return this.loose()
      .filter(({ thing }) => !thing.scattered)
      .sort((a, b) => byRank(a.since, b.since) || a.site - b.site)
      .map(({ thing }) => thing);
  }

  /** The objects that no stand holds, in no order. With `stands` they are all there are. */
  loose(): (Entry<WorldObject> & { site: number })[] {
    const loose = Array.from(this.singles.values(), ({ thing, since }) => ({ thing, since, site: 0 }));
    for (const { named, place } of this.plots.values())
      for (const [slot, entry] of named) if (entry) loose.push({ ...entry, site: rankOfSite(place, slot) });
    return loose;
  }

  /** The forests' stands, in no order. */
  stands(): Stand[] {
    return [...this.plots.values()].flatMap(shownStands);
  }

  /** Calls `visit` for every object that differs, and perhaps for a few that are equal. */
  changesSince(before: ObjectMap, visit: ChangeVisitor): void {
    this.singles.compare(before.singles, (was, now) => visit(was?.thing, now?.thing));
    this.plots.compare(before.plots, (was = EMPTY_PLOT as PlacedPlot, now = EMPTY_PLOT as PlacedPlot) =>
      comparePlots(was, now, visit),
    );
  }

  *values(memory?: ObjectMemory): MapIterator<WorldObject> {
    const bySince = new Map<Step, { stands: Stand[]; loose: { thing: WorldObject; site: number }[] }>();
    const groupOf = (since: Step) => entryOf(bySince, since, () => ({ stands: [], loose: [] }));
    for (const entry of this.loose()) groupOf(entry.since).loose.push(entry);
    for (const stand of this.stands()) groupOf(stand.since).stands.push(stand);
    for (const since of [...bySince.keys()].sort(byRank)) {
      const { stands, loose } = bySince.get(since)!;
      const [objects, sites] = [loose.map(({ thing }) => thing), loose.map(({ site }) => site)];
      for (const stand of stands) {
        const made = memory?.get(stand) ?? objectsIn(stand);
        memory?.set(stand, made);
        objects.push(...made);
        for (const slot of stand.slots) sites.push(rankOfSite(stand.place, slot));
      }
      for (const index of sites.map((_, index) => index).sort((a, b) => sites[a] - sites[b]))
        yield objects[index];
    }
  }

  *keys(): MapIterator<string> {
    for (const { id } of this.values()) yield id;
  }

  *entries(): MapIterator<[string, WorldObject]> {
    for (const object of this.values()) yield [object.id, object];
  }

  [Symbol.iterator](): MapIterator<[string, WorldObject]> {
    return this.entries();
  }

  forEach(visit: (object: WorldObject, id: string, map: this) => void): void {
    for (const object of this.values()) visit(object, object.id, this);
  }

  private entryOf(id: string): Entry<WorldObject> | undefined {
    const site = siteOfId(id);
    return site ? entryIn(this.plots.get(site.place.key) ?? EMPTY_PLOT, site.slot) : this.singles.get(id);
  }
}
