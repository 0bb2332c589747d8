import type { PaintRule } from '../../terrain/paint/texturing.js';

function rangeWords(min: number | undefined, max: number | undefined, unit: string): string[] {
  const [from, to] = [min, max].map((value) => (value === undefined ? '' : `${Math.round(10 * value) / 10}`));
  if (from && to) return [`${from} to ${to}${unit}`];
  return from ? [`over ${from}${unit}`] : to ? [`under ${to}${unit}`] : [];
}

/** "over 35°, 10 to 40 m", or "everywhere". */
export const ruleWords = ({ minSlope, maxSlope, minHeight, maxHeight }: PaintRule): string =>
  [...rangeWords(minSlope, maxSlope, '°'), ...rangeWords(minHeight, maxHeight, ' m')].join(', ') ||
  'everywhere';
