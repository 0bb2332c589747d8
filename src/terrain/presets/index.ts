import { island } from './island.js';
import { canyon, hills, mountains } from './landscapes.js';
import type { BaseShape, LandPreset, PresetOptions } from './noise.js';

/** The lands that a world can start from. Like a kernel, a released one never changes. */
const PRESETS = { flat: () => () => 0, island, mountains, hills, canyon } satisfies Record<
  string,
  LandPreset
>;
export type PresetName = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];

/** A world's preset, before any rounding to hex levels. */
export const landOf = (creation: PresetOptions & { preset: PresetName }): BaseShape =>
  PRESETS[creation.preset](creation);
