import type { Creation } from '../creation.js';
import { terraced } from '../hex/relief.js';
import type { Block } from '../space.js';
import { island } from './island.js';
import { canyon, hills, mountains } from './landscapes.js';

/** Metres at any vertex, inside the first blocks or beyond them. */
export type BaseShape = (x: number, z: number) => number;
export type LandPreset = (world: { blocks: Block; cell: number; seed: number }) => BaseShape;

/** The lands that a world can start from. Like a kernel, a released one never changes. */
const PRESETS = { flat: () => () => 0, island, mountains, hills, canyon } satisfies Record<
  string,
  LandPreset
>;
export type PresetName = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];

/** A world's preset, before any rounding to hex levels. */
export const landOf = (creation: Creation): BaseShape => PRESETS[creation.preset](creation);

/** The land that a world starts with. */
export const baseShapeOf = (creation: Creation): BaseShape =>
  creation.hex && creation.preset !== 'flat' ? terraced(creation, landOf(creation)) : landOf(creation);
