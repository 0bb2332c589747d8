/** What the object tools share: the selection, and the edits that are shown but not yet committed. */
import { Signal } from '../../base/signal.js';
import type { Triple } from '../../base/vectors.js';
import { sceneryOf } from '../../doc/state/objects.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { positionOf } from '../../objects/pose.js';
import { type SceneryEdit, isSceneryTool } from '../../objects/scenery.js';
import type { Pose, Scenery, Thing } from '../../objects/types.js';
import type { EditJson } from '../../terrain/tool.js';
import { groupOnLand, isOnLand, nearestOnLand, type Place } from './on-land.js';
import type { Outline, Picker } from './picker.js';

/** A change writes one edit for each selected thing, so their number has a limit. */
const MAX_SELECTED = 500;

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

function copyOf(thing: Thing, offset: number): EditJson {
  const { kind: tool, name, turn, tilt } = thing;
  const own =
    thing.kind === 'object'
      ? { model: thing.model, scale: thing.scale, color: thing.color, solid: thing.solid }
      : { properties: thing.properties, private: thing.private };
  return {
    tool,
    name,
    at: [thing.x + offset, thing.z],
    turn,
    tilt,
    ...heightField(thing, thing.height),
    ...own,
  };
}

export class ObjectEditor {
  /** The selection, the pending edits or the outlines changed. */
  readonly changed = new Signal();
  /** Keys, as `keyOf` gives them. A new set at each change. */
  selected: ReadonlySet<string> = new Set();
  pending: readonly EditJson[] = [];
  /** The selected tool's gizmo. It is asked before each frame. */
  outlines: () => Outline[] = () => [];
  private readonly previews = new WeakMap<object, SceneryEdit | undefined>();

  constructor(
    readonly doc: WorldDoc,
    readonly picker: Picker,
  ) {}

  /** The selected things that exist, as committed. */
  get selection(): Thing[] {
    return this.selected.size > 0 ? this.selectionIn(sceneryOf(this.doc.log)) : [];
  }

  /** The things that were placed one by one and do not show, because they ride the ground and have none. */
  get strays(): Thing[] {
    const { objects, markers } = sceneryOf(this.doc.log);
    return [...markers.values(), ...objects.values()].filter(
      (thing) => !(thing.kind === 'object' && thing.scattered) && this.isStrayAt(thing, [thing.x, thing.z]),
    );
  }

  selectionIn({ objects, markers }: Scenery): Thing[] {
    return [...this.selected].flatMap(
      (key) => (key.startsWith('object') ? objects : markers).get(key.slice(key.indexOf(':') + 1)) ?? [],
    );
  }

  select(things: readonly Pick<Thing, 'kind' | 'id'>[]): void {
    this.selected = new Set(things.slice(0, MAX_SELECTED).map(keyOf));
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
        const content = this.doc.parse(edit);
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
      return this.doc.commit(
        this.keptOnLand(edits).map((edit) => this.doc.parse(edit)),
        { together: true },
      );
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

  /** The copies stand `offset` metres east of the originals, or west where the land ends, and become the selection. */
  duplicate(offset: number): void {
    const { selection } = this;
    const fitsEast = !selection.some((thing) => this.isStrayAt(thing, [thing.x + offset, thing.z]));
    this.add(selection.map((thing) => copyOf(thing, fitsEast ? offset : -offset)));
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
