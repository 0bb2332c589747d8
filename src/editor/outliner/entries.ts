/** Everything that a world holds, as the outliner lists it. */
import { plural } from '../../base/plural.js';
import { forestNamesOf, type Groups, groupsOf, type MemberKind } from '../../doc/kinds/groups.js';
import { locksOf } from '../../doc/kinds/locks.js';
import { lakesOf } from '../../doc/kinds/water.js';
import { contentToJson } from '../../doc/log/content.js';
import type { LogFilter } from '../../doc/log/filter.js';
import { splinesOf } from '../../doc/state/curves.js';
import { sceneryOf } from '../../doc/state/objects.js';
import { pathsOf, roadDetailsOf, zonesOf } from '../../doc/state/zones.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { isBuiltIn } from '../../objects/models.js';
import type { Scenery } from '../../objects/scenery.js';
import type { Thing } from '../../objects/types.js';
import { cornersOf } from '../../objects/zones/types.js';
import { boundsOfArea } from '../../terrain/area/index.js';
import { boundsOfCorners } from '../../terrain/area/outline.js';
import { type Bounds, grow } from '../../terrain/space.js';
import type { EditJson } from '../../terrain/tool.js';
import { road, type Spline } from '../../terrain/tools/paths.js';
import { river } from '../../terrain/tools/river.js';
import { changeOf, keyOf, thingOf } from '../objects/object-editor.js';

export interface Entry {
  /** Its kind, a colon and its id, as groups and `Hidden` name it. */
  readonly key: string;
  readonly kind: MemberKind;
  readonly id: string;
  /** Empty if it has none. */
  readonly name: string;
  /** Its name, or else what it is. */
  readonly label: string;
  /** More about it, which a search also finds. */
  readonly detail: string;
  /** The ground that it covers, in metres. Objects, markers and forests have none: their models decide. */
  readonly bounds?: Bounds;
  renamed(name: string): EditJson;
}

export interface Listing extends Groups {
  readonly scenery: Scenery;
  readonly entries: readonly Entry[];
}

type Described = Omit<Entry, 'key' | 'kind' | 'label'> & { readonly unnamed?: string };

const listed = (kind: MemberKind, { unnamed = kind, ...entry }: Described): Entry => ({
  ...entry,
  kind,
  key: `${kind}:${entry.id}`,
  label: entry.name || unnamed,
});

const propertyWords = (properties: object = {}): string =>
  Object.entries(properties)
    .map(([name, value]) => `${name} = ${String(value)}`)
    .join(', ');

const boundsOfSpots = (spots: readonly (readonly [number, number])[]): Bounds =>
  boundsOfCorners(spots.map(([x, z]) => ({ x, z })));

function curveEntries({ log }: WorldDoc, cell: number, filter?: LogFilter): Entry[] {
  const details = roadDetailsOf(log, filter);
  const along = ({ points, width }: Spline) => ({
    detail: `${Number((width * cell).toFixed(1))} m wide`,
    bounds: grow(boundsOfSpots(points.map(({ x, z }) => [x * cell, z * cell])), width * cell),
  });
  return [
    ...splinesOf(log, road, filter).map(({ stroke: id, values }) =>
      listed('road', {
        ...{ id, name: details.get(id)?.name ?? '', ...along(values) },
        renamed: (name) => ({ tool: 'road-details', road: id, name }),
      }),
    ),
    ...splinesOf(log, river, filter).map(({ stroke: id, values }) =>
      listed('river', {
        ...{ id, name: values.name ?? '', ...along(values) },
        renamed: (name) => ({
          ...contentToJson({ kind: river, values }, cell),
          amends: id,
          name: name || undefined,
        }),
      }),
    ),
  ];
}

/** All but the objects, markers and forests. There are few enough of them to read them anew each time. */
function landEntries(doc: WorldDoc, filter?: LogFilter): Entry[] {
  const { log } = doc;
  const cell = doc.creation?.cell ?? 1;
  return [
    ...[...zonesOf(log, filter).values(), ...pathsOf(log, filter).values()].map((drawn) => {
      const { kind, id, name, properties } = drawn;
      const model = drawn.kind === 'path' && isBuiltIn(drawn.repeat.model) ? drawn.repeat.model : undefined;
      return listed(kind, {
        ...{ id, name, unnamed: model, detail: propertyWords(properties) },
        bounds: boundsOfSpots(cornersOf(drawn)),
        renamed: (name) => ({ tool: kind, id, name }),
      });
    }),
    ...curveEntries(doc, cell, filter),
    ...locksOf(log, filter).map(({ id, name, author, area }) => {
      const { minX, minZ, maxX, maxZ } = boundsOfArea(area)!;
      return listed('lock', {
        ...{ id, name, detail: doc.authors().find((each) => each.id === author)?.name ?? '' },
        bounds: { minX: minX * cell, minZ: minZ * cell, maxX: maxX * cell, maxZ: maxZ * cell },
        renamed: (name) => ({ tool: 'lock', id, name: name || 'Lock' }),
      });
    }),
    ...lakesOf(log, filter).map(({ id, name, at, level }) =>
      listed('lake', {
        ...{
          id,
          name,
          detail: `at ${Number(level.toFixed(1))} m`,
          bounds: grow(boundsOfSpots([at]), 20 * cell),
        },
        renamed: (name) => ({ tool: 'lake', id, name: name || 'Lake', near: at }),
      }),
    ),
  ];
}

/** Reads a world's listing again and again, and makes anew only the entries of objects that have changed. */
export class ListingReader {
  private last?: { readonly state: readonly unknown[]; readonly listing: Listing };
  private ofThings = new WeakMap<Thing, Entry>();

  constructor(
    private readonly doc: WorldDoc,
    private readonly nameOfModel: (model: string) => string,
  ) {
    // A model's name comes with its asset.
    doc.assets.added.on(() => (this.ofThings = new WeakMap()));
  }

  /** The same value until the world changes. */
  read(filter?: LogFilter): Listing {
    const { log } = this.doc;
    const state = [log.edits.length, log.force, filter, this.ofThings];
    if (this.last?.state.every((value, index) => value === state[index])) return this.last.listing;
    const [scenery, groups] = [sceneryOf(log, filter), groupsOf(log, filter)];
    // A tree is listed by itself only where it was put in a group.
    const trees = [...groups.groupOf.keys()]
      .flatMap((key) => thingOf(scenery, key) ?? [])
      .filter((thing) => thing.kind === 'object' && thing.scattered);
    const things = [...scenery.markers.values(), ...scenery.objects.placed(), ...trees];
    const entries = [
      ...landEntries(this.doc, filter),
      ...this.forestEntries(scenery, forestNamesOf(log, filter)),
      ...things.map((thing) => this.ofThings.get(thing) ?? this.thingEntry(thing)),
    ];
    this.last = { state, listing: { ...groups, scenery, entries } };
    return this.last.listing;
  }

  private thingEntry(thing: Thing): Entry {
    const { kind, id, name } = thing;
    const what = thing.kind === 'object' ? this.nameOfModel(thing.model) : kind;
    const place = `${Math.round(thing.x)}, ${Math.round(thing.z)}`;
    const more = thing.kind === 'marker' ? propertyWords(thing.properties) : name && what;
    const entry: Entry = {
      ...{ key: keyOf(thing), kind, id, name, label: name || what, detail: more || place },
      renamed: (name) => changeOf(thing, { name }),
    };
    this.ofThings.set(thing, entry);
    return entry;
  }

  private forestEntries({ objects }: Scenery, names: ReadonlyMap<string, string>): Entry[] {
    return Array.from(objects.forests(), ([id, { stands, loose }]) => {
      const models = new Set([
        ...stands.flatMap(({ planting }) => planting.models),
        ...loose.map(({ model }) => model),
      ]);
      return listed('forest', {
        ...{ id, name: names.get(id) ?? '', unnamed: Array.from(models, this.nameOfModel).join(', ') },
        detail: plural(
          stands.reduce((sum, { slots }) => sum + slots.length, loose.length),
          'object',
        ),
        renamed: (name) => ({ tool: 'name-forest', forest: id, name }),
      });
    });
  }
}
