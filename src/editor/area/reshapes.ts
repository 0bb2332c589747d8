/**
 * The ways to reshape an area, for a panel to offer. An edit is `{ tool, ...the area's fields, ...settings }`. Commit it
 * with `LiveWorld.commit`, since some take values from the ground.
 */

export interface Reshape {
  readonly tool: string;
  readonly label: string;
  /** The parameters to offer, each with the overrides that `fieldsOf` takes. */
  readonly settings: Record<
    string,
    { label?: string; value?: number; min?: number; max?: number; step?: number }
  >;
}

const SHARE = { min: 0.01, step: 0.01 };

export const RESHAPES: readonly Reshape[] = [
  {
    tool: 'scale-area',
    label: 'Scale height',
    settings: { factor: { value: 0.7, min: 0, max: 4, step: 0.05 }, base: { min: -500, max: 500 } },
  },
  { tool: 'flatten-area', label: 'Flatten', settings: { amount: SHARE } },
  { tool: 'smooth-area', label: 'Smooth', settings: { reach: {}, amount: SHARE } },
  { tool: 'terrace-area', label: 'Terrace', settings: { step: { min: 0.25, max: 50 }, bank: SHARE } },
  {
    tool: 'erode-area',
    label: 'Erode',
    settings: { amount: SHARE, scale: { label: 'Gully width' }, spare: { label: 'Spare roads and rivers' } },
  },
  { tool: 'fill-area', label: 'Fill with a layer', settings: { layer: {}, amount: SHARE } },
  {
    tool: 'plant-area',
    label: 'Plant a forest',
    settings: {
      spacing: { value: 6, max: 64 },
      power: { label: 'Density', ...SHARE },
      maxSlope: { label: 'Steepest ground' },
    },
  },
];
