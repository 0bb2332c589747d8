/** What the object tools share: the selection, and the edits that are shown but not yet committed. */
import { Signal } from '../../base/signal.js';
import type { Triple } from '../../base/vectors.js';
import { regrouping } from '../../doc/kinds/groups.js';
import { sceneryOf } from '../../doc/state/objects.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { positionOf } from '../../objects/pose.js';
import { isSceneryTool, type Scenery, type SceneryEdit } from '../../objects/scenery.js';
import { objectTool, type SharedValues } from '../../objects/tools.js';
import type { Pose, Thing } from '../../objects/types.js';
import { type EditJson, isVersionOf } from '../../terrain/tool.js';
import { groupOnLand, isOnLand, nearestOnLand, type Place, Strays } from './on-land.js';
import type { Outline, Picker } from './picker.js';

/** Objects and markers have separate ids. */
export const keyOf = ({ kind, id }: Pick<Thing, 'kind' | 'id'>): string => `${kind}:${id}`;

/** The id of a thing that is about to be placed. */
export const pendingIdOf = (author: string): string => `pending ${author}`;

export const heightField = ({ fixed }: Pose, height: number) => (fixed ? { y: height } : { above: height });

/** The edit that changes some of a thing's fields, and leaves the rest to whoever else is changing it. */
export const changeOf = (thing: Thing, fields: object): EditJson => ({
  tool: thing.kind,
  id: thing.id,
  ...('at' in fields ? {} : { near: [thing.x, thing.z] }),
  ...fields,
});

/** The object or marker with this key, if there is one. */
export const thingOf = ({ objects, markers }: Scenery, key: string): Thing | undefined =>
  key.startsWith('object:')
    ? objects.get(key.slice(7))
    : key.startsWith('marker:')
      ? markers.get(key.slice(7))
      : undefined;

function copyOf(thing: Thing, [east, south]: Place): EditJson {
  const { kind: tool, name, turn, tilt } = thing;
  const own =
    thing.kind === 'object'
      ? { model: thing.model, scale: thing.scale, color: thing.color, solid: thing.solid }
      : { properties: thing.properties, private: thing.private };
  return {
    tool,
    name,
    at: [thing.x + east, thing.z + south],
    turn,
    tilt,
    ...heightField(thing, thing.height),
    ...own,
  };
}

/** One undo step, without what a lock stops. A tree that is changed leaves its forest, and stays in the forest's group. */
export function commitChanges(doc: WorldDoc, edits: readonly EditJson[]) {
  const parse = (edit: EditJson) => doc.parse(edit);
  const contents = doc.withoutStopped(doc.prepared(edits.map(parse)));
  const { objects } = sceneryOf(doc.log);
  const leaving = contents.flatMap(({ kind, values }) => {
    const { id, delete: isDeleted } = values as SharedValues;
    const forest = isVersionOf(kind, objectTool) && id !== undefined && !isDeleted && objects.forestOf(id);
    return forest ? { was: `forest:${forest}`, now: `object:${id}` } : [];
  });
  return doc.commit([...contents, ...regrouping(doc.log, leaving).map(parse)], { together: true });
}

export class ObjectEditor {
  /** The selection, the pending edits or the outlines changed. */
  readonly changed = new Signal();
  /** Keys, as `keyOf` gives them. A new set at each change. */
  selected: ReadonlySet<string> = new Set();
  pending: readonly EditJson[] = [];
  /** The selected tool's gizmo. It is asked before each frame. */
  outlines: () => Outline[] = () => [];
  /** Whether a thing is left out of this view, and so out of a dragged box. */
  isHidden: (thing: Thing) => boolean = () => false;
  private lastSelection?: { scenery: Scenery; selected: ReadonlySet<string>; things: readonly Thing[] };
  private readonly offLand = new Strays();
  private readonly previews = new WeakMap<object, SceneryEdit | undefined>();

  constructor(
    readonly doc: WorldDoc,
    readonly picker: Picker,
  ) {}

  /** The selected things that exist, as committed. The same array until they change. */
  get selection(): readonly Thing[] {
    const [scenery, { selected, lastSelection: last }] = [sceneryOf(this.doc.log), this];
    if (last?.scenery === scenery && last.selected === selected) return last.things;
    const things = [...selected].flatMap((key) => thingOf(scenery, key) ?? []);
    this.lastSelection = { scenery, selected, things };
    return things;
  }

  /** The things that were placed one by one and do not show, because they ride the ground and have none. */
  get strays(): Thing[] {
    return this.offLand.of(sceneryOf(this.doc.log), this.picker.layout());
  }

  select(things: readonly Pick<Thing, 'kind' | 'id'>[]): void {
    this.selected = new Set(things.map(keyOf));
    this.changed.emit();
  }

  positionOf(thing: Pose): Triple | undefined {
    return positionOf(thing, this.picker.groundAt(thing.x, thing.z));
  }

  setPending(edits: readonly EditJson[]): void {
    const pending = this.keptOnLand(edits);
    if (JSON.stringify(pending) === JSON.stringify(this.pending)) return;
    this.pending = pending;
    this.changed.emit();
  }

  /** A pending edit, own or a peer's, in the form that can be shown. Undefined if it is not a valid one. */
  preview(edit: object, author: string): SceneryEdit | undefined {
    if (!this.previews.has(edit)) {
      try {
        const parsed = this.doc.parse(edit);
        const content =
          author === this.doc.author ? this.doc.preparedForGesture(parsed) : this.doc.prepared([parsed])[0];
        this.previews.set(
          edit,
          isSceneryTool(content.kind) ? { ...content, id: pendingIdOf(author), author } : undefined,
        );
      } catch {
        this.previews.set(edit, undefined);
      }
    }
    return this.previews.get(edit);
  }

  /** One undo step. The pending edits are dropped. */
  commit(edits: readonly EditJson[]) {
    try {
      return commitChanges(this.doc, this.keptOnLand(edits));
    } finally {
      this.setPending([]);
    }
  }

  /** Commits edits that place things, and selects those. */
  add(edits: readonly EditJson[]): void {
    this.select(this.commit(edits).map(({ tool, id }) => ({ kind: tool as Thing['kind'], id })));
  }

  change(fieldsOf: (thing: Thing) => object): void {
    this.commit(this.selection.map((thing) => changeOf(thing, fieldsOf(thing))));
  }

  /** Switches between riding the ground and a fixed height, and moves nothing that has ground under it. */
  setFixed(fixed: boolean): void {
    this.change((thing) => {
      const at: Place = [thing.x, thing.z];
      const ground = this.picker.groundAt(...at) ?? 0;
      const y = thing.height + (thing.fixed ? 0 : ground);
      if (fixed) return { y };
      return this.isStrayAt({ fixed }, at) ? { above: 0, at } : { above: y - ground };
    });
  }

  delete(): void {
    this.change(() => ({ delete: true }));
  }

  /** Moves the selection by metres east, up and south, as one undo step. */
  shift([east, up, south]: Triple): void {
    if (east === 0 && up === 0 && south === 0) return;
    this.change((thing) => ({
      ...((east !== 0 || south !== 0) && { at: [thing.x + east, thing.z + south] }),
      ...(up !== 0 && heightField(thing, thing.height + up)),
    }));
  }

  /**
   * The copies stand `width` metres east of the originals, and become the selection. Where the land ends they go west,
   * or else `depth` metres south or north.
   */
  duplicate(width: number, depth = width): void {
    const { selection } = this;
    // prettier-ignore
    const sides: Place[] = [[width, 0], [-width, 0], [0, depth], [0, -depth]];
    const fits = ([east, south]: Place) =>
      !selection.some((thing) => this.isStrayAt(thing, [thing.x + east, thing.z + south]));
    const offset = sides.find(fits) ?? sides[0];
    this.add(selection.map((thing) => copyOf(thing, offset)));
  }

  /** Moves each stray to the nearest land, as one undo step, and selects them. */
  bringBackStrays(): void {
    const [layout, { strays }] = [this.picker.layout(), this];
    if (!layout) return;
    this.commit(strays.map((thing) => changeOf(thing, { at: nearestOnLand(layout, [thing.x, thing.z]) })));
    this.select(strays);
  }

  private isStrayAt({ fixed }: Pick<Pose, 'fixed'>, place: Place): boolean {
    const layout = this.picker.layout();
    return !fixed && layout !== undefined && !isOnLand(layout, place);
  }

  /** Every edit of the object tools passes through here, so none of them can put a thing where it would not show. */
  private keptOnLand(edits: readonly EditJson[]): readonly EditJson[] {
    const layout = this.picker.layout();
    const moves = edits.filter(({ at }) => at !== undefined);
    if (!layout || moves.every(({ at }) => isOnLand(layout, at as Place))) return edits;
    const { objects, markers } = sceneryOf(this.doc.log);
    const riding = moves.filter(({ tool, id, y, above }) => {
      const wasFixed = (tool === 'object' ? objects : markers).get(id as string)?.fixed;
      return y === undefined && (above !== undefined || !wasFixed);
    });
    const places = groupOnLand(
      layout,
      riding.map(({ at }) => at as Place),
    );
    const kept = new Map(riding.map((edit, index) => [edit, { ...edit, at: places[index] }]));
    return edits.map((edit) => kept.get(edit) ?? edit);
  }
}
