import { RADIANS } from '../base/angles.js';
import { Signal } from '../base/signal.js';
import type { Point3 } from '../base/vectors.js';
import { MIDDAY_LIGHT, type Mood, resolveMood } from '../terrain/mood.js';
import { MAX_CLARITY, WATER_LOOKS, type WaterLook } from '../terrain/water/look.js';
import { linearColor, mixColors, type Rgb } from './color.js';

export interface EnvironmentSettings {
  readonly sea: boolean;
  readonly seaLevel: number;
  /** The most metres of sea through which the floor shows, however clear the water is. */
  readonly seaClarity: number;
  readonly water: WaterLook;
  /** Degrees clockwise from north. */
  readonly sunAzimuth: number;
  /** Degrees above the horizon. */
  readonly sunElevation: number;
  /** Replaces the mood before it whole. */
  readonly mood: Mood;
}

const DEFAULTS: EnvironmentSettings = {
  sea: false,
  seaLevel: 0,
  seaClarity: MAX_CLARITY,
  water: WATER_LOOKS.water,
  sunAzimuth: 245,
  sunElevation: 35,
  mood: {},
};

/** The sea, the sun and the mood. */
export class Environment {
  readonly changed = new Signal();
  settings = DEFAULTS;
  mood = resolveMood(DEFAULTS.mood, DEFAULTS.sunElevation);

  /** Fields that are absent stay as they are. */
  update(fields: Partial<EnvironmentSettings>): void {
    const names = Object.keys(DEFAULTS) as (keyof EnvironmentSettings)[];
    const entries = names.map((name) => [name, fields[name] ?? this.settings[name]]);
    const next = Object.fromEntries(entries) as EnvironmentSettings;
    if (JSON.stringify(next) === JSON.stringify(this.settings)) return;
    this.settings = next;
    this.mood = resolveMood(next.mood, next.sunElevation);
    this.changed.emit();
  }

  /** Towards the sun. */
  get sunDirection(): Point3 {
    const [azimuth, elevation] = [this.settings.sunAzimuth * RADIANS, this.settings.sunElevation * RADIANS];
    const reach = Math.cos(elevation);
    return { x: Math.sin(azimuth) * reach, y: Math.sin(elevation), z: -Math.cos(azimuth) * reach };
  }

  get sunColor(): Rgb {
    const { lightColor, lightStrength } = this.mood;
    return mixColors([0, 0, 0], linearColor(lightColor), MIDDAY_LIGHT * lightStrength);
  }
}
