/** The edits that say which layers cover unpainted ground. */
import { InputError } from '../../base/input-error.js';
import { type Material, MATERIALS } from '../../terrain/paint/layers.js';
import { DEFAULT_TEXTURING, type PaintRule, type Texturing } from '../../terrain/paint/texturing.js';
import { boolean, choice, height, number, optional } from '../../terrain/parameters/index.js';
import { MAX_HEIGHT_METRES } from '../../terrain/space.js';
import { defineTool } from '../../terrain/tool.js';
import { editsInForce, type LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';

/** The values that take a rule's limits away. */
export const NO_LIMITS = {
  minSlope: 0,
  maxSlope: 90,
  minHeight: -MAX_HEIGHT_METRES,
  maxHeight: MAX_HEIGHT_METRES,
};
export const ROCK_SLOPES = { min: 10, max: 85 };
export const MAX_BEACH_HEIGHT = 1000;
const USUAL_EDGE = { softness: 0.25, noise: 0.25 };

const slope = (description: string) => number(description, { min: 0, max: 90, unit: '°', steps: 10 });
const share = (description: string) => number(description, { min: 0, max: 1, steps: 100 });

export const paintRule = defineTool({
  name: 'paint-rule',
  description:
    'Covers all ground within a range of slopes and heights with a layer, under hand paint. Omitted fields stay as they are.',
  role: 'setting',
  parameters: {
    layer: choice('The layer, by the name of its material.', MATERIALS),
    minSlope: optional(slope('The gentlest slope that it covers.')),
    maxSlope: optional(slope('The steepest slope that it covers.')),
    minHeight: optional(height('The lowest ground that it covers.')),
    maxHeight: optional(height('The highest ground that it covers.')),
    softness: optional(share('How wide its edge is.')),
    noise: optional(share('How far its edge wanders.')),
    delete: optional(boolean("Removes the layer's rule.")),
  },
  check(values) {
    for (const [min, max] of [
      ['minSlope', 'maxSlope'],
      ['minHeight', 'maxHeight'],
    ] as const) {
      if ((values[min] ?? -Infinity) > (values[max] ?? Infinity))
        throw new InputError(`${min} (${values[min]}) is above ${max} (${values[max]}).`);
    }
    if (values.delete && Object.keys(values).length > 2)
      throw new InputError('delete removes the whole rule, so it takes only the layer.');
  },
});

export const texturing = defineTool({
  name: 'texturing',
  description: 'Changes the built-in texturing of unpainted ground. Omitted settings stay as they are.',
  role: 'setting',
  parameters: {
    snow: optional(boolean('Whether high ground has snow.')),
    snowLine: optional(height('The height at which snow starts.')),
    rock: optional(boolean('Whether steep ground is rock.')),
    rockSlope: optional(number('The slope at which rock starts.', { ...ROCK_SLOPES, unit: '°', steps: 10 })),
    beach: optional(boolean('Whether there is sand by the sea.')),
    beachHeight: optional(
      number('How far above the sea the sand reaches.', {
        min: 0,
        max: MAX_BEACH_HEIGHT,
        unit: 'm',
        steps: 100,
      }),
    ),
    reset: optional(boolean('First puts all six back as they are in a new world. Rules stay.')),
  },
});

const isLimitless = ([name, value]: [string, unknown]) =>
  (NO_LIMITS as Record<string, unknown>)[name] === value;

/** A rule with some fields changed, or a new one. */
export function changedRule(
  rule: PaintRule | undefined,
  fields: Partial<PaintRule> & { layer: Material },
): PaintRule {
  const entries = Object.entries({ ...USUAL_EDGE, ...rule, ...fields });
  return {
    layer: fields.layer,
    ...USUAL_EDGE,
    ...Object.fromEntries(entries.filter((entry) => !isLimitless(entry))),
  };
}

/** The last edit in force wins, field by field. Rules lie in the order in which they were begun. */
export function texturingOf(log: EditLog, filter?: LogFilter): Texturing {
  let settings = DEFAULT_TEXTURING;
  for (const edit of editsInForce(log, texturing, filter)) {
    const { reset, ...fields } = edit.values;
    settings = Object.assign({}, reset ? DEFAULT_TEXTURING : settings, fields);
  }
  const rules = new Map<Material, PaintRule>();
  for (const edit of editsInForce(log, paintRule, filter)) {
    const { delete: isDeleted, ...fields } = edit.values;
    if (isDeleted) rules.delete(fields.layer);
    else rules.set(fields.layer, changedRule(rules.get(fields.layer), fields));
  }
  return { ...settings, rules: [...rules.values()] };
}

/** Whether the built-in texturing differs from a new world's. */
export const hasOwnSettings = (texturing: Texturing): boolean =>
  Object.entries(texturing).some(
    ([name, value]) => name !== 'rules' && value !== DEFAULT_TEXTURING[name as keyof Texturing],
  );

/** A world's texturing, unless it is just that of a new world. */
export function ownTexturingOf(log: EditLog, filter?: LogFilter): Texturing | undefined {
  const own = texturingOf(log, filter);
  return own.rules.length > 0 || hasOwnSettings(own) ? own : undefined;
}
