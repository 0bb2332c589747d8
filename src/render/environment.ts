import { RADIANS } from '../base/angles.js';
import { ease, shareBetween } from '../base/interpolation.js';
import { Signal } from '../base/signal.js';
import type { Point3 } from '../base/vectors.js';
import { mixColors, type Rgb } from './color.js';

export interface EnvironmentSettings {
  readonly sea: boolean;
  readonly seaLevel: number;
  /** Metres of water through which the floor still shows. */
  readonly seaClarity: number;
  /** Degrees clockwise from north. */
  readonly sunAzimuth: number;
  /** Degrees above the horizon. */
  readonly sunElevation: number;
}

export const MAX_SEA_CLARITY = 17;

const DEFAULTS: EnvironmentSettings = {
  sea: false,
  seaLevel: 0,
  seaClarity: MAX_SEA_CLARITY,
  sunAzimuth: 245,
  sunElevation: 35,
};

/** The sea, the sun and the light that follows from it. Colours are linear. */
export class Environment {
  readonly changed = new Signal();
  settings = DEFAULTS;

  /** Fields that are absent stay as they are. */
  update(fields: Partial<EnvironmentSettings>): void {
    const names = Object.keys(DEFAULTS) as (keyof EnvironmentSettings)[];
    const entries = names.map((name) => [name, fields[name] ?? this.settings[name]]);
    const next = Object.fromEntries(entries) as EnvironmentSettings;
    if (JSON.stringify(next) === JSON.stringify(this.settings)) return;
    this.settings = next;
    this.changed.emit();
  }

  /** Towards the sun. */
  get sunDirection(): Point3 {
    const [azimuth, elevation] = [this.settings.sunAzimuth * RADIANS, this.settings.sunElevation * RADIANS];
    const reach = Math.cos(elevation);
    return { x: Math.sin(azimuth) * reach, y: Math.sin(elevation), z: -Math.cos(azimuth) * reach };
  }

  get sunColor(): Rgb {
    const risen = shareBetween(-4, 3, this.settings.sunElevation);
    return mixColors([0, 0, 0], this.byDaylight([2.6, 1.25, 0.5], [1.55, 1.38, 1.1]), risen);
  }

  /** The light that falls on level ground in the shade. */
  get skyColor(): Rgb {
    return this.byDaylight([0.3, 0.29, 0.42], [0.27, 0.35, 0.5]);
  }

  /** The light that comes back up from the ground. */
  get groundColor(): Rgb {
    return this.byDaylight([0.14, 0.1, 0.09], [0.2, 0.19, 0.15]);
  }

  /** The sky at the horizon. */
  get hazeColor(): Rgb {
    return this.byDaylight([0.85, 0.52, 0.4], [0.6, 0.75, 0.92]);
  }

  get zenithColor(): Rgb {
    return this.byDaylight([0.08, 0.12, 0.32], [0.08, 0.25, 0.7]);
  }

  private byDaylight(dusk: Rgb, noon: Rgb): Rgb {
    return mixColors(dusk, noon, ease(shareBetween(-2, 30, this.settings.sunElevation)));
  }
}
