/**
 * One-click looks. A `look` edit only gives its stroke a name. The ordinary edits that make the look are written after
 * it in that stroke, so a later release may tune a look and no stored world changes.
 */
import type { Mood } from '../../terrain/mood.js';
import { DEFAULT_LAYERS, type Material, MATERIALS } from '../../terrain/paint/layers.js';
import { choice } from '../../terrain/parameters/index.js';
import { defineTool, type EditJson } from '../../terrain/tool.js';
import { WATER_LOOKS, type WaterLook } from '../../terrain/water/look.js';
import type { EditLog } from '../log/log.js';
import { layersOf } from './layers.js';
import { MOOD_FIELDS } from './mood.js';
import { settingsOf } from './settings.js';
import { texturingOf } from './texturing.js';

export const LOOK_NAMES = ['summer', 'snow', 'desert', 'volcanic', 'night'] as const;
export type LookName = (typeof LOOK_NAMES)[number];

export interface NamedLook {
  readonly mood: Mood;
  readonly sunElevation: number;
  /** A layer that is left out gets the colour that it would have if no look had ever been chosen. */
  readonly layers: Partial<Record<Material, string>> & { readonly grass: string };
  readonly water: WaterLook;
  readonly isSnowedIn?: boolean;
}

const [grass, sand, rock, snow] = DEFAULT_LAYERS.map(({ color }) => color);

export const LOOKS: Record<LookName, NamedLook> = {
  summer: { mood: {}, sunElevation: 38, layers: { grass, sand, rock, snow }, water: WATER_LOOKS.water },
  snow: {
    mood: {
      skyColor: '#4684d6',
      horizonColor: '#d4e4f6',
      clouds: 0.36,
      fog: 0.18,
      lightColor: '#ffeed6',
      lightStrength: 1.05,
      ambientColor: '#7f9ac6',
      foliageColor: '#93b2ac',
    },
    sunElevation: 25,
    layers: {
      grass: '#dfe7ee',
      sand: '#c5cbd0',
      rock: '#666b74',
      snow,
      dirt: '#8f8a88',
      forest: '#c3ced4',
      gravel: '#9ba0a8',
      paving: '#a5a9b0',
    },
    water: { color: '#174468', clarity: 9, glow: 0 },
    isSnowedIn: true,
  },
  desert: {
    mood: {
      skyColor: '#4a8ccf',
      horizonColor: '#ecdfc8',
      clouds: 0.1,
      fogColor: '#ecd9bc',
      fog: 0.1,
      lightColor: '#ffecc8',
      lightStrength: 1.08,
      ambientColor: '#8c8ca0',
      foliageColor: '#85873f',
    },
    sunElevation: 40,
    layers: {
      grass: '#c6a272',
      sand: '#e2c48e',
      rock: '#a56c4e',
      snow: '#cf9a68',
      dirt: '#9d7048',
      forest: '#9f854e',
      gravel: '#b49878',
      paving: '#c8ae8a',
    },
    water: { color: '#13607a', clarity: 17, glow: 0 },
  },
  volcanic: {
    mood: {
      skyColor: '#24243a',
      horizonColor: '#80443a',
      clouds: 0.4,
      fogColor: '#b8502a',
      fog: 0.14,
      lightColor: '#ffdcc0',
      lightStrength: 1.35,
      ambientColor: '#787a94',
      foliageColor: '#54402f',
    },
    sunElevation: 24,
    layers: {
      grass: '#54555a',
      sand: '#333338',
      rock: '#47454c',
      snow: '#9a9a9e',
      dirt: '#644a40',
      forest: '#3a3938',
      gravel: '#6a686a',
      paving: '#787472',
    },
    water: WATER_LOOKS.lava,
  },
  night: {
    mood: {
      skyColor: '#070d24',
      horizonColor: '#24385c',
      clouds: 0.22,
      fog: 0.17,
      lightColor: '#96b2ff',
      lightStrength: 0.62,
      ambientColor: '#323e70',
    },
    sunElevation: 26,
    layers: { grass, sand, rock, snow },
    water: WATER_LOOKS.water,
  },
};

export const look = defineTool({
  name: 'look',
  description:
    "Sets the mood, the sun's height, the snow line and the colours of the layers and the water, as one step.",
  role: 'setting',
  parameters: { name: choice('Which look.', LOOK_NAMES) },
});

/** Metres under the sea's level at which a snowed-in world's snow starts, so that its ragged edge meets the shore. */
const SNOW_DEPTH = 4;

/** The edits that give a world a look. They leave textures, names, rules and the sun's direction alone. */
export function editsOfLook(name: LookName, log: EditLog): EditJson[] {
  const { mood, sunElevation, layers, water, isSnowedIn } = LOOKS[name];
  const withoutLooks = { withheld: log.ofKind(look).map(({ stroke }) => stroke) };
  const texturing = { ...texturingOf(log, withoutLooks), rules: undefined };
  const snowedIn = isSnowedIn && { snow: true, snowLine: Math.round(settingsOf(log).seaLevel - SNOW_DEPTH) };
  return [
    { tool: 'mood', reset: MOOD_FIELDS, ...mood },
    { tool: 'settings', sunElevation },
    ...layersOf(log, withoutLooks).map(({ color }, index) => ({
      tool: 'layer',
      layer: MATERIALS[index],
      color: layers[MATERIALS[index]] ?? color,
    })),
    { tool: 'water', ...water },
    { tool: 'texturing', reset: true, ...texturing, ...snowedIn },
  ];
}
