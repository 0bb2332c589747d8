/**
 * Keeps the scenery of a set of edits up to date as edits arrive in any order and go in and out of force. An object, a
 * marker and a plot each depend only on the edits that touch them, so only those are run again.
 */
import { entryOf, firstIndexWhere } from '../../base/collections.js';
import { overlaps } from '../../terrain/space.js';
import { boundsAt } from '../parameters.js';
import { reachOf, type Scatter } from '../scatter.js';
import { NO_SCENERY, type Scenery } from '../scenery.js';
import type { Marker } from '../types.js';
import { ObjectWriter } from './object-writer.js';
import { boundsOfPlot, type PlotPlace, plotsUnder, siteOfId } from './plots.js';
import { byRank, type Entry, markerAfter, type SceneryEdit, type Step, stepsOf } from './steps.js';

/** The plantings and the `object` edits that have touched a plot, in force or not. */
interface PlotHistory {
  readonly place: PlotPlace;
  readonly steps: Step[];
}

const inForce = (steps: readonly Step[] = []): Step[] => steps.filter(({ isInForce }) => isInForce);
const firstRank = (steps: readonly Step[]): number =>
  steps.reduce((least, { rank }) => Math.min(least, rank), Infinity);

export class Arrangement<E extends SceneryEdit> {
  scenery: Scenery = NO_SCENERY;
  private readonly steps = new Map<E, Step[]>();
  private readonly sorted: Step[] = [];
  private readonly ofObjects = new Map<string, Step[]>();
  private readonly ofMarkers = new Map<string, Step[]>();
  private readonly ofPlots = new Map<string, PlotHistory>();
  private readonly erasers: Step[] = [];
  /** The steps that may put a tree somewhere other than its site, where only this list finds it for an eraser. */
  private readonly carried: Step[] = [];
  private readonly markers = new Map<string, Entry<Marker>>();

  constructor(
    private readonly cell: number,
    private readonly compare: (a: E, b: E) => number,
  ) {}

  /** Takes in those of the edits that are new, or whose force has changed. Any others stay as they were. */
  update(edits: Iterable<E>, isInForce: (edit: E) => boolean): Scenery {
    const [changed, added]: Step[][] = [[], []];
    for (const edit of edits) {
      const known = this.steps.get(edit);
      if (isInForce(edit) === (known?.[0].isInForce ?? false)) continue;
      for (const step of entryOf(this.steps, edit, () => stepsOf(edit))) {
        if (known) step.isInForce = !step.isInForce;
        else added.push(step);
        changed.push(step);
      }
    }
    if (added.length > 0) this.add(added);
    const ofMarkers = changed.filter(({ type }) => type === 'marker');
    const ofObjects = changed.filter(({ type }) => type !== 'marker');
    const { objects, markers } = this.scenery;
    if (changed.length > 0) {
      this.scenery = {
        objects: ofObjects.length > 0 ? this.objectsAfter(ofObjects) : objects,
        markers: ofMarkers.length > 0 ? this.markersAfter(ofMarkers) : markers,
      };
    }
    return this.scenery;
  }

  private add(added: Step[]): void {
    const { sorted } = this;
    const inOrder = (a: Step, b: Step) => this.compare(a.edit as E, b.edit as E);
    const [first] = added.sort(inOrder);
    const later = sorted.splice(firstIndexWhere(sorted, (step) => inOrder(step, first) > 0));
    for (const step of [...later, ...added].sort(inOrder)) step.rank = sorted.push(step);
    for (const step of added) {
      if (step.type !== 'scatter') {
        entryOf(step.type === 'marker' ? this.ofMarkers : this.ofObjects, step.id, () => []).push(step);
      } else if ((step.edit.values as Scatter).erase) {
        step.erases = reachOf(step.edit.values as Scatter);
        this.erasers.push(step);
      }
      if (step.row?.at && step.row.scattered !== false) this.carried.push(step);
      if (!step.erases) for (const { steps } of this.plotsOf(step)) steps.push(step);
    }
  }

  private plotsOf({ type, id, edit, erases }: Step): PlotHistory[] {
    if (type === 'marker') return [];
    if (erases)
      return [...this.ofPlots.values()].filter(({ place }) => overlaps(erases, boundsOfPlot(place)));
    const places =
      type === 'scatter' ? plotsUnder(edit.values as Scatter) : [siteOfId(id)?.place ?? []].flat();
    return places.map((place) => entryOf(this.ofPlots, place.key, () => ({ place, steps: [] })));
  }

  /** Whether an eraser may reach the place that a batch gives an object off its site. */
  private reaches({ erases }: Step, { id, row }: Step): boolean {
    return row?.at !== undefined && overlaps(erases!, boundsAt(row.at, this.cell)) && !siteOfId(id);
  }

  private markersAfter(changed: readonly Step[]): Map<string, Marker> {
    for (const id of new Set(changed.map(({ id }) => id))) {
      let entry: Entry<Marker> | undefined;
      for (const step of inForce(this.ofMarkers.get(id)).sort(byRank)) {
        const thing = markerAfter(step, this.cell, entry?.thing);
        entry = thing && { thing, since: entry?.since ?? step };
      }
      if (entry) this.markers.set(id, entry);
      else this.markers.delete(id);
    }
    const entries = [...this.markers.values()].sort((a, b) => byRank(a.since, b.since));
    return new Map(entries.map(({ thing }) => [thing.id, thing]));
  }

  private objectsAfter(changed: readonly Step[]): Scenery['objects'] {
    const writer = new ObjectWriter(this.scenery.objects, this.cell);
    const byPlot = new Map<PlotHistory, Step[]>();
    const singles = new Set<string>();
    for (const step of changed) {
      const plots = this.plotsOf(step);
      for (const plot of plots) entryOf(byPlot, plot, () => []).push(step);
      if (step.type === 'object' && plots.length === 0) singles.add(step.id);
      if (step.erases) for (const tree of this.carried) if (this.reaches(step, tree)) singles.add(tree.id);
    }
    for (const id of singles) {
      writer.forget(id);
      const own = inForce(this.ofObjects.get(id));
      const isCarried = own.some(({ row }) => row?.scattered);
      const erasers = isCarried
        ? inForce(this.erasers).filter((eraser) => own.some((step) => this.reaches(eraser, step)))
        : [];
      for (const step of [...own, ...erasers].sort(byRank)) {
        if (step.erases) writer.eraseSingle(step, id);
        else writer.apply(step);
      }
    }
    // A scatter works out its sites once, for all the plots in which it must run.
    const toRun = new Map<Step, Map<string, PlotPlace>>();
    for (const [plot, steps] of byPlot) {
      for (const step of this.rewind(writer, plot, steps))
        entryOf(toRun, step, () => new Map()).set(plot.place.key, plot.place);
    }
    for (const step of [...toRun.keys()].sort(byRank)) writer.apply(step, toRun.get(step));
    return writer.finish();
  }

  /** Takes a plot back as far as the changed steps need, and gives the steps that must then run in it. */
  private rewind(writer: ObjectWriter, { place, steps }: PlotHistory, changed: readonly Step[]): Step[] {
    const bounds = boundsOfPlot(place);
    const all = inForce([...steps, ...this.erasers.filter(({ erases }) => overlaps(erases!, bounds))]);
    const from = firstRank(changed);
    const later = all.filter(({ rank }) => rank >= from);
    // They only add to the end of the plot's history.
    if (changed.every(({ isInForce }) => isInForce) && later.length === changed.length) return later;

    if (changed.every(({ type }) => type === 'object')) {
      const ids = new Set(changed.map(({ id }) => id));
      const own = all.filter(({ id }) => ids.has(id));
      const first = Math.min(from, firstRank(own));
      // No scatter came after them, so the stands are what they began from.
      if (!all.some(({ type, rank }) => type === 'scatter' && rank > first)) {
        for (const id of ids) writer.forget(id);
        return own;
      }
    }
    writer.clear(place);
    return all;
  }
}
