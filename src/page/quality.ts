import type { ViewOptions } from '../render/view.js';
import { readPreference, writePreference } from './preferences.js';

type Choice = NonNullable<ViewOptions['quality']>;

export const QUALITY_LABELS = new Map<Choice, string>([
  ['auto', 'automatic'],
  ['high', 'best'],
  ['low', 'fastest'],
]);

/** From `?quality=`, else what was chosen on this device. */
export function wantedQuality(address: URL): Choice {
  const named = address.searchParams.get('quality') ?? readPreference('view').quality;
  return [...QUALITY_LABELS.keys()].find((choice) => choice === named) ?? 'auto';
}

export const rememberQuality = (quality: Choice): void => writePreference('view', { quality });
