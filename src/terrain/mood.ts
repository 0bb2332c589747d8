/** A world's sky, fog and light. The view and every export resolve them here, so they agree. */
import { ease, mix, shareBetween } from '../base/interpolation.js';
import type { Triple } from '../base/vectors.js';
import { channelsOf, colorOf } from './paint/layers.js';

/** Colours are `#rrggbb`, as a screen shows them. */
interface MoodFields {
  /** The sky overhead. */
  readonly skyColor: string;
  readonly horizonColor: string;
  /** From 0, a clear sky, to 1, an overcast one. */
  readonly clouds: number;
  readonly fogColor: string;
  /** From 0, only the haze of distance, to 1. */
  readonly fog: number;
  /** The sun's, or the moon's. */
  readonly lightColor: string;
  /** 1 is the midday sun. */
  readonly lightStrength: number;
  /** The light that falls on level ground in the shade. */
  readonly ambientColor: string;
  /** The leaves of the built-in plants. Each has a green of its own while this is absent. */
  readonly foliageColor?: string;
}

/** What a team has chosen. The colours that it has not chosen follow the sun's height. */
export type Mood = Partial<MoodFields>;

export interface ResolvedMood extends MoodFields {
  /** The light that comes back up from the ground. */
  readonly bounceColor: string;
  /** The fog hides about half of what is 1 / `fogDensity` metres away. */
  readonly fogDensity: number;
  /** From 0 to 1. They come out when the sky is dark. */
  readonly stars: number;
}

/** The amount of light that a strength of 1 gives. */
export const MIDDAY_LIGHT = 1.55;
export const USUAL_CLOUDS = 0.3;
/** How far one sees in the thickest fog, in metres. */
const LEAST_SIGHT = 40;

const byChannel = (valueOf: (channel: number) => number): Triple => [valueOf(0), valueOf(1), valueOf(2)];

/** The amounts of light in a colour, with the view's gamma of 2. */
export function lightIn(color: string): Triple {
  const bytes = channelsOf(color);
  return byChannel((channel) => (bytes[channel] * bytes[channel]) / (255 * 255));
}

const colorOfLight = (light: Triple): string =>
  colorOf(light.map((amount) => 255 * Math.sqrt(Math.min(amount, 1))));

export const brightnessOf = ([red, green, blue]: Triple): number => 0.3 * red + 0.6 * green + 0.1 * blue;

const thousandths = (value: number): number => Math.round(1000 * value) / 1000;

/** Fills in what was not chosen, for a sun that stands so many degrees above the horizon. */
export function resolveMood(mood: Mood, sunElevation: number): ResolvedMood {
  const day = ease(shareBetween(-2, 30, sunElevation));
  const byDaylight = (dusk: Triple, noon: Triple) =>
    byChannel((channel) => mix(dusk[channel], noon[channel], day));
  const sun = byDaylight([2.6, 1.25, 0.5], [MIDDAY_LIGHT, 1.38, 1.1]);
  const usual = {
    skyColor: colorOfLight(byDaylight([0.08, 0.12, 0.32], [0.08, 0.25, 0.7])),
    horizonColor: colorOfLight(byDaylight([0.85, 0.52, 0.4], [0.6, 0.75, 0.92])),
    clouds: USUAL_CLOUDS,
    fog: 0,
    lightColor: colorOfLight(byChannel((channel) => sun[channel] / sun[0])),
    lightStrength: thousandths((shareBetween(-4, 3, sunElevation) * sun[0]) / MIDDAY_LIGHT),
    ambientColor: colorOfLight(byDaylight([0.3, 0.29, 0.42], [0.27, 0.35, 0.5])),
  };
  const chosen = { ...usual, ...mood };
  // The ground sends back more or less light as more or less falls on it.
  const falling = ({ ambientColor, lightColor, lightStrength }: typeof usual, channel: number) =>
    lightIn(ambientColor)[channel] + 0.4 * lightStrength * lightIn(lightColor)[channel];
  const bounce = byDaylight([0.14, 0.1, 0.09], [0.2, 0.19, 0.15]);
  const skyBrightness = brightnessOf(lightIn(chosen.skyColor)) + brightnessOf(lightIn(chosen.horizonColor));
  return {
    ...chosen,
    fogColor: mood.fogColor ?? chosen.horizonColor,
    fogDensity: (chosen.fog * chosen.fog) / LEAST_SIGHT,
    bounceColor: colorOfLight(
      byChannel((channel) => (bounce[channel] * falling(chosen, channel)) / falling(usual, channel)),
    ),
    stars: thousandths(shareBetween(0.12, 0.06, skyBrightness)),
  };
}
