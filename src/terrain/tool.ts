import type { AssetKind } from './asset-kind.js';
import type { Creation } from './creation-parameters.js';
import { type Fields, type Parameter, record, type Values } from './parameters/index.js';
import type { Canvas } from './replay/canvas.js';
import type { Aspects } from './replay/tiles.js';
import type { Bounds } from './space.js';
import type { CourseStretch } from './stretches.js';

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
  /** Set if it changes only the shape or only the surface, which spares work when history changes. */
  readonly changes?: Aspects;
  /** Whether cutting its `points` into several edits gives the same land. */
  readonly dabwise?: boolean;
  apply(canvas: Canvas, values: V): void;
}

/** Metres at a position in cells. Throws an InputError off the land. */
export type GroundProbe = (x: number, z: number) => number;

/** What covers the ground, besides its height. Positions are in cells, and heights in metres. */
export interface Surroundings {
  /** The eight layers' weights, which sum to 255. `upness` is the y of the ground's unit normal. */
  weightsAt(x: number, z: number, height: number, upness: number): Uint8Array;
  isByRoad(x: number, z: number): boolean;
  isUnderWater(x: number, z: number, height: number): boolean;
  /** Scattered objects do not count. */
  isByObject(x: number, z: number): boolean;
  /** The ground that the roads and rivers take up. */
  courses(): CourseStretch[];
}

/** One of the edits that a larger one is written as. */
export interface ToolPiece {
  /** The larger edit's own tool if omitted. */
  readonly kind?: Tool | undefined;
  readonly values: unknown;
}

export interface ToolDefinition<V> {
  readonly name: string;
  /**
   * Makes this the version after `previous`, since a released version's parameters, limits and arithmetic never change.
   * It keeps every earlier parameter, and may widen them. Each one that it adds is optional or has a default, and with
   * those it must do what the earlier version does, because such an edit is written as the earlier version.
   */
  readonly previous?: Tool;
  readonly description: string;
  /** An edit that changes a 2x2 world of uneven land. `terrajam tools` describes a tool without one only with `--all`. */
  readonly example?: EditJson;
  /**
   * `work`, the default, changes the land or its objects: it is counted, reviewed and undone. A `setting` is
   * undone and reverted but not counted. A `remark` is none of these. Scripts cannot write `internal` edits.
   */
  readonly role?: 'work' | 'setting' | 'remark' | 'internal';
  /**
   * Whether a release that does not know this tool can ignore its edits, and still verify and export the world.
   * Only for edits that are never undone and change nothing that is exported.
   */
  readonly ignorable?: boolean;
  /** Whether its edits can carry a mask, which whatever reads them must obey. True for a tool with `land`, unless it says no. */
  readonly maskable?: boolean;
  /** Whether the edit records all that its author had seen, and not only the work of others in the same place. */
  recordsSeen?(values: V): boolean;
  /** Rules that span several parameters, and limits on cost. Throws an InputError. */
  check?(values: V): void;
  /** If the script left values to the ground under the edit, the function that fills them in. */
  completion?(values: V): ((ground: GroundProbe, cell?: number, around?: Surroundings) => V) | undefined;
  /** For an edit that may cover the whole map: the values to fill in, given the vertices that the land spans now. */
  fitted?(values: V, land: Bounds): object;
  /** If the work is too much for one edit, the pieces of one stroke that it is written as. */
  pieces?(values: V): ToolPiece[] | undefined;
  /** Whether its completion must be given the surroundings. */
  needsSurroundings?(values: V): boolean;
  assets?(values: V): string[];
  /** What one of its assets must hold. */
  assetKind?(values: V, hash: string): AssetKind;
  /** The vertices that an edit with no `land` concerns, if any. */
  place?(values: V, creation: Creation): Bounds | undefined;
  /** The stroke whose values this edit replaces, at that stroke's place in the order. */
  amends?(values: V): string | undefined;
  readonly land?: LandEffect<V>;
}

/** One version of a kind of edit. */
export interface Tool<V = unknown> extends ToolDefinition<V> {
  readonly version: number;
  readonly ignorable: boolean;
  readonly maskable: boolean;
  readonly role: NonNullable<ToolDefinition<V>['role']>;
  readonly parameters: Fields;
  /** All the parameters as one. */
  readonly codec: Parameter<V>;
}

export function defineTool<F extends Fields>(
  definition: ToolDefinition<NoInfer<Values<F>>> & { readonly parameters: F },
): Tool<Values<F>> {
  const { name, description, parameters, previous, role = 'work', ignorable = false } = definition;
  const version = (previous?.version ?? 0) + 1;
  const { maskable = definition.land !== undefined } = definition;
  const tool = { ...definition, version, role, ignorable, maskable, codec: record(description, parameters) };
  if (ignorable && (role === 'work' || role === 'setting'))
    throw new Error(`${name} can be undone, so it cannot be ignorable.`);
  if (previous) checkSuccessor(previous, tool);
  return tool;
}

function checkSuccessor(previous: Tool, tool: Tool): void {
  const keepsAll = Object.keys(previous.parameters).every((name) => name in tool.parameters);
  if (previous.name !== tool.name || !keepsAll)
    throw new Error(`Version ${tool.version} of ${previous.name} must keep its name and its parameters.`);
  // An edit is decoded without its world, so the cell's size is not known then.
  if (JSON.stringify(addedDefaults(previous, tool)) !== JSON.stringify(addedDefaults(previous, tool, 2)))
    throw new Error(`The parameters that ${tool.name} adds must have defaults that are not lengths.`);
}

/** The parameters that `later` has and `earlier` lacks, at their defaults. Throws if one of them is required. */
export function addedDefaults(earlier: Tool, later: Tool, cell = 1): object {
  const added = Object.entries(later.parameters).filter(([name]) => !(name in earlier.parameters));
  return record(later.description, Object.fromEntries(added)).parse({}, cell);
}

/** Every version up to this one, oldest first. */
export const versionsOfTool = (tool: Tool): Tool[] => [
  ...(tool.previous ? versionsOfTool(tool.previous) : []),
  tool,
];

/** Compare tools with this and never by identity, which would miss their other versions. */
export const isVersionOf = (kind: Tool | undefined, tool: Tool): boolean => kind?.name === tool.name;
