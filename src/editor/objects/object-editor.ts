/** What the object tools share: the selection, and the edits that are shown but not yet committed. */
import { Signal } from '../../base/signal.js';
import type { Triple } from '../../base/vectors.js';
import { sceneryOf } from '../../doc/state/objects.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { positionOf } from '../../objects/pose.js';
import { type SceneryEdit, isSceneryTool } from '../../objects/scenery.js';
import type { Pose, Scenery, Thing } from '../../objects/types.js';
import type { EditJson } from '../../terrain/tool.js';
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

  setPending(pending: readonly EditJson[]): void {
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
        edits.map((edit) => this.doc.parse(edit)),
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

  /** Switches between riding the ground and a fixed height, and moves nothing. */
  setFixed(fixed: boolean): void {
    this.change((thing) => {
      const ground = this.picker.groundAt(thing.x, thing.z) ?? 0;
      const y = thing.height + (thing.fixed ? 0 : ground);
      return fixed ? { y } : { above: y - ground };
    });
  }

  delete(): void {
    this.change(() => ({ delete: true }));
  }

  /** The copies stand `offset` metres east of the originals, and become the selection. */
  duplicate(offset: number): void {
    this.add(this.selection.map((thing) => copyOf(thing, offset)));
  }
}
