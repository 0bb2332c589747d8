/** The paint layers of a new world, in the order of `Samples.paint`. The first four also texture unpainted land. */
export const DEFAULT_LAYERS: readonly { readonly name: string; readonly color: string }[] = [
  { name: 'Grass', color: '#6c9440' },
  { name: 'Sand', color: '#dcc794' },
  { name: 'Rock', color: '#8a8178' },
  { name: 'Snow', color: '#f0f4f8' },
  { name: 'Dirt', color: '#8a6644' },
  { name: 'Forest', color: '#3f5c2e' },
  { name: 'Gravel', color: '#a39c90' },
  { name: 'Paving', color: '#9c9488' },
];
