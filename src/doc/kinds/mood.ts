import type { Mood } from '../../terrain/mood.js';
import { choice, color, list, number, optional } from '../../terrain/parameters/index.js';
import { defineTool } from '../../terrain/tool.js';
import { editsInForce, type LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';

export const MAX_LIGHT_STRENGTH = 3;

const SHARE = { min: 0, max: 1, steps: 100 };
const FIELDS = {
  skyColor: optional(color('The sky overhead.')),
  horizonColor: optional(color('The sky at the horizon.')),
  clouds: optional(number('How much of the sky the clouds cover.', SHARE)),
  fogColor: optional(color("The fog's colour. Until it is set, it is the horizon's.")),
  fog: optional(number('How thick the fog is. At 0.5 one sees about 160 m, and at 1 about 40 m.', SHARE)),
  lightColor: optional(color("The sun's colour, or the moon's.")),
  lightStrength: optional(number('1 is the midday sun.', { min: 0, max: MAX_LIGHT_STRENGTH, steps: 100 })),
  ambientColor: optional(color('The light in the shade.')),
  foliageColor: optional(color('The leaves of the built-in trees and bushes.')),
};
export const MOOD_FIELDS = Object.keys(FIELDS) as (keyof Mood)[];

/** A choice is stored in lower case, and a script may write it in any. */
const FIELD_CHOICE = choice(
  'A field.',
  MOOD_FIELDS.map((name) => name.toLowerCase()),
);

export const mood = defineTool({
  name: 'mood',
  description: "Changes the world's sky, fog, light and foliage. Omitted fields stay as they are.",
  role: 'setting',
  parameters: {
    ...FIELDS,
    reset: optional(
      list('Fields that first go back to their defaults.', FIELD_CHOICE, { max: MOOD_FIELDS.length }),
    ),
  },
});

/** The last edit in force wins, field by field. */
export function moodOf(log: EditLog, filter?: LogFilter): Mood {
  let current: Mood = {};
  for (const { values } of editsInForce(log, mood, filter)) {
    const { reset, ...fields } = values;
    const kept = Object.entries(current).filter(([name]) => !reset?.includes(name.toLowerCase()));
    current = { ...Object.fromEntries(kept), ...fields };
  }
  return current;
}
