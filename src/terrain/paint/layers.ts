/** The paint layers of a new world, in the order of `Samples.paint`. The first four also texture unpainted land. */
export const DEFAULT_LAYERS: readonly { readonly name: string; readonly color: string }[] = [
  { name: 'Grass', color: '#6d8f48' },
  { name: 'Sand', color: '#d6c39a' },
  { name: 'Rock', color: '#84817c' },
  { name: 'Snow', color: '#f0f4f8' },
  { name: 'Dirt', color: '#826850' },
  { name: 'Forest', color: '#455a36' },
  { name: 'Gravel', color: '#a39c90' },
  { name: 'Paving', color: '#9c9488' },
];

/** The layers' patterns, in the same order. Scripts name a layer by these, whatever a world calls it. */
export const MATERIALS = ['grass', 'sand', 'rock', 'snow', 'dirt', 'forest', 'gravel', 'paving'] as const;

/** Red, green and blue of `#rrggbb`, from 0 to 255. */
export function channelsOf(color: string): number[] {
  const value = parseInt(color.slice(1, 7), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

/** The reverse of `channelsOf`. */
export const colorOf = (channels: readonly number[]): string =>
  `#${channels.map((channel) => Math.round(channel).toString(16).padStart(2, '0')).join('')}`;

export type Material = (typeof MATERIALS)[number];

/** The metres that one repeat of each built-in material covers. */
export const BUILT_IN_SIZES: Readonly<Record<Material, number>> = {
  grass: 2,
  sand: 4,
  rock: 5,
  snow: 4,
  dirt: 3,
  forest: 2.5,
  gravel: 2,
  paving: 4,
};

/** How far a built-in material's hue may stray from this colour: from 0 for a grey, which stays grey, to 1. */
export function vividnessOf(color: string): number {
  const channels = channelsOf(color);
  return Math.min(1, 2.5 * (1 - (Math.min(...channels) + 1) / (Math.max(...channels) + 1)));
}
