import { boolean, height, number, optional, text } from '../../terrain/parameters/index.js';
import { defineTool } from '../../terrain/tool.js';
import { editsInForce, type LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';

export const MAX_WORLD_NAME_LENGTH = 100;

/** What everyone in a world shares. */
export interface Settings {
  readonly name: string;
  readonly sea: boolean;
  readonly seaLevel: number;
  readonly sunAzimuth: number;
  readonly sunElevation: number;
}

export const settings = defineTool({
  name: 'settings',
  description: "Changes the world's shared settings. Omitted ones stay as they are.",
  role: 'setting',
  parameters: {
    name: optional(text("The world's name.", { min: 1, max: MAX_WORLD_NAME_LENGTH })),
    sea: optional(boolean('Whether there is a sea.')),
    seaLevel: optional(height("The height of the sea's surface.")),
    sunAzimuth: optional(
      number('Where the sun stands, clockwise from north.', { min: 0, max: 360, unit: '°', steps: 10 }),
    ),
    sunElevation: optional(number('How high the sun stands.', { min: 0, max: 90, unit: '°', steps: 10 })),
  },
});

/** The last edit in force wins, field by field. */
export function settingsOf(log: EditLog, filter?: LogFilter): Settings {
  const sea = log.creation?.preset === 'island';
  // A hex map's level 0 is its shore, so the sea lies a little below it.
  const seaLevel = log.creation?.hex ? -log.creation.hex.step / 4 : 0;
  const defaults = { name: 'Untitled world', sea, seaLevel, sunAzimuth: 235, sunElevation: 38 };
  const changes = editsInForce(log, settings, filter);
  return changes.reduce<Settings>((current, { values }) => Object.assign(current, values), defaults);
}
