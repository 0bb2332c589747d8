import type { AssetKind } from './asset-kind.js';
import type { Creation } from './creation-parameters.js';
import { type Fields, type Parameter, record, type Values } from './parameters/index.js';
import type { Canvas } from './replay/canvas.js';
import type { Bounds } from './space.js';

/** An edit as a script writes it. */
export interface EditJson {
  readonly tool: string;
  readonly [field: string]: unknown;
}

/** How an edit changes the land. The result may depend only on its values, its assets and the canvas. */
export interface LandEffect<V> {
  /** Covers every vertex that the edit may change. */
  areas(values: V, creation: Creation): Bounds[];
  /**
   * How many vertices around its areas the edit reads. Omit it, or return undefined, only if each tile's result
   * depends on that tile alone: such an edit may be run on some of its tiles.
   */
  margin?(values: V, creation: Creation): number | undefined;
  /** Whether cutting its `points` into several edits gives the same land. */
  readonly dabwise?: boolean;
  apply(canvas: Canvas, values: V): void;
}

/** Metres at a position in cells. Throws an InputError off the land. */
export type GroundProbe = (x: number, z: number) => number;

export interface ToolDefinition<V> {
  readonly name: string;
  /** 1 if omitted. A released version's parameters, limits and arithmetic never change. */
  readonly version?: number;
  readonly description: string;
  /** An edit that changes a 2x2 world of uneven land. Only tools that have one are listed by `terrajam tools`. */
  readonly example?: EditJson;
  /**
   * `work`, the default, changes the land or its objects: it is counted, reviewed and undone. A `setting` is
   * undone and reverted but not counted. A `remark` is none of these. Scripts cannot write `internal` edits.
   */
  readonly role?: 'work' | 'setting' | 'remark' | 'internal';
  /** Rules that span several parameters, and limits on cost. Throws an InputError. */
  check?(values: V): void;
  /** If the script left values to the ground under the edit, the function that fills them in. */
  completion?(values: V): ((ground: GroundProbe, cell?: number) => V) | undefined;
  assets?(values: V): string[];
  /** What one of its assets must hold. */
  assetKind?(values: V, hash: string): AssetKind;
  /** The vertices that an edit with no `land` concerns, if any. */
  place?(values: V, creation: Creation): Bounds | undefined;
  /** The stroke whose values this edit replaces, at that stroke's place in the order. */
  amends?(values: V): string | undefined;
  readonly land?: LandEffect<V>;
}

/** A kind of edit. */
export interface Tool<V = unknown> extends ToolDefinition<V> {
  readonly version: number;
  readonly role: NonNullable<ToolDefinition<V>['role']>;
  readonly parameters: Fields;
  /** All the parameters as one. */
  readonly codec: Parameter<V>;
}

export function defineTool<F extends Fields>(
  definition: ToolDefinition<NoInfer<Values<F>>> & { readonly parameters: F },
): Tool<Values<F>> {
  return {
    version: 1,
    role: 'work',
    ...definition,
    codec: record(definition.description, definition.parameters),
  };
}
