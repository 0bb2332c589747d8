import { sceneryTools } from '../../objects/scenery.js';
import { create } from '../../terrain/creation.js';
import type { ParameterInfo } from '../../terrain/parameters/index.js';
import type { EditJson, Tool } from '../../terrain/tool.js';
import { landTools } from '../../terrain/tools/index.js';
import { retract } from '../log/retraction.js';
import { profile } from './authors.js';
import { pinExport } from './export-pins.js';
import { layer } from './layers.js';
import { paperMap } from './paper-map.js';
import { remarkTools } from './remarks.js';
import { settings } from './settings.js';
import { addStamp } from './stamps.js';

/** Every kind of edit that this release knows. A tool's newer version comes after its older one. */
export const allTools: readonly Tool[] = [
  // What the document itself needs
  create,
  retract,
  profile,
  settings,
  layer,
  addStamp,
  pinExport,
  ...remarkTools,
  ...landTools,
  ...sceneryTools,
  paperMap,
];

/** The newest version of each tool that a script may use, by name. */
export const scriptTools: ReadonlyMap<string, Tool> = new Map(
  allTools.filter(({ role }) => role !== 'internal').map((tool) => [tool.name, tool]),
);

const byName = new Map(allTools.map(({ name }) => [name, allTools.filter((tool) => tool.name === name)]));

export const findTool = (name: string, version: number): Tool | undefined =>
  byName.get(name)?.find((tool) => tool.version === version);

export interface ToolDescription {
  readonly name: string;
  readonly description: string;
  readonly parameters: Readonly<Record<string, ParameterInfo>>;
  readonly example: EditJson;
}

/** The tools that change the land or its objects, as plain data. */
export function describeTools(): ToolDescription[] {
  return [...scriptTools.values()].flatMap(({ name, description, codec, example }) =>
    example ? [{ name, description, parameters: codec.info.fields ?? {}, example }] : [],
  );
}
