import type { Block } from '../space.js';
import { island } from './island.js';

/** Metres at any vertex, inside the first blocks or beyond them. */
export type BaseShape = (x: number, z: number) => number;
export type Preset = (world: { blocks: Block; cell: number; seed: number }) => BaseShape;

/** The lands that a world can start from. Like a kernel, a released one never changes. */
export const PRESETS = { flat: () => () => 0, island } satisfies Record<string, Preset>;
export type PresetName = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];
