/** The ground cover of a paint layer. It is a setting: the view and each engine grow it from the layers' weights. */
import { mix } from '../../base/interpolation.js';
import { channelsOf, colorOf, type Material } from './layers.js';

export const GRASS_KINDS = ['blades', 'flowers', 'reeds'] as const;
export type GrassKind = (typeof GRASS_KINDS)[number];

export const GRASS_DENSITIES = { min: 0.1, max: 16 };
export const GRASS_HEIGHTS = { min: 0.05, max: 3 };

export interface Grass {
  /** `flowers` is blades with blossoms among them, and `reeds` are stiff stalks with brown heads. */
  readonly kind: GrassKind;
  /** Tufts a square metre, where the layer has all the weight. A tuft is about a dozen blades. */
  readonly density: number;
  /** Of the taller blades, in metres. */
  readonly height: number;
  /** `#rrggbb`. */
  readonly color: string;
  /** `#rrggbb`. Only `flowers` show it. */
  readonly blossom: string;
}

/** What a team has chosen. Without a colour, the grass follows that of its layer. */
export type LayerGrass = Omit<Grass, 'color'> & { readonly layer: Material; readonly color?: string };

/** The density and the height of each kind, until they are set. */
export const USUAL_GRASS: Readonly<Record<GrassKind, Pick<Grass, 'density' | 'height'>>> = {
  blades: { density: 12, height: 0.4 },
  flowers: { density: 12, height: 0.45 },
  reeds: { density: 3, height: 1.5 },
};
export const USUAL_BLOSSOM = '#f6e9a8';

/** How far the mood's foliage colour draws grass that has no colour of its own away from its layer's. */
export const FOLIAGE_SHARE = 0.4;

/** `layerColor` is the layer's colour from afar. */
export function resolveGrass(grass: LayerGrass, layerColor: string, foliageColor = layerColor): Grass {
  const { kind, density, height, blossom } = grass;
  const foliage = channelsOf(foliageColor);
  const usual = channelsOf(layerColor).map((channel, index) => mix(channel, foliage[index], FOLIAGE_SHARE));
  return { kind, density, height, color: grass.color ?? colorOf(usual), blossom };
}
