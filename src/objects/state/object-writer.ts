/** Makes the next `ObjectMap` from the last one, a step at a time. */
import type { ForkingMap } from '../../base/forking-map.js';
import { entryOf } from '../../base/collections.js';
import { overlaps } from '../../terrain/space.js';
import { scatterTest } from '../masks.js';
import { eraserOf, reachOf, type Scatter } from '../scatter.js';
import type { WorldObject } from '../types.js';
import { ObjectMap, type PlacedPlot } from './object-map.js';
import {
  boundsOfPlot,
  EMPTY_PLOT,
  entryIn,
  erased,
  planted,
  type Plot,
  type PlotPlace,
  shownStands,
  siteOfId,
  standsOf,
} from './plots.js';
import { type Entry, objectAfter, type Step } from './steps.js';

function sizeOf(plot: Plot): number {
  const named = [...plot.named.values()].filter((entry) => entry !== undefined).length;
  return shownStands(plot).reduce((sum, { slots }) => sum + slots.length, named);
}

export class ObjectWriter {
  private readonly singles: ForkingMap<Entry<WorldObject>>;
  private readonly plots: ForkingMap<PlacedPlot>;
  private size: number;
  /** The plots that were changed and are not counted yet. */
  private readonly drafts = new Map<string, { place: PlotPlace; plot: Plot }>();
  /** The plots' `named` maps that were made here, and so can be changed in place. */
  private readonly owned = new WeakSet<object>();

  private readonly takers = new Map<Step, (object: WorldObject) => boolean>();

  constructor(
    start: ObjectMap,
    private readonly cell: number,
  ) {
    [this.singles, this.plots, this.size] = [start.singles.fork(), start.plots.fork(), start.size];
  }

  /** Does what an `object` or `scatter` edit does. With `within`, a scatter changes only those plots. */
  apply(step: Step, within?: ReadonlyMap<string, PlotPlace>): void {
    if (step.type === 'object') return this.change(step);
    const values = step.edit.values as Scatter;
    if (values.erase && !within)
      for (const { thing } of [...this.singles.values()]) this.eraseSingle(step, thing.id);
    if (values.erase) return this.erase(step, within?.values() ?? this.places());
    for (const stand of standsOf(step, this.cell)) {
      const { place } = stand;
      if (within?.has(place.key) !== false) this.setPlot(place, planted(this.plotAt(place), stand));
    }
  }

  /** Lets an eraser take a tree that stands on no site, because it came with an area. */
  eraseSingle(eraser: Step, id: string): void {
    const thing = this.singles.get(id)?.thing;
    if (thing?.scattered && this.takerOf(eraser)(thing)) this.setSingle(id, undefined);
  }

  /** Makes it as if no `object` edit had named this id. */
  forget(id: string): void {
    const site = siteOfId(id);
    if (site) this.namedIn(site.place).delete(site.slot);
    else this.setSingle(id, undefined);
  }

  /** Makes it as if no edit had touched this plot. */
  clear(place: PlotPlace): void {
    this.setPlot(place, EMPTY_PLOT);
  }

  finish(): ObjectMap {
    for (const [key, { place, plot }] of this.drafts) {
      const isEmpty = plot.stands.length + plot.named.size === 0;
      const size = sizeOf(plot);
      this.size += size - (this.plots.get(key)?.size ?? 0);
      this.plots.set(key, isEmpty ? undefined : { stands: plot.stands, named: plot.named, place, size });
    }
    return new ObjectMap(this.singles.fork(), this.plots.fork(), this.size);
  }

  private change(step: Step): void {
    const site = siteOfId(step.id);
    if (!site) return this.setSingle(step.id, objectAfter(step, this.cell, this.singles.get(step.id)));
    const entry = objectAfter(step, this.cell, entryIn(this.plotAt(site.place), site.slot));
    this.namedIn(site.place).set(site.slot, entry);
  }

  private takerOf(eraser: Step): (object: WorldObject) => boolean {
    return entryOf(this.takers, eraser, () => {
      const { values, mask } = eraser.edit;
      const [isUnder, isAllowed] = [eraserOf(values as Scatter, this.cell), scatterTest(mask, this.cell)];
      return (object) => isUnder(object) && isAllowed(object);
    });
  }

  private erase(eraser: Step, places: Iterable<PlotPlace>): void {
    const [reach, takes] = [reachOf(eraser.edit.values as Scatter), this.takerOf(eraser)];
    for (const place of places)
      if (overlaps(reach, boundsOfPlot(place))) this.setPlot(place, erased(this.plotAt(place), takes));
  }

  private places(): Iterable<PlotPlace> {
    const all = [...this.plots.values(), ...this.drafts.values()];
    return new Map(all.map(({ place }) => [place.key, place])).values();
  }

  private setSingle(id: string, entry: Entry<WorldObject> | undefined): void {
    this.size += Number(entry !== undefined) - Number(this.singles.get(id) !== undefined);
    this.singles.set(id, entry);
  }

  private plotAt({ key }: PlotPlace): Plot {
    return this.drafts.get(key)?.plot ?? this.plots.get(key) ?? EMPTY_PLOT;
  }

  private setPlot(place: PlotPlace, plot: Plot): void {
    this.drafts.set(place.key, { place, plot });
  }

  private namedIn(place: PlotPlace): Map<number, Entry<WorldObject> | undefined> {
    const plot = this.plotAt(place);
    if (this.owned.has(plot.named)) return plot.named as Map<number, Entry<WorldObject> | undefined>;
    const named = new Map(plot.named);
    this.owned.add(named);
    this.setPlot(place, { stands: plot.stands, named });
    return named;
  }
}
