import { plantArea } from '../../objects/forest.js';
import { sceneryTools } from '../../objects/scenery.js';
import { pathTool, roadDetailsTool, zoneTool } from '../../objects/zones/tools.js';
import { create } from '../../terrain/creation.js';
import type { ParameterInfo } from '../../terrain/parameters/index.js';
import type { EditJson } from '../../terrain/tool.js';
import { landTools } from '../../terrain/tools/index.js';
import { Registry } from '../log/registry.js';
import { retract } from '../log/retraction.js';
import { addCurve } from './add-curve.js';
import { carryingTools } from './areas.js';
import { profile } from './authors.js';
import { draftTools } from './drafts.js';
import { pinExport } from './export-pins.js';
import { grass } from './grass.js';
import { group, nameForest } from './groups.js';
import { addModel } from './kit.js';
import { layAgain } from './lay-again.js';
import { layer } from './layers.js';
import { lock } from './locks.js';
import { look } from './looks.js';
import { mood } from './mood.js';
import { paperMap } from './paper-map.js';
import { remarkTools } from './remarks.js';
import { settings } from './settings.js';
import { addStamp } from './stamps.js';
import { colorMap, texture } from './textures.js';
import { lake, water } from './water.js';
import { paintRule, texturing } from './texturing.js';
import { withheld } from './withheld.js';

/** Every kind of edit that this release knows. Each is listed at its newest version. */
export const builtInKinds = new Registry([
  // What the document itself needs
  create,
  retract,
  profile,
  withheld,
  settings,
  layer,
  paintRule,
  texturing,
  grass,
  mood,
  texture,
  colorMap,
  look,
  addStamp,
  pinExport,
  ...remarkTools,
  ...draftTools,
  ...landTools,
  layAgain,
  addCurve,
  ...carryingTools,
  ...sceneryTools,
  plantArea,
  zoneTool,
  pathTool,
  roadDetailsTool,
  group,
  nameForest,
  addModel,
  paperMap,
  water,
  lake,
  lock,
]);

export interface ToolDescription {
  readonly name: string;
  readonly description: string;
  readonly parameters: Readonly<Record<string, ParameterInfo>>;
  readonly example: EditJson;
}

/** The tools that change the land or its objects, as plain data. */
export function describeTools(): ToolDescription[] {
  return [...builtInKinds.scriptTools.values()].flatMap(({ name, description, codec, example }) =>
    example ? [{ name, description, parameters: codec.info.fields ?? {}, example }] : [],
  );
}
